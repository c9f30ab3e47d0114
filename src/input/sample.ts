import { type Cells, SPACES, Scanner } from './cells';

const SAMPLE_CHARACTERS = 2 ** 17;
const codesOf = (characters: string): Set<number> => new Set(Array.from(characters, (each) => each.charCodeAt(0)));
// Every row with a word in it is looked at, so the first character must settle most of them.
const COMMENT_INITIALS = codesOf('#/`');
const RULE_INITIALS = codesOf('-=+|:');

/** One of a table's first rows, from which its layout is found. */
export interface SampleRow {
  cells: string[];
  line: number;
}

export function textsOf(row: Cells, width = row.count): string[] {
  const cells = [];
  for (let index = 0; index < width; index++) cells.push(row.text(index));
  return cells;
}

/** A comment, a code fence, or Excel's line that names the separator. */
export function isComment(row: Cells, separator: string): boolean {
  if (row.line > 1 && !COMMENT_INITIALS.has(row.initial(0))) return false;
  const first = row.text(0);
  const namesColumn = first === '#' && row.count > 1 && separator !== SPACES;
  return !namesColumn && /^(#(\s|#|$)|\/\/|```|sep=.?$)/i.test(first);
}

/** A line that is drawn under a header, as in Markdown. */
export function isRule(row: Cells): boolean {
  const isLine = (cell: string): boolean => /^([-=+|]{3,}|:-+:?|-+:)$/.test(cell);
  return RULE_INITIALS.has(row.initial(0)) && Number.isNaN(row.numbers[0]) && textsOf(row).every(isLine);
}

/** Whether a row starts like `# 1001`, which may be an order's number and not a comment. */
export function isNumbered(row: Cells, separator: string): boolean {
  return row.count > 1 && separator !== SPACES && /^#\s*[A-Z-]{0,4}\d\S*$/.test(row.text(0));
}

/** The first rows of a text, and apart from them the comments. */
export function sampleRows(
  text: string,
  separator: string,
): { rows: SampleRow[]; comments: (SampleRow & { numbered: boolean })[] } {
  const end = text.indexOf('\n', SAMPLE_CHARACTERS);
  const sample: ReturnType<typeof sampleRows> = { rows: [], comments: [] };
  const piece = `${end < 0 ? text : text.slice(0, end)}\n`;
  const keep = (row: Cells): void => {
    const kept = { cells: textsOf(row), line: row.line };
    if (isComment(row, separator)) sample.comments.push({ ...kept, numbered: isNumbered(row, separator) });
    else if (!isRule(row)) sample.rows.push(kept);
  };
  // The cut may fall inside a quoted cell, whose lines are no rows.
  new Scanner(separator).scan(piece, keep, end >= 0);
  if (!sample.rows.length && !sample.comments.length) new Scanner(separator).scan(piece, keep);
  return sample;
}

/** The width that most rows have. The wider wins a tie, since titles are narrow. */
export function usualWidth(rows: SampleRow[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}
