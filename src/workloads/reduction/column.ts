import { formatPlural } from '../../format/units';
import { Growing } from '../../input/growing';
import { isMissing, looksNumeric } from '../../input/number';
import { Refusal, quote } from '../../input/refusal';
import { type Table, normalizeLines, openTable } from '../../input/table';

/** A file's numbers, with what is needed to hold them exactly. */
export interface Column {
  values: Float64Array;
  /** The integers that a double would round, by their place in `values`. */
  large: Map<number, bigint>;
  /** The most decimal places of any value. */
  decimals: number;
  notes: string[];
}

const SAMPLE_CHARACTERS = 2 ** 16;

/** `1,5` on a line of its own is one number, although it looks like two cells. */
function isOneColumn(text: string): boolean {
  const lines = normalizeLines(text.slice(0, SAMPLE_CHARACTERS))
    .split('\n')
    .slice(0, text.length > SAMPLE_CHARACTERS ? -1 : undefined);
  const filled = lines.map((line) => line.trim()).filter((line) => !isMissing(line) && !line.startsWith('#'));
  const start = filled.findIndex(looksNumeric);
  const numbers = filled.slice(start);
  if (start < 0 || !numbers.every(looksNumeric)) return false;
  const splits = (line: string): boolean => /[,\s]/.test(line);
  if (!numbers.every(splits)) return true;
  if (start > 0) return !filled[start - 1].includes(numbers[0].includes(',') ? ',' : ' ');
  if (numbers.length === 1 && numbers[0].includes(' ')) return false;
  if (numbers.length === 1 && !/^-?\d+,\d+$/.test(numbers[0])) return false;
  const message = `${quote(numbers[0])} may be one number or two. Add a header line that names the column or columns.`;
  throw new Refusal(message, { line: lines.findIndex((line) => line.trim() === numbers[0]) + 1 });
}

/** The columns to read, from left to right in each row. */
function chooseColumns(table: Table, wanted: string | undefined, matrices: boolean): number[] {
  const names = Array.from({ length: table.width }, (_, index) => table.header?.[index] || String(index + 1));
  if (wanted) {
    const named = names.findIndex((name) => name.toLowerCase() === wanted.trim().toLowerCase());
    const index = named < 0 ? Number(wanted) - 1 : named;
    if (names[index] !== undefined) return [index];
    throw new Refusal(`There is no column ${quote(wanted)}. The file has ${names.map(quote).slice(0, 20).join(', ')}.`);
  }
  if (table.width === 1) return [0];
  const numbers = names.map(() => 0);
  let rows = 0;
  table.rows((cells) => {
    if (rows++ < 1000)
      cells.forEach((cell, index) => (numbers[index] += looksNumeric(cell) ? 1 : isMissing(cell) ? 0 : -1));
  });
  if (rows === 1 && !table.header) return [...names.keys()];
  const numeric = [...names.keys()].filter((index) => numbers[index] > 0);
  if (numeric.length === 1 || (matrices && (numeric.length === 2 || numeric.length === 4))) return numeric;
  if (!numeric.length) throw new Refusal('No column of the file holds numbers.');
  const choices = numeric
    .slice(0, 20)
    .map((index) => quote(names[index]))
    .join(', ');
  throw new Refusal(`The file has several columns of numbers. Set "column" to one of ${choices}.`);
}

function decimalPlaces(plain: string): number {
  if (!/[.e]/i.test(plain)) return 0;
  const [, fraction = '', exponent = '0'] = /^[^.e]*(?:\.(\d*[1-9])?0*)?(?:e(.*))?$/i.exec(plain)!;
  return fraction.length - Number(exponent);
}

export function readColumn(text: string, wanted: string | undefined, matrices: boolean): Column {
  const column: Column = { values: new Float64Array(), large: new Map(), decimals: 0, notes: [] };
  if (!text.trim()) return column;
  const table = openTable(text, { oneColumn: !wanted && isOneColumn(text) });
  const chosen = chooseColumns(table, wanted, matrices);
  const values = new Growing(Float64Array);
  let missing = 0;
  table.rows((cells, line) => {
    for (const index of chosen) {
      const plain = table.plain(cells[index], line);
      if (plain === undefined && isMissing(cells[index]) && !matrices) {
        missing++;
        continue;
      }
      const value = Number(plain);
      if (!Number.isFinite(value)) throw new Refusal(`${quote(cells[index])} is not a finite number.`, { line });
      if (Math.abs(value) > Number.MAX_SAFE_INTEGER && /^[-+]?\d+$/.test(plain!))
        column.large.set(values.length, BigInt(plain!));
      column.decimals = Math.max(column.decimals, decimalPlaces(plain!));
      values.push(value);
    }
  });
  column.values = values.values;
  if (!column.values.length) throw new Refusal('The file holds no numbers.');
  column.notes.push(...table.notes);
  if (table.header)
    column.notes.push(`The numbers are those under ${chosen.map((index) => quote(table.header![index])).join(', ')}.`);
  if (missing) column.notes.push(`${formatPlural(missing, 'cell')} without a value: left out.`);
  return column;
}
