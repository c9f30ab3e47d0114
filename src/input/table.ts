import { fromBrackets } from './brackets';
import { type Cells, Scanner } from './cells';
import { type HeaderOptions, countsUp, findStart, findUnitsLine } from './header';
import { checkText, normalizeLines } from './lines';
import {
  type DecimalMark,
  checkDecided,
  findDecimalMark,
  isFormatUnit,
  isMissing,
  looksNumeric,
  plainNumber,
  unitOf,
  withoutUnit,
} from './number';
import { type Reading, type Reason, firstRowsOf, notesOf, recordData, recordLeftOut, showRow } from './reading';
import { type Choice, Refusal, quote } from './refusal';
import { type SampleRow, isComment, isNumbered, isRule, sampleRows, textsOf, usualWidth } from './sample';
import { SEPARATORS, findSeparator } from './separator';
import type { TableParams } from './table-params';
import { Totals } from './totals';

const SURVEYED_CELLS = 20_000;
/** Any further columns are taken to hold numbers, as those of a matrix or a long list do. */
const SURVEYED_COLUMNS = 20_000;
const MIN_SURVEYED_ROWS = 20;
/** So many rows with numbers may yet be titles, if a row of words follows. */
const MAX_WIDE_TITLES = 2;
const ROW_NUMBER_HEADING = /^(#|id|index|row|no\.?|rownames)$/i;
/** What pandas and R write above the index of a data frame. */
const INDEX_HEADING = /^(|unnamed: 0)$/i;

/** The part of a workload's statement that its table reader needs. */
export interface TableRequest {
  /** Without them nothing can be asked or overruled, so no row is taken for a total. */
  params?: TableParams;
  /** Hears how the table is read, before its rows are. */
  onPreview?(preview: { reading: Reading }): void;
}

export interface TableOptions extends Omit<HeaderOptions, 'asks'>, TableRequest {
  /** A single column of numbers would make sense, so `1,5` on a line of its own may be one number. */
  mayBeColumn?: boolean;
  /** Row numbers are data in a table with fewer other columns than this. */
  minColumns?: number;
}

export interface ColumnKind {
  /** Whether a good part of its cells are numbers. */
  numeric: boolean;
  /** What its amounts share, such as `$` or `mm`. It may be empty. */
  unit: string;
}

/** A visitor may give a reason to leave the row out after all. */
type Visitor = (row: Cells) => Reason | void;

function kindOf(cells: string[]): ColumnKind {
  const filled = cells.filter((cell) => !isMissing(cell.replace(/\p{Sc}/u, '').trim()));
  const amounts = filled.map(unitOf).filter((unit) => unit !== undefined);
  const units = amounts.filter(Boolean);
  // Among bare numbers, the odd `5 kg` is no amount of 5, and `5k` never is.
  const needed = /^(k|K|M|B|bn|mn)$/.test(units[0]) ? amounts.length : amounts.length / 2 + 0.5;
  const shared = units.every((unit) => unit === units[0]) && (isFormatUnit(units[0]) || units.length >= needed);
  return {
    numeric: amounts.length > 0 && amounts.length * 3 >= filled.length,
    unit: shared && amounts.length * 2 > filled.length ? units[0] : '',
  };
}

function holdsRowNumbers(heading: string | undefined, cells: string[]): boolean {
  if (heading === undefined || !cells.length) return false;
  if (ROW_NUMBER_HEADING.test(heading)) return countsUp(cells);
  // An index keeps its numbers when the rows are sorted or filtered.
  return (
    INDEX_HEADING.test(heading) && cells.every((cell) => /^\d+$/.test(cell)) && new Set(cells).size === cells.length
  );
}

/**
 * A delimited file as people save it. Its layout is found from its first lines, unless the parameters give it, and
 * `reading` tells the user what was found.
 */
export class Table {
  readonly header?: string[];
  readonly width: number;
  readonly columns: ColumnKind[];
  readonly mark: DecimalMark;
  readonly reading: Reading;
  /** The first rows of data, each of the table's width. */
  readonly sample: string[][];
  private readonly params: TableParams;
  private readonly separator: string;
  /** The line of the header, or else of the first row. */
  private readonly startLine: number;
  private readonly unitsLine?: number;
  /** Whether `# 1001` names a row. Above numbers it is a row that was commented out. */
  private readonly hasNumberedRows: boolean;

  /** `text` has lines that end in `\n`. It may be only the start of a file that is then given to `reader` in pieces. */
  constructor(
    private readonly text: string,
    private readonly options: TableOptions = {},
  ) {
    checkText(text, 'This', '"CSV UTF-8"');
    const params = (this.params = options.params ?? {});
    const separator = findSeparator(text, params, options.mayBeColumn);
    this.separator = SEPARATORS[separator];
    const { rows: plain, comments } = sampleRows(text, this.separator);
    this.hasNumberedRows = plain.filter(({ cells }) => unitOf(cells[0]) === '').length * 2 < Math.max(1, plain.length);
    this.unitsLine = findUnitsLine(plain);
    const isWanted = ({ line }: SampleRow): boolean => line === params.header || !!params.keepLines?.includes(line);
    const rows = [
      ...plain.filter((row) => row.line !== this.unitsLine || isWanted(row)),
      ...comments.filter((row) => isWanted(row) || (row.numbered && this.hasNumberedRows)),
    ]
      .filter(({ line }) => line === params.header || !params.skipLines?.includes(line))
      .sort((a, b) => a.line - b.line);
    if (!rows.length) throw new Refusal('The file has no data.');

    const { start, hasHeader } = params.header
      ? { start: rows.findIndex(({ line }) => line === params.header), hasHeader: true }
      : findStart(rows, { ...options, asks: !!options.params }, params.header === 0);
    if (start < 0) {
      const choices = [{ label: 'Find the header', params: { header: undefined } }];
      throw new Refusal(`The file has no header on line ${params.header}.`, { field: 'header', choices });
    }
    const first = rows[start];
    const width = (this.width = Math.max(usualWidth(rows.slice(start)), first.cells.length));
    const padded = ({ cells }: SampleRow): string[] => Array.from({ length: width }, (_, at) => cells[at] ?? '');
    this.startLine = first.line;
    this.header = hasHeader ? padded(first) : undefined;
    const surveyed = Math.max(Math.min(MIN_SURVEYED_ROWS, 2 ** 20 / width), SURVEYED_CELLS / width);
    this.sample = rows.slice(start + Number(hasHeader), start + 1 + surveyed).map(padded);

    const cellsByColumn = Array.from({ length: Math.min(width, SURVEYED_COLUMNS) }, (_, column) =>
      this.sample.map((cells) => cells[column]),
    );
    const further: ColumnKind[] = Array(width - cellsByColumn.length).fill({ numeric: true, unit: '' });
    this.columns = cellsByColumn.map(kindOf).concat(further);
    const digits = cellsByColumn.map((cells, at) => cells.map((cell) => withoutUnit(cell, this.columns[at].unit)));
    this.mark = params.decimal ? (params.decimal === 'comma' ? ',' : '.') : findDecimalMark(digits, this.separator);
    const firstCells = cellsByColumn[0].filter((cell) => /^\d/.test(cell));
    const rowNames =
      width > (options.minColumns ?? 1) &&
      (params.rowNames ?? (this.columns[0].numeric && holdsRowNumbers(this.header?.[0], firstCells)));
    this.reading = {
      separator,
      decimal: this.mark === ',' ? 'comma' : this.mark === '.' ? 'point' : undefined,
      headerLine: hasHeader ? first.line : 0,
      names: this.columns.map((_, column) => this.header?.[column] || String(column + 1)),
      used: [...this.columns.keys()].slice(Number(rowNames)),
      rowNames,
      dataRows: 0,
      rows: [],
      lastRows: [],
      firstRows: firstRowsOf(rows.slice(0, start), rows.slice(start + Number(hasHeader))),
      leftOut: {},
    };
    options.onPreview?.({ reading: this.reading });
  }

  /** The columns that hold data: all but the row names. */
  get dataColumns(): number[] {
    return [...this.columns.keys()].slice(Number(this.reading.rowNames));
  }

  /** What was left out, once the rows have been read. */
  get notes(): string[] {
    const rowNames = this.reading.rowNames ? ['The first column only names or numbers the rows, and is left out.'] : [];
    const { headerLine } = this.reading;
    const header = this.header?.some(looksNumeric)
      ? [`Line ${headerLine} has numbers, and is taken as the header.`]
      : [];
    return [...header, ...notesOf(this.reading), ...rowNames];
  }

  /** A cell's digits as `Number` and `BigInt` read them, or nothing if it is no number. Its column gives its unit. */
  plain(cell: string, line: number, column?: number): string | undefined {
    const digits = column === undefined ? cell : withoutUnit(cell, this.columns[column].unit);
    const plain = plainNumber(digits, this.mark);
    if (plain === undefined) checkDecided(digits, this.mark, line);
    return plain;
  }

  /** A cell's value, or NaN if it is no number. */
  number(row: Cells, column: number): number {
    if (column >= row.count) return NaN;
    const value = row.numbers[column];
    return Number.isNaN(value) ? Number(this.plain(row.text(column), row.line, column)) : value;
  }

  /** A cell's value. Anything but a finite number is refused. */
  requireNumber(row: Cells, column: number): number {
    const value = this.number(row, column);
    if (Number.isFinite(value)) return value;
    const [cell, { line }] = [row.text(column), row];
    if (!cell) throw new Refusal('a number is missing.', { line });
    if (!Number.isNaN(value)) throw new Refusal(`${quote(cell)} is too large for a 64-bit float.`, { line });
    const fault = unitOf(cell) ? 'is not a number in the unit of its column' : 'is not a number';
    throw new Refusal(`${quote(cell)} ${fault}.`, { line });
  }

  /** Visits the rows of data. A row with more cells than the table is refused. */
  each(visit: Visitor): void {
    this.reader(visit)(this.text, false);
  }

  /** As `each`, with exactly `width` trimmed cells to a row. */
  rows(visit: (cells: string[], line: number) => void): void {
    this.each((row) => void visit(textsOf(row, this.width), row.line));
  }

  /** Gives a function that takes the text, piece by piece as `Scanner.scan` does, and visits its rows of data. */
  reader(visit: Visitor): (piece: string, more: boolean) => string {
    const { params, reading, width } = this;
    Object.assign(reading, { dataRows: 0, rows: [], lastRows: [], leftOut: {} });
    const scanner = new Scanner(this.separator, this.mark === 'open' ? '' : this.mark, this.startLine);
    const totals = new Totals(
      this.columns.map(({ numeric }, column) => numeric && !!this.options.params && column >= Number(reading.rowNames)),
      params.totals,
    );
    const [skipped, kept] = [new Set(params.skipLines), new Set(params.keepLines)];
    const take = (row: Cells): void => {
      const { count, line } = row;
      if (line === reading.headerLine) return;
      const bare = this.fillNumbers(row);
      let reason: Reason | void = undefined;
      if (skipped.size && skipped.has(line)) reason = 'your choice';
      else if (kept.size && kept.has(line)) showRow(reading, row);
      else if (!bare && isRule(row)) return;
      else if (!bare || line < this.startLine) reason = this.whyNotData(row, totals);
      if (!reason && count > width)
        throw new Refusal(`this row has ${count} cells, and the table has ${width}.`, { line });
      reason ??= visit(row);
      if (reason) return recordLeftOut(reading, row, reason);
      totals.add(row);
      recordData(reading, row);
    };
    const takeOrOffer = (row: Cells): void => {
      try {
        take(row);
      } catch (error) {
        if (error instanceof Refusal && error.details.line === row.line) this.offerToSkip(error, row);
        throw error;
      }
    };
    return (piece, more) => scanner.scan(piece.endsWith('\n') ? piece : `${piece}\n`, takeOrOffer, more);
  }

  /** Gives amounts and grouped numbers their values too. Says whether the row is all bare numbers, and so plainly data. */
  private fillNumbers(row: Cells): boolean {
    const { numbers, count } = row;
    let bare = count === this.width;
    for (let column = 0; column < count; column++) {
      if (!Number.isNaN(numbers[column])) continue;
      bare = false;
      const kind = this.columns[column];
      if (kind?.numeric && row.initial(column))
        numbers[column] = Number(plainNumber(withoutUnit(row.text(column), kind.unit), this.mark));
    }
    return bare;
  }

  private whyNotData(row: Cells, totals: Totals): Reason | undefined {
    const { separator, header } = this;
    if (isComment(row, separator) && !(this.hasNumberedRows && isNumbered(row, separator))) return 'comment';
    if (row.line === this.unitsLine) return 'units';
    if (row.line < this.startLine) return 'title';
    // Files that were joined repeat their header.
    const likeHeader = header && this.options.params && row.initial(0) === (header[0].charCodeAt(0) || 0);
    if (likeHeader && header.every((name, column) => name === row.text(column))) return 'header again';
    if (totals.isTotal(row)) return 'total';
    return totals.justEnded && !totals.countNumbers(row) ? 'note' : undefined;
  }

  private offerToSkip({ details }: Refusal, row: Cells): void {
    showRow(this.reading, row);
    const skipLines = [...(this.params.skipLines ?? []), row.line];
    const choices: Choice[] = [{ label: `Leave line ${row.line} out`, params: { skipLines } }];
    if (this.reading.dataRows <= MAX_WIDE_TITLES && row.count === this.width && !textsOf(row).some(looksNumeric))
      choices.unshift({ label: `Line ${row.line} is the header`, params: { header: row.line } });
    if (this.options.params) details.choices ??= choices;
  }
}

/** A table that is all in memory, or a list or matrix in brackets. */
export function openTable(original: string, options: TableOptions = {}): Table {
  const text = normalizeLines(original);
  const list = fromBrackets(text);
  if (list === undefined) return new Table(text, options);
  return new Table(list, { ...options, params: { separator: 'tab', decimal: 'point', header: 0, ...options.params } });
}
