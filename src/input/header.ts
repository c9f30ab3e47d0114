import { isFormatUnit, isMissing, looksSpoiled, unitOf } from './number';
import { Refusal, quote } from './refusal';
import { type SampleRow, usualWidth } from './sample';
import { startsWithTotal } from './totals';

const MAX_TITLE_ROWS = 20;
const SURVEYED_ROWS = 100;
const UNIT =
  /^(\[[^\]]*\]|\(\D*\)|\p{Sc}|%|°[CF]?|EUR|USD|[kMGcmµn]?(m|g|s|l|L|N|J|W|V|A|K|Pa|Hz|mol)[²³23]?(\/\S{1,3})?|h|min)$/u;
const YEAR = /^(19|20)\d\d$/;

/** The first row of the table proper, as an index into the sample, and whether it is a header. */
export interface Start {
  start: number;
  hasHeader: boolean;
}

export interface HeaderOptions {
  /** Words that are data and not labels, such as `true`. Numbers always are. */
  isValue?(cell: string): boolean;
  /** A table of words alone gives no sign of its header. This takes its first row as one. */
  headsWords?: boolean;
  /** Whether the user can be asked. */
  asks?: boolean;
}

export function countsUp(cells: string[], from = Number(cells[0])): boolean {
  return cells.every((cell, index) => cell === String(from + index));
}

/** The line of units under a row of headings, if there is one: `kg`, `[m]`, `$`, and a dash where a column has none. */
export function findUnitsLine(rows: SampleRow[]): number | undefined {
  const isNumber = (cell: string): boolean => unitOf(cell) !== undefined;
  const at = rows.slice(0, MAX_TITLE_ROWS).findIndex(({ cells }) => cells.length > 1 && cells.some(isNumber)) - 1;
  if (at < 1 || rows[at - 1].cells.length < rows[at + 1].cells.length) return undefined;
  const units = rows[at].cells.filter((cell) => !isMissing(cell));
  const headsNumbers = rows[at].cells.some(
    (cell, column) => units.includes(cell) && isNumber(rows[at + 1].cells[column] ?? ''),
  );
  return headsNumbers && units.every((cell) => UNIT.test(cell)) ? rows[at].line : undefined;
}

/** A data frame numbers its columns after an empty corner. */
function numbersColumns([corner, ...rest]: string[]): boolean {
  return corner === '' && (countsUp(rest, 0) || (rest.length > 1 && countsUp(rest, 1)));
}

/** Whether a row's only numbers are years that head their columns, as in `Town,2025,2026`. */
function isYearHeader(row: SampleRow, below: SampleRow[], asks = false): boolean {
  const columns = row.cells.flatMap((cell, column) => (YEAR.test(cell) ? [column] : []));
  const under = below.flatMap(({ cells }) => columns.map((column) => cells[column] ?? ''));
  const numbers = under.filter((cell) => unitOf(cell) !== undefined);
  if (!numbers.length || numbers.filter((cell) => /^(1[5-9]|2[01])\d\d$/.test(cell)).length * 2 >= numbers.length)
    return false;
  // Among `$5` or `1,500.00`, an amount of 2026 would not have been written bare.
  const formatted = numbers.some((cell) => unitOf(cell) || /\d[.,\s']\d{3}[.,]\d/.test(cell));
  const named = columns.length < row.cells.length;
  const years = columns.map((column) => row.cells[column]);
  const consecutive = years.length > 1 && (countsUp(years) || countsUp(years.toReversed()));
  if (named && (formatted || consecutive)) return true;
  if (!asks || !(named || formatted || consecutive)) return false;
  throw new Refusal(`${quote(years[0])} may be a year that heads its column, or a number in it.`, {
    line: row.line,
    choices: [
      { label: 'It is a heading', params: { header: row.line } },
      { label: 'It is a number', params: { header: 0 } },
    ],
  });
}

/** Passes over titles, and tells a header from data. With `headless` the user has said that there is no header. */
export function findStart(rows: SampleRow[], options: HeaderOptions, headless = false): Start {
  const width = usualWidth(rows);
  const isData = (cell: string): boolean => isFormatUnit(unitOf(cell)) || !!options.isValue?.(cell);
  const isWord = (cell: string): boolean => !isMissing(cell) && !isData(cell) && !looksSpoiled(cell);
  const isLabels = ({ cells }: SampleRow): boolean => cells.some(isWord) && !cells.some(isData);
  const below = (at: number): SampleRow[] => rows.slice(at + 1, at + SURVEYED_ROWS);
  // Words below a full row are the header only if nothing in them could be a spoiled or missing value.
  const isSecondLabels = ({ cells }: SampleRow): boolean =>
    cells.length >= width &&
    cells.every((cell, column) => (!column && !cell) || (isWord(cell) && !/\s\d+$/.test(cell)));
  const hasOnlyYears = ({ cells }: SampleRow): boolean =>
    cells.some((cell) => YEAR.test(cell)) && cells.every((cell) => !cell || YEAR.test(cell) || isWord(cell));
  // `Report,2026` and `Rows:,120` are as wide as a table of two columns, and stand above its header.
  const isWideTitle = (row: SampleRow, next: SampleRow): boolean =>
    row.cells.some(isData) &&
    !startsWithTotal(next.cells[0]) &&
    isSecondLabels(next) &&
    (hasOnlyYears(row) || row.cells[0].endsWith(':') || next.line > row.line + 1);
  const isTitle = (row: SampleRow, next: SampleRow): boolean =>
    isWord(row.cells[0]) && (row.cells.length < width || isWideTitle(row, next));

  let start = 0;
  while (start < Math.min(MAX_TITLE_ROWS, rows.length - 1) && isTitle(rows[start], rows[start + 1])) start++;
  if (headless) return { start, hasHeader: false };
  if (numbersColumns(rows[start].cells)) return { start, hasHeader: true };
  if (hasOnlyYears(rows[start]) && isYearHeader(rows[start], below(start), options.asks))
    return { start, hasHeader: true };
  const firstData = rows.findIndex(
    (row, index) => index >= start && !(index > start ? isSecondLabels(row) : isLabels(row)),
  );
  if (
    firstData > start &&
    firstData <= MAX_TITLE_ROWS &&
    rows.slice(firstData, firstData + 3).some(({ cells }) => cells.some(isData))
  ) {
    return { start: firstData - 1, hasHeader: true };
  }
  const under = below(start);
  const { cells } = rows[start];
  const isAmount = (cell: string): boolean => isData(cell) || unitOf(cell) !== undefined;
  // Beside numbers, `about 7` is a spoiled one.
  const isHeading = (cell: string): boolean => isWord(cell) && !(/\s\d+$/.test(cell) && cells.some(isData));
  const namesNumbers = (cell: string, column: number): boolean =>
    isHeading(cell) &&
    unitOf(cell) === undefined &&
    under.filter((row) => isAmount(row.cells[column] ?? '')).length * 2 > under.length;
  return { start, hasHeader: cells.some(namesNumbers) || (!!options.headsWords && !cells.some(isData)) };
}
