import { formatCount, formatPlural } from '../format/units';
import { lineAt, linesOf } from './lines';
import { plainNumber } from './number';
import { Refusal, quote } from './refusal';
import { Entries, MAX_FILE_ROWS, type Matrix, shapeOf } from './matrix';

export const BANNER = /^[ \t"]*%+[ \t]*matrix[ \t]*market\b(.*)$/im;
export const COMPLEX = /^\(?[-+.\de ]*\d[ij]\)?$/i;
const MIRROR: Record<string, number> = { general: 0, symmetric: 1, hermitian: 1, 'skew-symmetric': -1, skew: -1 };
const KNOWN_WORDS = ['matrix', 'coordinate', 'array', 'real', 'double', 'integer', 'pattern', ...Object.keys(MIRROR)];

interface WordRow {
  words: string[];
  line: number;
}

/** The lines that are not comments. No line has four words, so further ones need not be split. */
export function* rowsOf(text: string): Generator<WordRow, undefined> {
  for (const { text: row, line } of linesOf(text))
    if (!'%#'.includes(row[0])) yield { words: row.split(/,?\s+/, 4), line };
}

/** Refuses what is no finite number, and what f64 would silently take for zero. */
export function valueOf(word: string, plain: string | undefined, line: number): number {
  if (plain === undefined) {
    const complex = COMPLEX.test(word) ? ' Only real matrices are supported, not complex ones.' : '';
    throw new Refusal(`${quote(word)} is not a number.${complex}`, { line });
  }
  const value = Number(plain);
  if (!Number.isFinite(value) || (value === 0 && /^[^e1-9]*[1-9]/i.test(plain)))
    throw new Refusal(`${quote(word)} lies outside the range of 64-bit floats.`, { line });
  return value;
}

function readValue(word: string, line: number): number {
  return valueOf(word, plainNumber(word.replace(/d(?=\d+$)/i, 'e'), undefined), line);
}

function readIndex(word: string, size: number, line: number): number {
  const index = Number(word);
  if (Number.isInteger(index) && index >= 1 && index <= size) return index - 1;
  throw new Refusal(`${quote(word)} is not an index from 1 to ${formatCount(size)}.`, { line });
}

function readBanner(banner: string): { mirror: number; pattern: boolean; array?: boolean } {
  const words =
    banner
      .slice(0, 1000)
      .toLowerCase()
      .match(/[^\s,;"]+/g) ?? ([] as string[]);
  if (words.includes('complex')) throw new Refusal('This matrix is complex. Only real matrices are supported.');
  const unknown = words.find((word) => !KNOWN_WORDS.includes(word));
  if (unknown) throw new Refusal(`The banner's word ${quote(unknown)} is none of ${KNOWN_WORDS.join(', ')}.`);
  return {
    mirror: MIRROR[words.find((word) => word in MIRROR) ?? 'general'],
    pattern: words.includes('pattern'),
    array: words.includes('array') || (words.includes('coordinate') ? false : undefined),
  };
}

/** Reads text whose lines end in `\n`. Without a banner it is taken as real and general. */
export function readMatrixMarket(text: string, { keepsZeros = false } = {}): Matrix {
  const banner = BANNER.exec(text);
  const { mirror, pattern, array: declared } = readBanner(banner?.[1] ?? '');
  const lines = rowsOf(text);
  const bannerLine = banner ? lineAt(text, banner.index) : 0;
  let head = lines.next().value;
  while (head && head.line <= bannerLine) head = lines.next().value;
  if (!head) throw new Refusal('The file has no data.');
  const array = declared ?? head.words.length === 2;
  if (head.words.length !== (array ? 2 : 3) || !head.words.every((word) => /^\d+$/.test(word))) {
    const wanted = array ? 'rows and columns' : 'rows, columns and entries';
    throw new Refusal(`expected the numbers of ${wanted}, and found ${quote(head.words.join(' '))}.`, head);
  }
  const [rows, width, stated] = head.words.map(Number);
  if (Math.min(rows, width) < 1 || Math.max(rows, width) > MAX_FILE_ROWS)
    throw new Refusal(`a matrix has 1 to ${formatCount(MAX_FILE_ROWS)} rows and columns.`, head);
  if (mirror && rows !== width)
    throw new Refusal(`a ${shapeOf({ rows, width })} matrix is not square, so it cannot be symmetric.`, head);

  const entries = new Entries(keepsZeros && !array);
  let [count, above, below] = [0, 0, 0];
  const add = (row: number, column: number, value: number, line: number): void => {
    count++;
    if (row < column) above++;
    if (row > column) below++;
    if (mirror && above && below)
      throw new Refusal('a symmetric file lists one triangle, and this lists both. Make its banner say general.', {
        line,
      });
    if (mirror < 0 && row === column && value)
      throw new Refusal('a skew-symmetric matrix has zeros on its diagonal.', { line });
    entries.add(row, column, value);
    if (mirror && row !== column) entries.add(column, row, mirror * value);
  };

  // An array runs down the columns, and with a symmetry starts each at the diagonal or just below.
  const topOf = (column: number): number => (mirror ? column + Number(mirror < 0) : 0);
  const expected = array ? (mirror ? (rows * (rows + mirror)) / 2 : rows * width) : stated;
  let [row, column] = [topOf(0), 0];
  let perLine = pattern ? 2 : 3;
  for (const { words, line } of lines) {
    if (array) {
      if (count === expected)
        throw new Refusal(`the array has more than its ${formatPlural(expected, 'value')}.`, { line });
      if (words.length > 1) throw new Refusal('an array has one value a line, column after column.', { line });
      add(row, column, readValue(words[0], line), line);
      if (++row === rows) row = topOf(++column);
      continue;
    }
    if (!banner && !count && words.length === 2) perLine = 2;
    if (words.length !== perLine)
      throw new Refusal(`expected ${perLine === 2 ? 'a row and a column' : 'a row, a column and a real value'}.`, {
        line,
      });
    const value = perLine === 2 ? 1 : readValue(words[2], line);
    add(readIndex(words[0], rows, line), readIndex(words[1], width, line), value, line);
  }

  const counted = `The file announces ${formatPlural(expected, 'entry', 'entries')} and has ${formatCount(count)}.`;
  if (count < expected) throw new Refusal(`${counted} It may be cut short. If it is whole, correct line ${head.line}.`);
  if (!banner && rows === width && !above !== !below)
    throw new Refusal(
      'With no banner, one triangle may stand for a symmetric or a triangular matrix. Begin the file with "%%MatrixMarket matrix coordinate real symmetric", or "general".',
    );
  return entries.compress(rows, width, [
    ...(banner ? [] : ['The file has no banner, and was read as a general Matrix Market matrix.']),
    ...(count > expected ? [`${counted} All were read.`] : []),
  ]);
}
