import { formatCount, formatNumber, formatPlural } from '../../../../format/units';
import { quote } from '../../../../input/refusal';
import type { Column, ColumnSource } from './column';

const MAX_LEVELS = 24;
const MAX_FEATURES = 2000;
/** Medians, scales and the usual words of a column are taken from this many training rows. */
const SURVEYED_ROWS = 4096;
/** Words of Python and JavaScript, and the names that formulas and exports use. */
const RESERVED = new Set(
  `False None True and arguments as assert async await break case catch class const continue debugger def default del delete do
  elif else enum eval except export extends false finally for from function global if implements import in instanceof interface is
  lambda let new nonlocal not null or package pass private protected public raise return static super switch this throw true try
  typeof undefined var void while with yield Infinity NaN Math math cos exp log max min sin sqrt row number word scores`.split(
    /\s+/,
  ),
);

/** One input of a formula: a column of numbers, or 1 where a text column has a certain word and 0 elsewhere. */
export interface Feature {
  /** Its name in a formula, valid in Python and JavaScript. */
  symbol: string;
  column: string;
  /** None for the measurements of a law. */
  source?: ColumnSource;
  level?: string;
  /** Stands in for a missing number. */
  fill: number;
}

export interface Input extends Feature {
  /** The GPU sees the values divided by this, so that f32 holds them and constants near 1 suit them. */
  scale: number;
  /** No training value is negative. */
  positive: boolean;
  valueAt(row: number): number;
}

function symbolFor(name: string, taken: Set<string>): string {
  const plain = name
    .normalize('NFKC')
    .replace(/[^\p{L}0-9]+/gu, '_')
    .replace(/^_|_$/g, '')
    .slice(0, 60)
    .replace(/^(?=\d|$)/, 'x');
  const stem = RESERVED.has(plain) ? `${plain}_` : plain;
  let symbol = stem;
  for (let copy = 2; taken.has(symbol); copy++) symbol = `${stem}_${copy}`;
  taken.add(symbol);
  return symbol;
}

function list(items: string[]): string {
  return items.slice(0, 6).join(', ') + (items.length > 6 ? ` and ${formatCount(items.length - 6)} more` : '');
}

/** Values of an everyday size keep their units, in which sums of columns and angles make sense. */
function scaleOf(sorted: Float64Array): number {
  const size = Math.max(
    Math.abs(sorted[Math.floor(sorted.length * 0.01)]),
    Math.abs(sorted[Math.floor(sorted.length * 0.99)]),
  );
  const largest = Math.max(size, Math.abs(sorted[0]) / 1e6, Math.abs(sorted[sorted.length - 1]) / 1e6);
  return !largest || (largest > 0.1 && largest <= 400) ? 1 : 10 ** Math.floor(Math.log10(largest));
}

/** The words that are worth an input each, the most usual first. Of two that fill the column, one says it all. */
function usualLevels({ values, levels }: Column, surveyed: Uint32Array): number[] {
  const counts = levels!.map((_, level) => ({ level, count: 0 }));
  for (const row of surveyed) if (counts[values[row]]) counts[values[row]].count++;
  const usual = counts
    .filter(({ count }) => count > 1 && count < surveyed.length)
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_LEVELS);
  const covered = usual.reduce((sum, { count }) => sum + count, 0);
  if (counts.length > MAX_LEVELS && covered * 4 < surveyed.length) return [];
  return usual.slice(0, usual.length === 2 && covered === surveyed.length ? 1 : undefined).map(({ level }) => level);
}

/** The least and the most of some rows, and the missing cells of all. */
function rangeOf(values: Float64Array, rows: Uint32Array): { min: number; max: number; missing: number } {
  let min = Infinity;
  let max = -Infinity;
  let missing = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (value < min) min = value;
    if (value > max) max = value;
  }
  for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) missing++;
  return { min, max, missing };
}

/** Turns columns into inputs. Only the training rows decide anything. */
export function inputsOf(columns: Column[], training: Uint32Array): { inputs: Input[]; notes: string[] } {
  const surveyed = training.subarray(0, SURVEYED_ROWS);
  const inOrder = training.toSorted();
  const taken = new Set<string>();
  const inputs: Input[] = [];
  const [constant, unusable, coded, filled, notes]: string[][] = [[], [], [], [], []];
  for (const column of columns) {
    const { name, source, values, levels, strays } = column;
    if (levels) {
      const usual = usualLevels(column, surveyed).slice(0, Math.max(0, MAX_FEATURES - columns.length - inputs.length));
      (usual.length ? coded : levels.length === 1 ? constant : unusable).push(quote(name));
      for (const code of usual) {
        const [level, valueAt] = [levels[code], (row: number): number => Number(values[row] === code)];
        const symbol = symbolFor(`${name} ${level}`, taken);
        inputs.push({ symbol, column: name, source, level, fill: 0, scale: 1, positive: true, valueAt });
      }
      continue;
    }
    const { min, max, missing } = rangeOf(values, inOrder);
    if (min >= max) {
      constant.push(quote(name));
      continue;
    }
    const known: number[] = [];
    for (let i = 0; i < training.length && known.length < SURVEYED_ROWS; i++) {
      if (!Number.isNaN(values[training[i]])) known.push(values[training[i]]);
    }
    const sorted = Float64Array.from(known).sort();
    const fill = sorted[sorted.length >> 1];
    if (missing) filled.push(`${formatCount(missing)} in ${quote(name)} (${formatNumber(fill, 4)})`);
    if (strays) {
      notes.push(
        `${quote(name)} holds numbers, so its ${formatPlural(strays.count, 'other cell')}, such as ${quote(strays.cell)} on line ${strays.line}, count as missing.`,
      );
    }
    const valueAt = (row: number): number => (Number.isNaN(values[row]) ? fill : values[row]);
    [sorted[0], sorted[sorted.length - 1]] = [min, max];
    const symbol = symbolFor(name, taken);
    inputs.push({ symbol, column: name, source, fill, scale: scaleOf(sorted), positive: min >= 0, valueAt });
  }
  const remarks = {
    'Missing cells take the median of the training rows': filled,
    'Text columns became one input of 1 or 0 for each common word, all 0 where a cell is missing': coded,
    'Left out, because the words hardly repeat': unusable,
    'Left out, because the training rows do not vary': constant,
  };
  for (const [remark, names] of Object.entries(remarks)) if (names.length) notes.push(`${remark}: ${list(names)}.`);
  return { inputs, notes };
}
