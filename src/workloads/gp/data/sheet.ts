import { formatCount, formatPlural } from '../../../format/units';
import { looksNumeric } from '../../../input/number';
import { endsOf, readInPieces } from '../../../input/pieces';
import { Refusal, quote } from '../../../input/refusal';
import { type Layout, layoutOf } from '../../../input/table';
import { type Column, ColumnReader } from './column';
import { MOST_ROWS } from './params';

const MOST_COLUMNS = 2000;
const MOST_CELLS = 2 ** 28;

/** A table in memory, column by column. */
export interface Sheet {
  rows: number;
  columns: Column[];
  notes: string[];
}

/** A table of words alone gives no sign of its header, so its first row is taken as one. */
function open(head: string, tail: string): Layout {
  const table = layoutOf(head, tail);
  if (table.header) return table;
  const headed = layoutOf(head, tail, { header: 'required' });
  return headed.header!.some(looksNumeric) ? table : headed;
}

function columnNames({ header, width }: Layout): string[] {
  const taken = new Set<string>();
  return Array.from({ length: width }, (_, index) => {
    const given = header?.[index].replace(/\s+/g, ' ').slice(0, 200) || `x${index + 1}`;
    let name = given;
    for (let copy = 2; taken.has(name); copy++) name = `${given} ${copy}`;
    taken.add(name);
    return name;
  });
}

/** Row numbers say where a row stands in the file, which in a sorted file gives the answer away. */
function isRowNumber({ values, levels }: Column, header?: string): boolean {
  const named = header !== undefined && /^(|#|id|index|row|no\.?|rownames|unnamed: 0)$/i.test(header);
  return named && !levels && values.every((value, row) => value === values[0] + row);
}

export async function readSheet(blob: Blob): Promise<Sheet> {
  const [head, tail] = await endsOf(blob);
  const table = open(head, tail);
  if (table.width < 2) throw new Refusal('The table needs at least two columns: an input, and the one to predict.');
  if (table.width > MOST_COLUMNS) {
    throw new Refusal(
      `The table has ${formatCount(table.width)} columns, and the limit is ${formatCount(MOST_COLUMNS)}.`,
    );
  }
  const most = Math.min(MOST_ROWS, Math.floor(MOST_CELLS / table.width));
  // Memory that is never written costs nothing, so the guess is generous.
  let capacity = Math.min(most, Math.ceil((1.1 * blob.size * head.split('\n').length) / head.length));
  const readers = Array.from({ length: table.width }, () => new ColumnReader(table, capacity));
  let rows = 0;
  const read = table.reader((row) => {
    // Files that were joined repeat their header.
    if (table.header?.every((name, index) => name === row.text(index))) return;
    if (rows === most) {
      throw new Refusal(
        `With ${formatCount(table.width)} columns, a table may have ${formatCount(most)} rows, and this one has more.`,
      );
    }
    if (rows === capacity) {
      capacity = Math.min(most, 2 * capacity);
      for (const reader of readers) reader.grow(capacity);
    }
    for (let index = 0; index < readers.length; index++) readers[index].add(rows, row, index);
    rows++;
  });
  await readInPieces(blob, read);
  const notes = [...table.notes];
  const columns = columnNames(table)
    .map((name, index) => readers[index].finish(name, rows))
    .filter((column, index) => {
      if (index > 0 || table.width === 2 || !isRowNumber(column, table.header?.[index])) return true;
      notes.push(`The first column only numbers the ${formatPlural(rows, 'row')}, and is left out.`);
      return false;
    });
  const amounts = columns.flatMap(({ name, amount }) => (amount ? [`${quote(amount)} in ${quote(name)}`] : []));
  if (amounts.length) notes.push(`Read as numbers: cells such as ${amounts.slice(0, 6).join(', ')}.`);
  return { rows, columns, notes };
}

export function findColumn({ columns }: Sheet, name: string | undefined): Column {
  const loose = (text: string): string => text.trim().replace(/\s+/g, ' ').toLowerCase();
  const wanted = name || 'target';
  const column =
    columns.find((other) => other.name === wanted) ?? columns.find((other) => loose(other.name) === loose(wanted));
  if (column || !name) return column ?? columns[columns.length - 1];
  const some = columns.slice(0, 12).map((other) => quote(other.name));
  throw new Refusal(
    `The table has no column ${quote(name)}. It has ${some.join(', ')}${columns.length > 12 ? ' and more' : ''}.`,
  );
}
