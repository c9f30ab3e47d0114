import { type Cells, prefixOf } from './cells';
import { type Choice, Refusal, quote } from './refusal';
import type { TableParams } from './table-params';

const WORDS = String.raw`(?:grand |sub[- ]?)?totals?|sum|(?:gesamt|zwischen)?summe|gesamt|totaal|totale|somme|suma`;
const BARE_LABEL = new RegExp(String.raw`^(?:${WORDS})\s*:?$`, 'i');
const FIRST_WORD = new RegExp(String.raw`^(?:${WORDS})(?!\p{L})`, 'iu');
const ANY_WORD = new RegExp(String.raw`(?<!\p{L})(?:${WORDS})(?!\p{L})`, 'iu');
const AVERAGE = /^(average|avg\.?|mean)\s*:?$/i;
const STATISTIC = /^(average|avg|mean|median|count|min(imum)?|max(imum)?|std ?(dev)?)\.?\s*:?$/i;
/** The starts of the bare labels, which spare most cells a closer look. */
const PREFIXES = new Set(
  ['tot', 'sub', 'sum', 'som', 'gra', 'ges', 'zwi', 'ave', 'avg', 'mea'].map((start) => prefixOf(start)),
);
/** A total may add up the rows since any of this many totals before it. */
const MAX_SECTIONS = 16;

const TOTAL_CHOICES: Choice[] = [
  { label: 'It is a total', params: { totals: 'skip' } },
  { label: 'It is data', params: { totals: 'keep' } },
];

export function startsWithTotal(cell: string): boolean {
  return FIRST_WORD.test(cell);
}

/** Whether a number is the sum of `count` others, each of which may have been rounded when it was written. */
export function isSum(value: number, sum: number, count: number): boolean {
  const error = Math.abs(value - sum);
  if (error <= 1e-9 * Math.abs(sum)) return true;
  if (!(error <= 0.002 * Math.abs(sum))) return false;
  const step = Number.isInteger(value) ? 1 : 10 ** -(String(value).split('.')[1]?.length ?? 0);
  return error <= (step * (count + 1)) / 2;
}

interface Sums {
  rows: number;
  columns: Float64Array;
}

/** Tells totals from data as the rows go by: a row is a total if its label and its number both say so. */
export class Totals {
  /** Whether the last row was a total, or stood under one. */
  justEnded = false;
  private readonly data: Sums;
  /** The sums at the start of the table and at each total since. */
  private readonly sections: Sums[];
  private readonly numeric: number[];
  private readonly hasLabels: boolean;
  /** Once a row of data has had no label, having none is no sign of a total. */
  private alwaysLabelled = true;
  /** Likewise, once a row named Average has been data. */
  private mayHaveAverage = true;

  constructor(
    isNumeric: boolean[],
    private readonly inDoubt: TableParams['totals'],
  ) {
    const none = (): Sums => ({ rows: 0, columns: new Float64Array(isNumeric.length) });
    [this.data, this.sections] = [none(), [none()]];
    this.numeric = [...isNumeric.keys()].filter((column) => isNumeric[column]);
    this.hasLabels = isNumeric.includes(false);
  }

  add({ numbers, count }: Cells): void {
    const { columns } = this.data;
    for (let column = 0; column < count; column++)
      if (!Number.isNaN(numbers[column])) columns[column] += numbers[column];
    this.data.rows++;
    this.justEnded = false;
  }

  countNumbers(row: Cells): number {
    return this.numeric.filter((column) => column < row.count && !Number.isNaN(row.numbers[column])).length;
  }

  /** Call it before `add`. */
  isTotal(row: Cells): boolean {
    if (!this.numeric.length || !this.looksLikeTotal(row)) return false;
    this.sections.push({ rows: this.data.rows, columns: this.data.columns.slice() });
    if (this.sections.length > MAX_SECTIONS) this.sections.splice(1, 1);
    this.justEnded = true;
    return true;
  }

  /** How many of a row's numbers are the sums of the rows since the start of a section. */
  private countSums({ numbers, count }: Cells, section: Sums): number {
    const rows = this.data.rows - section.rows;
    let sums = 0;
    for (const column of this.numeric) {
      const sum = this.data.columns[column] - section.columns[column];
      if (column < count && sum && isSum(numbers[column], sum, rows)) sums++;
    }
    return sums;
  }

  /** Whether each of a row's numbers is the sum of all the rows so far, divided by `share`. A sum of 0 counts here. */
  private isShareOfAll({ numbers, count }: Cells, share: number): boolean {
    const fits = (column: number): boolean => {
      const wanted = this.data.columns[column] / share;
      return numbers[column] ? isSum(numbers[column], wanted, 1) : Math.abs(wanted) < 1e-6;
    };
    return this.data.rows > 1 && this.numeric.every((at) => at >= count || Number.isNaN(numbers[at]) || fits(at));
  }

  private looksLikeTotal(row: Cells): boolean {
    let section: Sums | undefined;
    for (let at = 0; at < this.sections.length && !section; at++)
      if (this.countSums(row, this.sections[at])) section = this.sections[at];
    let labelled = false;
    for (let column = 0; column < row.count; column++) {
      if (!Number.isNaN(row.numbers[column]) || !row.initial(column)) continue;
      labelled = true;
      if ((section || this.justEnded || PREFIXES.has(row.prefix(column))) && this.labelsTotal(row, column, section))
        return true;
    }
    return !labelled && this.isUnlabelledTotal(row, section);
  }

  /** `section` is one whose sum the row has in some column. */
  private labelsTotal(row: Cells, column: number, section?: Sums): boolean {
    const label = row.text(column);
    if (this.justEnded && STATISTIC.test(label)) return true;
    if (AVERAGE.test(label)) return (this.mayHaveAverage &&= this.isShareOfAll(row, this.data.rows));
    if (!ANY_WORD.test(label)) return false;
    // In a column of numbers, the word cannot be data.
    if (this.numeric.includes(column) && startsWithTotal(label)) return true;
    const [bare, filled] = [BARE_LABEL.test(label), this.countNumbers(row)];
    if (!section) {
      if (!bare || !filled) return false;
      const question = `this row is named ${quote(label)}, but its number is not the sum of the rows above.`;
      return this.isShareOfAll(row, 1) || this.ask(question, row);
    }
    if (this.countSums(row, section) * 2 < filled)
      return this.ask(
        `this row is named ${quote(label)}, but only some of its numbers are sums of the rows above.`,
        row,
      );
    // "Total Energies" may well have the same amount as the one firm above it.
    const single = this.data.rows === 1 && this.sections.length === 1 && !bare && startsWithTotal(label);
    return !single || this.ask(`${quote(label)} may be a name, or the total of the one row above it.`, row);
  }

  private isUnlabelledTotal(row: Cells, section?: Sums): boolean {
    if (!this.alwaysLabelled || !(this.hasLabels || Number.isNaN(row.numbers[0]))) return false;
    const mostAreSums = section && this.countSums(row, section) * 2 > this.countNumbers(row);
    return (this.alwaysLabelled = !!mostAreSums && this.data.rows - section.rows > 1);
  }

  private ask(question: string, { line }: Cells): boolean {
    if (this.inDoubt) return this.inDoubt === 'skip';
    throw new Refusal(question, { line, choices: TOTAL_CHOICES });
  }
}
