import { formatCount, formatPlural } from '../../../format/units';
import { isMissing, looksNumeric } from '../../../input/number';
import { Refusal, quote } from '../../../input/refusal';
import { type Table, openTable } from '../../../input/table';
import { MOST_ROWS } from './params';

const MOST_COLUMNS = 2000;
const MOST_CELLS = 2 ** 28;
/** A column with more different words than this holds names or notes, and they are not kept. */
const MOST_WORDS = 1000;
const NO_VALUE = /^([-+]?inf(inity)?|#[a-z/0]+[!?])$/i;

export interface Column {
  name: string;
  /** Numbers or, with `levels`, indices into them. NaN where a cell is missing. */
  values: Float64Array;
  /** The different cells of a text column. None, if there are too many. */
  levels?: string[];
  /** Words in a column of numbers, which count as missing. */
  strays?: { count: number; cell: string; line: number };
}

/** A table in memory, column by column. */
export interface Sheet {
  rows: number;
  columns: Column[];
  notes: string[];
}

/** Gathers one column. Whether it holds numbers or text is known only at the end. */
class ColumnReader {
  private numbers = 0;
  private strays?: Column['strays'];
  private readonly values: Float64Array;
  /** For each row, 1 more than the index of its word. */
  private codes?: Uint16Array;
  private readonly words = new Map<string, { code: number; spelling: string }>();

  constructor(
    private readonly table: Table,
    capacity: number,
  ) {
    this.values = new Float64Array(capacity);
  }

  add(row: number, cell: string, line: number): void {
    const value = this.table.number(cell, line);
    if (Number.isFinite(value)) {
      this.values[row] = value;
      this.numbers++;
      return;
    }
    this.values[row] = NaN;
    if (!Number.isNaN(value) || (isMissing(cell) && cell.toLowerCase() !== 'none') || NO_VALUE.test(cell)) return;
    (this.strays ??= { count: 0, cell, line }).count++;
    (this.codes ??= new Uint16Array(this.values.length))[row] = this.codeOf(cell);
  }

  private codeOf(cell: string): number {
    const key = cell.toLowerCase();
    if (!this.words.has(key) && this.words.size <= MOST_WORDS)
      this.words.set(key, { code: this.words.size + 1, spelling: cell });
    return this.words.get(key)?.code ?? 0;
  }

  finish(name: string, rows: number): Column {
    const values = this.values.subarray(0, rows);
    const { codes, strays } = this;
    const onlyNone = this.words.size === 1 && this.words.has('none');
    if (!codes || !strays || (onlyNone && this.numbers)) return { name, values };
    if (strays.count < this.numbers) return { name, values, strays };
    values.forEach(
      (value, row) => (values[row] = ((Number.isNaN(value) ? codes[row] : this.codeOf(String(value))) || NaN) - 1),
    );
    return {
      name,
      values,
      levels: this.words.size > MOST_WORDS ? [] : [...this.words.values()].map(({ spelling }) => spelling),
    };
  }
}

function countLines(text: string): number {
  const counts = ['\n', '\r'].map((ending) => {
    let count = 1;
    for (let at = text.indexOf(ending); at >= 0; at = text.indexOf(ending, at + 1)) count++;
    return count;
  });
  return text.includes('\r\n') ? counts[0] + Math.max(0, text.match(/\r(?!\n)/g)?.length ?? 0) : counts[0] + counts[1];
}

/** A table of words alone gives no sign of its header, so its first row is taken as one. */
function open(text: string): Table {
  const table = openTable(text);
  if (table.header) return table;
  const headed = openTable(text, { header: 'required' });
  return headed.header!.some(looksNumeric) ? table : headed;
}

function columnNames({ header, width }: Table): string[] {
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

export function readSheet(text: string): Sheet {
  const table = open(text);
  if (table.width < 2) throw new Refusal('The table needs at least two columns: an input, and the one to predict.');
  if (table.width > MOST_COLUMNS) {
    throw new Refusal(
      `The table has ${formatCount(table.width)} columns, and the limit is ${formatCount(MOST_COLUMNS)}.`,
    );
  }
  const lines = countLines(text);
  const most = Math.min(MOST_ROWS, Math.floor(MOST_CELLS / table.width));
  if (lines > most + 100) {
    throw new Refusal(
      `The table has about ${formatCount(lines)} rows, and with ${table.width} columns the limit is ${formatCount(most)}.`,
    );
  }
  const readers = Array.from({ length: table.width }, () => new ColumnReader(table, lines));
  let rows = 0;
  table.rows((cells, line) => {
    // Files that were joined repeat their header.
    if (table.header?.every((name, index) => name === cells[index])) return;
    for (let index = 0; index < cells.length; index++) readers[index].add(rows, cells[index], line);
    rows++;
  });
  const notes = [...table.notes];
  const columns = columnNames(table)
    .map((name, index) => readers[index].finish(name, rows))
    .filter((column, index) => {
      if (index > 0 || table.width === 2 || !isRowNumber(column, table.header?.[index])) return true;
      notes.push(`The first column only numbers the ${formatPlural(rows, 'row')}, and is left out.`);
      return false;
    });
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
