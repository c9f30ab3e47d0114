import { formatCount } from '../format/units';
import type { Cells } from './cells';
import type { SampleRow } from './sample';
import type { Separator, TableParams } from './table-params';

const FIRST_ROWS = 4;
const LAST_ROWS = 2;
/** A row that ends this near the end of the text may be one of the last. */
const LAST_CHARACTERS = 400;
const MAX_LISTED_ROWS = 200;
const MAX_NOTED_LINES = 6;
const PREVIEW_COLUMNS = 30;
const MAX_OFFERED_COLUMNS = 2000;
const PREVIEW_CHARACTERS = 60;

/** Why a row is not data, as the preview labels it and as a note says it. */
const REASONS = {
  title: 'as a title',
  comment: 'as a comment',
  units: 'as a row of units',
  total: 'as a total',
  note: 'as a note under a total',
  'header again': 'for repeating the header',
  'no value': 'for having no value',
  'your choice': 'at your choice',
};

export type Reason = keyof typeof REASONS;

export interface PreviewRow {
  line: number;
  cells: string[];
  leftOut?: Reason;
}

/** How a table was read, as plain data for the page. It fills as the rows go by. */
export interface Reading {
  separator: Separator;
  /** None where no number has shown it. */
  decimal?: TableParams['decimal'];
  /** 0 for none. */
  headerLine: number;
  /** Each column's heading, or else its number. */
  names: string[];
  /** The columns whose cells are used. */
  used: number[];
  rowNames: boolean;
  /** The parameter that picks a column. `usual` is the word for leaving it out, where that does not pick one. */
  picker?: { param: string; label: string; options: string[]; chosen?: string; usual?: string };
  dataRows: number;
  /** The first rows, those left out, and any that the user kept or must look at. */
  rows: PreviewRow[];
  lastRows: PreviewRow[];
  /** The start of the file, to look at while a question keeps its rows from being read. */
  firstRows: PreviewRow[];
  leftOut: Partial<Record<Reason, { count: number; lines: number[] }>>;
}

function previewOf(row: Pick<Cells, 'line' | 'count' | 'text'>, leftOut?: Reason): PreviewRow {
  const cells = Array.from({ length: Math.min(row.count, PREVIEW_COLUMNS) }, (_, column) =>
    row.text(column).slice(0, PREVIEW_CHARACTERS),
  );
  // A cell that is kept as it was cut would keep its whole piece of the file in memory.
  return { line: row.line, cells: structuredClone(cells), leftOut };
}

/** The titles above the table and its first rows, from rows that have been sampled. */
export function firstRowsOf(titles: SampleRow[], data: SampleRow[]): PreviewRow[] {
  const preview = ({ line, cells }: SampleRow, leftOut?: Reason): PreviewRow =>
    previewOf({ line, count: cells.length, text: (column) => cells[column] }, leftOut);
  return [
    ...titles.slice(0, MAX_LISTED_ROWS).map((row) => preview(row, 'title')),
    ...data.slice(0, FIRST_ROWS).map((row) => preview(row)),
  ];
}

/** Puts a row into the preview, wherever it stands in the file. */
export function showRow({ rows }: Reading, row: Cells, leftOut?: Reason): void {
  if (rows.at(-1)?.line !== row.line) rows.push(previewOf(row, leftOut));
}

export function recordData(reading: Reading, row: Cells): void {
  if (reading.dataRows++ < FIRST_ROWS) showRow(reading, row);
  else if (row.charactersLeft < LAST_CHARACTERS) reading.lastRows.push(previewOf(row));
  if (reading.lastRows.length > LAST_ROWS) reading.lastRows.shift();
}

export function recordLeftOut(reading: Reading, row: Cells, reason: Reason): void {
  const group = (reading.leftOut[reason] ??= { count: 0, lines: [] });
  if (group.count < MAX_NOTED_LINES) group.lines.push(row.line);
  if (group.count++ < MAX_LISTED_ROWS) showRow(reading, row, reason);
}

/** What the page needs of a reading. A list on one line is a table of very many columns. */
export function cropped(reading: Reading | undefined): Reading | undefined {
  if (!reading) return undefined;
  const { names, used, picker } = reading;
  return {
    ...reading,
    names: names.slice(0, PREVIEW_COLUMNS),
    used: used.filter((column) => column < PREVIEW_COLUMNS),
    picker: picker && { ...picker, options: picker.options.slice(0, MAX_OFFERED_COLUMNS) },
  };
}

/** A sentence for each kind of row that was left out. */
export function notesOf({ leftOut }: Reading): string[] {
  return Object.entries(leftOut).map(([reason, { count, lines }]) => {
    const more = count > lines.length ? ` and ${formatCount(count - lines.length)} more` : '';
    return `Left out ${REASONS[reason as Reason]}: ${count > 1 ? 'lines' : 'line'} ${lines.join(', ')}${more}.`;
  });
}
