import { formatPlural } from '../../../format/units';
import { type TextLine, firstOf, linesOf } from '../../../input/lines';
import { parseQuantity } from '../../../input/quantity';
import { Refusal, quote } from '../../../input/refusal';
import type { InputFile, Statement } from '../../workload';
import { type List, alphabetOf, maskOf, readList, readWords } from '../lists';
import { type Cover, type Find, MAX_OPTIONS } from './cover';
import { type StatedCover, OptionList, checkItems, namesOf, readDlx } from './input/dlx';
import { isBoard, langford, pentominoes, queens } from './input/puzzles';
import { looksLikeMatrix, looksLikeSets, readMatrix, readSets } from './input/sets';
import { clashesOf, digitsOf, gridOf, looksLikeSudoku, sudoku } from './input/sudoku';
import type { Params } from './params';

/** What the problem is made from, which decides how a solution is drawn. */
export type Puzzle = Params['puzzle'] | 'dlx' | 'words' | 'masks';

interface ReadCover extends StatedCover {
  puzzle: Puzzle;
  /** Of a sudoku. */
  grid?: string;
}

export interface Problem extends Cover, ReadCover {
  find: Find;
  seed: number;
  buffer?: number;
}

const ALL_BITS = 2 ** 32 - 1;

const bitsOf = (mask: number): number[] =>
  Array.from({ length: 32 }, (_, bit) => bit).filter((bit) => (mask >>> bit) & 1);

function fromMasks(entries: Iterable<TextLine>, characters?: string): StatedCover {
  const given = characters ? parseQuantity(characters) : ALL_BITS;
  if (given !== given >>> 0)
    throw new Refusal(`For a list of masks, the characters to cover are a 32-bit mask, not ${quote(characters!)}.`, {
      field: 'characters',
    });
  const list = new OptionList<number>();
  let skipped = 0;
  for (const entry of entries) {
    const mask = maskOf(entry);
    if (!mask || mask & ~given) skipped++;
    else list.add(mask, entry.text, entry.line);
  }
  const { options: masks, labels } = list;
  const bits = bitsOf(characters ? given : masks.reduce((all, mask) => all | mask, 0));
  return {
    items: bits.map((bit) => `bit ${bit}`),
    primary: bits.length,
    options: masks.map((mask) => [...bits.keys()].filter((item) => (mask >>> bits[item]) & 1)),
    labels,
    notes: skipped
      ? [`${formatPlural(skipped, 'mask')} skipped for being 0 or having a bit that is not to be covered.`]
      : [],
  };
}

function fromWords(entries: Iterable<TextLine>, characters?: string): StatedCover {
  const given = characters ? alphabetOf(characters) : undefined;
  const { alphabet, texts, placesOf, notes } = readWords(entries, MAX_OPTIONS, given);
  checkItems(alphabet.length);
  const options = texts.map((text) => placesOf(text).sort((a, b) => a - b));
  return { items: alphabet, primary: alphabet.length, options, labels: texts, notes };
}

/** It has a `|`, or lines of several names that the first line has named before. */
function isDlx(text: string): boolean {
  if (/(^|\s)\|/.test(text)) return true;
  const [items = [], ...options] = firstOf(linesOf(text), 50).map((row) => namesOf(row.text));
  const named = new Set(items);
  const known = options.filter((option) => option.every((item) => named.has(item)));
  // Where the first line is one set among others, the names that it lacks come again and again. A misspelt one does not.
  const unnamed = options.flat().filter((item) => !named.has(item));
  return items.length > 1 && known.length > options.length / 2 && new Set(unnamed).size === unnamed.length;
}

function formatOf(input: InputFile, puzzle: Params['puzzle']): Params['format'] {
  const { name, text } = input;
  if (/\.dlx$/i.test(name)) return 'dlx';
  if (looksLikeSudoku(text, puzzle === 'sudoku')) return 'sudoku';
  if (looksLikeMatrix(text)) return 'matrix';
  if (isDlx(text)) return 'dlx';
  return looksLikeSets(text) ? 'sets' : undefined;
}

function fromSudoku(grid: string): ReadCover {
  const clashes = clashesOf(digitsOf(grid));
  const where = clashes.slice(0, 4).map((cell) => `row ${Math.floor(cell / 9) + 1}, column ${(cell % 9) + 1}`);
  const notes = clashes.length
    ? [`Clues clash, so there is no solution: ${where.join('; ')}${clashes.length > 4 ? '…' : '.'}`]
    : [];
  return { ...readDlx(sudoku(grid)), puzzle: 'sudoku', grid, notes };
}

function fromList(text: string, { header, characters }: Params, given?: List['kind']): ReadCover {
  const { kind, entries, empty, notes } = readList(text, header, given);
  if (empty) throw new Refusal('The file has no words and no masks.');
  const stated = (kind === 'masks' ? fromMasks : fromWords)(entries, characters?.trim());
  return { ...stated, puzzle: kind, notes: [...notes, ...stated.notes] };
}

function fromFile(input: InputFile, statement: Statement<Params>): ReadCover {
  const { params } = statement;
  const { text } = input;
  const format = params.format ?? formatOf(input, params.puzzle);
  try {
    if (format === 'sudoku') return fromSudoku(gridOf(text));
    if (format === 'dlx') return { ...readDlx(text), puzzle: 'dlx' };
    if (format === 'sets') return { ...readSets(text), puzzle: 'dlx' };
    if (format === 'matrix') return { ...readMatrix(text, statement), puzzle: 'dlx' };
    return fromList(text, params, format);
  } catch (error) {
    // The guess at the format may be what is wrong.
    if (error instanceof Refusal && !error.details.choices) error.details.field ??= 'format';
    throw error;
  }
}

function generate({ params: { puzzle, n, board, grid }, onPreview }: Statement<Params>): ReadCover {
  if (puzzle === 'sudoku') return fromSudoku(grid);
  if (puzzle !== 'pentominoes') return { ...readDlx(puzzle === 'queens' ? queens(n) : langford(n)), puzzle };
  // While a board is edited, its cells are seldom a multiple of five.
  if (isBoard(board)) onPreview?.({ picture: { puzzle, refusedBoard: board } });
  return { ...readDlx(pentominoes(board)), puzzle };
}

export function prepare(statement: Statement<Params>): Problem {
  const { params, seed, input } = statement;
  const { find, unused, buffer } = params;
  const stated = input ? fromFile(input, statement) : generate(statement);
  if (!stated.primary) throw new Refusal('There is nothing to cover.');
  return { ...stated, find, seed, buffer, unused: Math.min(unused, stated.primary) };
}

/** The primary items that no option holds, where they are more than may stay uncovered. */
export function uncoverableItems({ items, primary, options, unused }: Cover): string[] {
  const held = new Uint8Array(items.length);
  for (const option of options) for (const item of option) held[item] = 1;
  const missing = items.filter((_, item) => item < primary && !held[item]);
  return missing.length > unused ? missing : [];
}
