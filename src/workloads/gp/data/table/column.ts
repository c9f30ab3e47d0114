import type { Cells } from '../../../../input/cells';
import { resized } from '../../../../input/growing';
import { isMissing } from '../../../../input/number';
import type { Table } from '../../../../input/table';

/** A column with more different words than this holds names or notes, and they are not kept. */
const MAX_WORDS = 1000;
const NO_VALUE = /^([-+]?inf(inity)?|#[a-z/0]+[!?])$/i;

/** Where a column stands in its file, and how its cells are written. */
export interface ColumnSource {
  index: number;
  heading?: string;
  /** Of amounts such as `$5` or `3 mm`. */
  unit: string;
}

export interface Column {
  name: string;
  /** Numbers or, with `levels`, indices into them. NaN where a cell is missing. */
  values: Float64Array;
  /** The different cells of a text column. None, if there are too many. */
  levels?: string[];
  source?: ColumnSource;
  /** Words in a column of numbers, which count as missing. */
  strays?: { count: number; cell: string; line: number };
}

/** A cell that is kept as it was cut would keep its whole piece of the file in memory. */
const copyOf = (cell: string): string => structuredClone(cell);

/** Gathers one column. Whether it holds numbers or text is known only at the end. */
export class ColumnReader {
  private numbers = 0;
  private strays?: Column['strays'];
  private values: Float64Array;
  /** For each row, 1 more than the index of its word. */
  private codes?: Uint16Array;
  private readonly words = new Map<string, { code: number; spelling: string }>();

  constructor(
    private readonly table: Table,
    readonly index: number,
    capacity: number,
  ) {
    this.values = new Float64Array(capacity);
  }

  grow(capacity: number): void {
    this.values = resized(this.values, capacity);
    this.codes &&= resized(this.codes, capacity);
  }

  add(row: number, cells: Cells): void {
    const { index } = this;
    let value = index < cells.count ? cells.numbers[index] : NaN;
    if (Number.isNaN(value)) value = this.readOther(row, cells.text(index), cells.line);
    if (Number.isFinite(value)) this.numbers++;
    this.values[row] = Number.isFinite(value) ? value : NaN;
  }

  /** The value of a cell that is no bare number. If it is a word, it is noted. */
  private readOther(row: number, cell: string, line: number): number {
    if (!cell) return NaN;
    let code = this.words.get(cell.toLowerCase())?.code;
    if (code === undefined) {
      if ((isMissing(cell) && cell.toLowerCase() !== 'none') || NO_VALUE.test(cell)) return NaN;
      const value = Number(this.table.plain(cell, line, this.index));
      if (!Number.isNaN(value)) return value;
      code = this.codeOf(cell);
    }
    (this.strays ??= { count: 0, cell: copyOf(cell), line }).count++;
    (this.codes ??= new Uint16Array(this.values.length))[row] = code;
    return NaN;
  }

  private codeOf(cell: string): number {
    // An accent may be a character of its own, and a letter may be written wide.
    const key = cell.normalize('NFKC').toLowerCase();
    if (!this.words.has(key) && this.words.size <= MAX_WORDS)
      this.words.set(copyOf(key), { code: this.words.size + 1, spelling: copyOf(cell) });
    return this.words.get(key)?.code ?? MAX_WORDS + 1;
  }

  finish(name: string, rows: number): Column {
    const values = this.values.subarray(0, rows);
    const { codes, strays, table, index } = this;
    const source = { index, heading: table.header?.[index], unit: table.columns[index].unit };
    const onlyNone = this.words.size === 1 && this.words.has('none');
    if (!codes || !strays || (onlyNone && this.numbers)) return { name, source, values };
    if (strays.count < this.numbers) return { name, source, values, strays };
    values.forEach(
      (value, row) => (values[row] = ((Number.isNaN(value) ? codes[row] : this.codeOf(String(value))) || NaN) - 1),
    );
    return {
      name,
      source,
      values,
      levels: this.words.size > MAX_WORDS ? [] : [...this.words.values()].map(({ spelling }) => spelling),
    };
  }
}
