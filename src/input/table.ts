import { type Cells, SPACES, Scanner } from './cells';
import { checkText } from './lines';
import { findDecimalMark, isMissing, looksNumeric, looksSpoiled, plainNumber } from './number';
import { Refusal } from './refusal';

const SAMPLE_CHARACTERS = 2 ** 17;
const REPLACED_AT_ONCE = 2 ** 16;
const SEPARATORS = ['\t', ';', ',', '|', SPACES];
const MOST_TITLE_ROWS = 20;
const LAST_ROW_CHARACTERS = 8192;
const TOTAL = /\n"?((?:grand )?totals?|sum):?"?[\t;,| ][^\n]*\d[^\n]*[\s;,|]*$/i;

interface Row {
  cells: string[];
  line: number;
}

/** A delimited file as people save it: any usual separator, decimal commas, titles, comments and empty rows. */
export interface Table {
  header?: string[];
  width: number;
  /** Says which lines were passed over as a title or a total. */
  notes: string[];
  /** Streams the data rows, each with exactly `width` trimmed cells. A row with more is refused. */
  rows(visit: (cells: string[], line: number) => void): void;
  /** A cell's digits as `Number` and `BigInt` read them, or nothing if it is no number. */
  plain(cell: string, line: number): string | undefined;
  /** A cell's value, or NaN if it is no number. */
  number(cell: string, line: number): number;
}

/** How a table is written, for reading it whole or in pieces. */
export interface Layout extends Omit<Table, 'rows'> {
  /** Gives a function that takes the text, piece by piece as `Scanner.scan` does, and visits its data rows. */
  reader(visit: (row: Cells) => void): (piece: string, more: boolean) => string;
}

export interface TableOptions {
  /** `required` takes the first full row as the header even if it looks like data. */
  header?: 'required';
  /** Takes every line as one cell. */
  oneColumn?: boolean;
  /** Words that are data and not labels, such as `true`. Numbers always are. */
  isValue?(cell: string): boolean;
}

/** Lines end in `\n` from here on, whatever saved the file. */
export function normalizeLines(text: string): string {
  const plain = text.replace(/^\uFEFF/, '');
  // Looking for one character is many times faster than matching.
  if (!plain.includes('\r')) return plain;
  // In pieces, since replacing keeps some 30 bytes for every match until it is done.
  const pieces = [];
  for (let start = 0, end; start < plain.length; start = end) {
    end = start + REPLACED_AT_ONCE + Number(plain[start + REPLACED_AT_ONCE] === '\n');
    pieces.push(plain.slice(start, end).split(/\r\n?/).join('\n'));
  }
  return pieces.join('');
}

function textsOf(row: Cells, width = row.count): string[] {
  const cells = [];
  for (let index = 0; index < width; index++) cells.push(row.text(index));
  return cells;
}

function sample(text: string, separator: string): Row[] {
  const end = text.indexOf('\n', SAMPLE_CHARACTERS);
  const rows: Row[] = [];
  const piece = `${end < 0 ? text : text.slice(0, end)}\n`;
  const keep = (row: Cells): void => void rows.push({ cells: textsOf(row), line: row.line });
  // The cut may fall inside a quoted cell, whose lines are no rows.
  new Scanner(separator).scan(piece, keep, end >= 0);
  if (!rows.length) new Scanner(separator).scan(piece, keep);
  return rows;
}

/** The width that most rows have. The wider wins a tie, since titles are narrow. */
function usualWidth(rows: Row[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** Finds the first row of the table proper, and whether it is a header. */
function findStart(rows: Row[], width: number, options: TableOptions): { start: number; hasHeader: boolean } {
  const isData = (cell: string): boolean => looksNumeric(cell) || !!options.isValue?.(cell);
  const isWord = (cell: string): boolean => !isMissing(cell) && !isData(cell) && !looksSpoiled(cell);
  const isLabels = ({ cells }: Row): boolean => cells.some(isWord) && !cells.some(isData);
  const isTitle = ({ cells }: Row): boolean => cells.length < width && isWord(cells[0]);
  let start = 0;
  while (start < Math.min(MOST_TITLE_ROWS, rows.length - 1) && isTitle(rows[start])) start++;
  // Words below a full row of words are the header only if nothing in them could be a spoiled or missing value.
  const isSecondLabels = ({ cells }: Row): boolean =>
    cells.length >= width && cells.every((cell) => isWord(cell) && !/\s\d+$/.test(cell));
  const firstData = rows.findIndex(
    (row, index) => index >= start && !(index > start ? isSecondLabels(row) : isLabels(row)),
  );
  if (
    firstData > start &&
    firstData <= MOST_TITLE_ROWS &&
    rows.slice(firstData, firstData + 3).some(({ cells }) => cells.some(isData))
  ) {
    return { start: firstData - 1, hasHeader: true };
  }
  const below = rows.slice(start + 1, start + 100);
  const namesNumbers = (cell: string, column: number): boolean =>
    isWord(cell) && below.filter(({ cells }) => isData(cells[column] ?? '')).length * 2 > below.length;
  return { start, hasHeader: options.header === 'required' || rows[start].cells.some(namesNumbers) };
}

export function withoutTotal(text: string): string {
  return text.slice(0, text.length - (TOTAL.exec(text.slice(-LAST_ROW_CHARACTERS))?.[0].length ?? 0));
}

/** Finds out how a table is written from its first and last lines, which end in `\n`. `head` and `tail` may be the same text. */
export function layoutOf(head: string, tail: string, options: TableOptions = {}): Layout {
  checkText(head, 'This', '"CSV UTF-8"');
  const declared = /^"?sep=(.)"?\n/i.exec(head)?.[1];
  const total = TOTAL.exec(tail.slice(-LAST_ROW_CHARACTERS));
  const text = withoutTotal(head).slice(declared ? head.indexOf('\n') : 0);
  const splits = (candidate: string): boolean => usualWidth(sample(text, candidate)) > 1;
  const endsLines = (candidate: string): boolean => candidate !== SPACES && text.includes(`${candidate}\n`);
  const separator = options.oneColumn
    ? '\0'
    : (declared ?? SEPARATORS.find(splits) ?? SEPARATORS.find(endsLines) ?? '\0');
  const rows = sample(text, separator);
  if (!rows.length) throw new Refusal('The file has no data.');

  const { start, hasHeader } = findStart(rows, usualWidth(rows), options);
  const width = Math.max(usualWidth(rows), rows[start].cells.length);
  const firstLine = rows[start].line + Number(hasHeader);
  const mark = findDecimalMark(
    rows
      .slice(start)
      .flatMap(({ cells }) => cells)
      .slice(0, 20_000),
  );
  const { cells: first, line: startLine } = rows[start];
  return {
    header: hasHeader ? first.concat(Array(width - first.length).fill('')) : undefined,
    width,
    notes: [
      ...(start ? [`The text above line ${startLine} was taken as a title.`] : []),
      ...(total ? [`The last row, "${total[1]}", was left out.`] : []),
    ],
    plain: (cell, line) => plainNumber(cell, mark, line),
    number: (cell, line) => Number(plainNumber(cell, mark, line)),
    reader(visit) {
      const scanner = new Scanner(separator, mark, startLine);
      const take = (row: Cells): void => {
        const { count, line } = row;
        if (line < firstLine) return;
        if (count > width) throw new Refusal(`this row has ${count} cells, and the table has ${width}.`, { line });
        visit(row);
      };
      return (piece, more) => scanner.scan(piece.endsWith('\n') ? piece : `${piece}\n`, take, more);
    },
  };
}

export function openTable(original: string, options?: TableOptions): Table {
  const text = normalizeLines(original);
  const layout = layoutOf(text, text, options);
  const rows: Table['rows'] = (visit) =>
    void layout.reader((row) => visit(textsOf(row, layout.width), row.line))(withoutTotal(text), false);
  return { ...layout, rows };
}
