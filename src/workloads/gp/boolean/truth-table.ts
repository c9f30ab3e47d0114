import { formatCount, formatPlural } from '../../../format/units';
import { pickColumns } from '../../../input/column-choice';
import { Refusal, quote } from '../../../input/refusal';
import { type TableRequest, openTable } from '../../../input/table';
import type { InputFile } from '../../workload';
import type { TargetFunction } from './target';

const MAX_INPUTS = 63;
const MAX_ROWS = 2 ** 20;
const EITHER = 2;

/** 0, 1, `EITHER` for "don't care", or nothing. */
function truthOf(cell: string): number | undefined {
  if (cell === '0' || cell === '1') return Number(cell);
  if (/^(f|false|no|off|low)$/i.test(cell)) return 0;
  if (/^(t|true|yes|on|high)$/i.test(cell)) return 1;
  return /^[-x*?]$/i.test(cell) ? EITHER : undefined;
}

/** A name that cannot be mistaken for the brackets and spaces of a program. */
function inputNames(header: string[] | undefined, count: number): string[] {
  const names: string[] = [];
  for (let index = 0; index < count; index++) {
    let name = header?.[index].replace(/[\s()]+/g, '_').slice(0, 40) || `D${index}`;
    while (names.includes(name)) name += "'";
    names.push(name);
  }
  return names;
}

/** Books draw a bar between the inputs and the output only: `A B | Y`. It becomes a separator like the others. */
function withoutOutputBar(text: string): string {
  const row = /^ *[\w*?-](?:([,;\t ])[,;\t ]*[\w*?-])+[\t ]*\|+[\t ]*[\w*?-][\t\r ]*$/m;
  const separator = row.exec(text.slice(0, 10_000))?.[1];
  return separator ? text.replace(/[ \t]?\|+[ \t]?/g, separator) : text;
}

/** One case to a row, with the output last unless another is named. Cases that are not listed may have any output. */
export function readTruthTable({ name, text }: InputFile, request: TableRequest = {}): TargetFunction {
  const isValue = (cell: string): boolean => /^(t|f|true|false|yes|no|on|off|high|low)$/i.test(cell);
  const table = openTable(withoutOutputBar(text), { ...request, isValue, minColumns: 2 });
  const [last] = pickColumns(table, request.params?.column, () => table.dataColumns.slice(-1));
  const columns = (table.reading.used = [...table.dataColumns.filter((column) => column !== last), last]);
  if (table.reading.picker) table.reading.picker.label = 'Output';
  const header = table.header && columns.map((column) => table.header![column]);
  const inputs = columns.length - 1;
  if (inputs < 1) throw new Refusal('A truth table needs a column for each input, and a last one for the output.');
  if (inputs > MAX_INPUTS) throw new Refusal(`The table has ${inputs} inputs, and the limit is ${MAX_INPUTS}.`);

  const seen = new Map<string, { output: number; line: number }>();
  const words: number[] = [];
  let skipped = 0;
  let expanded = 0;
  table.rows((cells, line) => {
    const values = columns.map((column) => {
      const cell = cells[column];
      const value = truthOf(cell) ?? truthOf(String(Number(table.plain(cell, line))));
      if (value !== undefined) return value;
      throw new Refusal(`${cell ? quote(cell) : 'an empty cell'} is not 0, 1, true, false or - (either).`, { line });
    });
    const output = values.pop()!;
    if (output === EITHER) {
      skipped++;
      return;
    }
    const free = values.flatMap((value, index) => (value === EITHER ? [index] : []));
    expanded += 2 ** free.length;
    if (expanded > MAX_ROWS) throw new Refusal(`the table passes ${formatCount(MAX_ROWS)} cases here.`, { line });
    for (let choice = 0; choice < 2 ** free.length; choice++) {
      free.forEach((index, bit) => (values[index] = (choice >> bit) & 1));
      const bits = [0, 0];
      values.forEach((value, index) => (bits[index >> 5] |= value << index));
      const key = bits.join();
      const earlier = seen.get(key);
      if (earlier && earlier.output !== output) {
        throw new Refusal(`the same inputs have the other output on line ${earlier.line}.`, { line });
      }
      if (earlier) continue;
      seen.set(key, { output, line });
      words.push(bits[0], bits[1] | (output << 31));
    }
  });
  if (!seen.size) throw new Refusal('The table has no row with an output of 0 or 1.');
  const notes = table.notes;
  if (header) notes.push(`The column ${quote(header[inputs])} is the output.`);
  if (skipped) notes.push(`${formatPlural(skipped, 'row')} with either output allowed: left out.`);
  const rows = Uint32Array.from(words);
  return { kind: 'table', title: name, inputs: inputNames(header, inputs), cases: seen.size, rows, notes };
}
