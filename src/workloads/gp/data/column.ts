import type { Cells } from '../../../input/cells';
import { isMissing } from '../../../input/number';
import type { Layout } from '../../../input/table';

/** A column with more different words than this holds names or notes, and they are not kept. */
const MOST_WORDS = 1000;
const NO_VALUE = /^([-+]?inf(inity)?|#[a-z/0]+[!?])$/i;
/** A minus, a currency, the digits, a minus, and a unit that has no digit. */
const AMOUNT = /^([-−]?)(\p{Sc}?) ?([-−]?\d(?:[\d.,]|\s(?=\d))*)(-?)\s?([^\d\s.,+-]\D{0,11})?$/u;

export interface Column {
  name: string;
  /** Numbers or, with `levels`, indices into them. NaN where a cell is missing. */
  values: Float64Array;
  /** The different cells of a text column. None, if there are too many. */
  levels?: string[];
  /** One of the cells, if they are amounts such as `$5`, `3 mm` or `(2.5)`. */
  amount?: string;
  /** Words in a column of numbers, which count as missing. */
  strays?: { count: number; cell: string; line: number };
}

/** A cell that is kept as it was cut would keep its whole piece of the file in memory. */
const copyOf = (cell: string): string => structuredClone(cell);

/** Gathers one column. Whether it holds numbers or text is known only at the end. */
export class ColumnReader {
  private numbers = 0;
  private strays?: Column['strays'];
  /** The unit that all words so far have had, as amounts. Null once they differ. */
  private unit?: string | null;
  private values: Float64Array;
  /** For each row, 1 more than the index of its word. */
  private codes?: Uint16Array;
  private readonly words = new Map<string, { code: number; spelling: string }>();

  constructor(
    private readonly table: Layout,
    capacity: number,
  ) {
    this.values = new Float64Array(capacity);
  }

  grow(capacity: number): void {
    const { values, codes } = this;
    (this.values = new Float64Array(capacity)).set(values);
    if (codes) (this.codes = new Uint16Array(capacity)).set(codes);
  }

  add(row: number, cells: Cells, index: number): void {
    let value = index < cells.count ? cells.numbers[index] : NaN;
    if (Number.isNaN(value)) value = this.readOther(row, cells.text(index), cells.line);
    if (Number.isFinite(value) && !this.codes?.[row]) this.numbers++;
    this.values[row] = Number.isFinite(value) ? value : NaN;
  }

  /** The value of a cell that is no bare number. If it is a word, it is noted. */
  private readOther(row: number, cell: string, line: number): number {
    if (!cell) return NaN;
    let code = this.words.get(cell.toLowerCase())?.code;
    if (code === undefined) {
      if ((isMissing(cell) && cell.toLowerCase() !== 'none') || NO_VALUE.test(cell)) return NaN;
      const value = this.table.number(cell, line);
      if (!Number.isNaN(value)) return value;
      code = this.codeOf(cell);
    }
    (this.strays ??= { count: 0, cell: copyOf(cell), line }).count++;
    (this.codes ??= new Uint16Array(this.values.length))[row] = code;
    return this.unit === null ? NaN : this.readAmount(cell, line);
  }

  private readAmount(cell: string, line: number): number {
    const bracketed = /^\((.*)\)$/.exec(cell)?.[1];
    const [, before, currency, digits = '', after, unit = ''] = AMOUNT.exec(bracketed ?? cell) ?? [];
    const value = this.table.number(digits, line);
    this.unit = Number.isNaN(value) || (this.unit ?? currency + unit) !== currency + unit ? null : currency + unit;
    return bracketed || before || after ? -value : value;
  }

  private codeOf(cell: string): number {
    const key = cell.toLowerCase();
    if (!this.words.has(key) && this.words.size <= MOST_WORDS)
      this.words.set(copyOf(key), { code: this.words.size + 1, spelling: copyOf(cell) });
    return this.words.get(key)?.code ?? MOST_WORDS + 1;
  }

  finish(name: string, rows: number): Column {
    const values = this.values.subarray(0, rows);
    const { codes, strays } = this;
    const onlyNone = this.words.size === 1 && this.words.has('none');
    if (!codes || !strays || (onlyNone && this.numbers)) return { name, values };
    // Among bare numbers, the odd `5k` is no amount of 5.
    if (this.unit === '' || (this.unit && strays.count > this.numbers)) return { name, values, amount: strays.cell };
    for (let row = 0; row < rows; row++) if (codes[row]) values[row] = NaN;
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
