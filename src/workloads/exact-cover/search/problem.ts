import { formatPlural } from '../../../format/units';
import { type Line, firstOf, linesOf } from '../../../input/lines';
import { parseQuantity } from '../../../input/quantity';
import { Refusal, quote } from '../../../input/refusal';
import type { InputFile, Statement } from '../../workload';
import { alphabetOf, maskOf, readList, readWords } from '../lists';
import { type Cover, type Find, MOST_OPTIONS } from './cover';
import { type Stated, checkItems, checkOptions, namesOf, readDlx } from './dlx';
import type { Params } from './params';
import { langford, pentominoes, queens, sudoku } from './puzzles';

/** What the problem is made from, which decides how a solution is drawn. */
export type Puzzle = Params['puzzle'] | 'dlx' | 'words' | 'masks';

export interface Problem extends Cover, Stated {
  puzzle: Puzzle;
  find: Find;
  seed: number;
  buffer?: number;
}

const ALL_BITS = 2 ** 32 - 1;

const bitsOf = (mask: number): number[] =>
  Array.from({ length: 32 }, (_, bit) => bit).filter((bit) => (mask >>> bit) & 1);

function fromMasks(entries: Iterable<Line>, characters?: string): Stated {
  const given = characters ? parseQuantity(characters) : ALL_BITS;
  if (given !== given >>> 0)
    throw new Refusal(`For a list of masks, the characters to cover are a 32-bit mask, not ${quote(characters!)}.`);
  const [masks, labels]: [number[], string[]] = [[], []];
  let skipped = 0;
  for (const entry of entries) {
    const mask = maskOf(entry);
    if (!mask || mask & ~given) skipped++;
    else {
      checkOptions(masks.push(mask), entry.line);
      labels.push(entry.text);
    }
  }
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

function fromWords(entries: Iterable<Line>, characters?: string): Stated {
  const given = characters ? alphabetOf(characters) : undefined;
  const { alphabet, texts, placesOf, notes } = readWords(entries, MOST_OPTIONS, given);
  checkItems(alphabet.length);
  const options = texts.map((text) => placesOf(text).sort((a, b) => a - b));
  return { items: alphabet, primary: alphabet.length, options, labels: texts, notes };
}

/** By its name, or else by its shape: a `|`, or lines of several names that the first line has named before. */
function isDlx({ name, text }: InputFile): boolean {
  if (/\.dlx$/i.test(name) || /(^|\s)\|/.test(text)) return true;
  const [items = [], ...options] = firstOf(linesOf(text), 50).map((row) => namesOf(row.text));
  const named = new Set(items);
  const known = options.filter((option) => option.every((item) => named.has(item)));
  return items.length > 1 && known.length > options.length / 2;
}

function fromFile(input: InputFile, characters?: string): Stated & { puzzle: Puzzle } {
  if (isDlx(input)) return { ...readDlx(input.text), puzzle: 'dlx' };
  const { kind, entries, empty, notes } = readList(input.text);
  if (empty) throw new Refusal('The file has no words and no masks.');
  const stated = (kind === 'masks' ? fromMasks : fromWords)(entries, characters?.trim());
  return { ...stated, puzzle: kind, notes: [...notes, ...stated.notes] };
}

function generate({ puzzle, n, board, grid }: Params): string {
  if (puzzle === 'pentominoes') return pentominoes(board);
  if (puzzle === 'sudoku') return sudoku(grid);
  return puzzle === 'queens' ? queens(n) : langford(n);
}

export function prepare({ params, seed, input }: Statement<Params>): Problem {
  const { find, unused, buffer, characters, puzzle } = params;
  const stated = input ? fromFile(input, characters) : { ...readDlx(generate(params)), puzzle };
  if (!stated.primary) throw new Refusal('There is nothing to cover.');
  return { ...stated, find, seed, buffer, unused: Math.min(unused, stated.primary) };
}

/** The primary items that no option holds, where they are more than may stay uncovered. */
export function hopelessItems({ items, primary, options, unused }: Cover): string[] {
  const held = new Uint8Array(items.length);
  for (const option of options) for (const item of option) held[item] = 1;
  const missing = items.filter((_, item) => item < primary && !held[item]);
  return missing.length > unused ? missing : [];
}
