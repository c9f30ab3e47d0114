// The ways in which a table is compared: with the CPU, with a plain order, and with a second table.
import { MAX_MISMATCHES, type Mismatch } from '../../check';
import { randomStream } from '../../common/random';
import type { Job } from '../../workload';
import type { CellType } from './cells';
import type { Solver, TracedInterval } from './solver';

export const SAMPLES = 48;
/** Two tables are compared in full up to this many cells. */
const MAX_PAIRED_CELLS = 2 ** 19;

/** A recurrence written again for the CPU. */
export interface CpuRecurrence<Value> {
  /** How many points the CPU solves in about a second. */
  reach: number;
  decode(parts: number[]): Value;
  /** Cell (i, j) from the cells inside it. Which cells it asks for may not depend on their values. */
  solve(i: number, j: number, cell: (p: number, q: number) => Value): Value;
  agree(expected: Value, actual: Value): boolean;
}

export type Agreement<Value> = Pick<CpuRecurrence<Value>, 'decode' | 'agree'>;

/** For cells whose meaning only the user knows. Floats that `choose` adds up come out a little differently in another order. */
export function partByPart({ scalar }: CellType): Agreement<number[]> {
  const tolerance = scalar === 'f32' ? 1e-5 : 0;
  const near = (a: number, b: number): boolean =>
    Object.is(a, b) || (Number.isFinite(a) && Math.abs(a - b) <= tolerance * Math.abs(a));
  return {
    decode: (parts) => parts,
    agree: (expected, actual) => expected.every((part, index) => near(part, actual[index])),
  };
}

export function cellCount(points: number): number {
  return (points * (points - 1)) / 2;
}

/** The table for the first `points` points, solved on the CPU. */
export async function solveOnCpu<Value>(
  job: Pick<Job<unknown>, 'yieldToEventLoop'>,
  reference: CpuRecurrence<Value>,
  points: number,
): Promise<(i: number, j: number) => Value> {
  const rows = Array.from({ length: points }, (): Value[] => []);
  const cell = (i: number, j: number): Value => rows[i][j - i - 1];
  for (let j = 1; j < points; j++) {
    for (let i = j - 1; i >= 0; i--) rows[i].push(reference.solve(i, j, cell));
    await job.yieldToEventLoop();
  }
  return cell;
}

function mismatch(i: number, j: number, expected: unknown, actual: unknown): Mismatch {
  return { at: `cell (${i}, ${j})`, expected: String(expected), actual: String(actual) };
}

/**
 * A flat list of i and j: every cell among the first `points` points, or about one in `every` of each diagonal.
 * Short intervals come first, since a fault spreads to the longer ones.
 */
function pairsOf(points: number, every = 1): number[] {
  const random = randomStream(points, 1);
  const pairs: number[] = [];
  for (let span = 1; span < points; span++) {
    const first = random(span) % Math.min(every, points - span);
    for (let i = first; i + span < points; i += every) pairs.push(i, i + span);
  }
  return pairs;
}

async function compareCells<Value>(
  solver: Solver,
  pairs: number[],
  expected: (i: number, j: number, index: number) => Value,
  { decode, agree }: Agreement<Value>,
): Promise<Mismatch[]> {
  const cells = await solver.gather(pairs);
  const mismatches: Mismatch[] = [];
  for (let index = 0; 2 * index < pairs.length && mismatches.length < MAX_MISMATCHES; index++) {
    const [i, j, actual] = [pairs[2 * index], pairs[2 * index + 1], decode(cells(index))];
    const wanted = expected(i, j, index);
    if (!agree(wanted, actual)) mismatches.push(mismatch(i, j, wanted, actual));
  }
  return mismatches;
}

/** Compares every cell among the first `points` points. */
export function compareCorner<Value>(
  solver: Solver,
  points: number,
  expected: (i: number, j: number) => Value,
  agreement: Agreement<Value>,
): Promise<Mismatch[]> {
  return compareCells(solver, pairsOf(points), expected, agreement);
}

/** Compares with the table that `other` has filled: all cells, or some of every diagonal and the whole row's. */
export async function compareTables<Value>(
  solver: Solver,
  other: Solver,
  agreement: Agreement<Value>,
): Promise<Mismatch[]> {
  const { points } = solver.last;
  const pairs = pairsOf(points, Math.ceil(cellCount(points) / MAX_PAIRED_CELLS));
  const cells = await other.gather(pairs);
  return compareCells(solver, pairs, (_i, _j, index) => agreement.decode(cells(index)), agreement);
}

/** Derives some cells again from the GPU's own cells inside them: the whole row, parts of the solution, and any. */
export async function compareSample<Value>(
  solver: Solver,
  reference: CpuRecurrence<Value>,
  steps: TracedInterval[],
): Promise<Mismatch[]> {
  const { points } = solver.last;
  const random = randomStream(points, 0);
  const mismatches: Mismatch[] = [];
  const longest = steps.toSorted((a, b) => b.j - b.i - (a.j - a.i));
  for (let sample = 0; sample < SAMPLES && mismatches.length < MAX_MISMATCHES; sample++) {
    const first = random(2 * sample) % points;
    const second = (first + 1 + (random(2 * sample + 1) % (points - 1))) % points;
    const any = { i: Math.min(first, second), j: Math.max(first, second) };
    const { i, j } = sample
      ? (sample % 2 && longest[Math.floor(steps.length ** (sample / SAMPLES))]) || any
      : { i: 0, j: points - 1 };
    const pairs = [i, j];
    const blank = reference.decode(Array(solver.type.parts).fill(0));
    // A dry run tells which cells this one needs.
    reference.solve(i, j, (p, q) => {
      pairs.push(p, q);
      return blank;
    });
    const cells = await solver.gather(pairs);
    let asked = 0;
    const expected = reference.solve(i, j, () => reference.decode(cells(++asked)));
    const actual = reference.decode(cells(0));
    if (!reference.agree(expected, actual)) mismatches.push(mismatch(i, j, expected, actual));
    await solver.job.yieldToEventLoop();
  }
  return mismatches;
}
