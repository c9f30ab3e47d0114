import { formatCount } from '../../../format/units';
import { type Check, type Evidence, type Mismatch, failed, passed, passedUnless } from '../../check';
import { randomStream } from '../../common/random';
import type { Job } from '../../workload';
import { decodeCells } from './cells';
import type { Solver, Step } from './solver';

const SAMPLES = 48;
const IN_ORDER_POINTS = 133;
const SHOWN = 5;

/** A recurrence written again for the CPU. */
export interface Reference<Value> {
  /** How many points the CPU solves in about a second. */
  reach: number;
  decode(parts: number[]): Value;
  /** Cell (i, j) from the cells inside it. Which cells it asks for may not depend on their values. */
  solve(i: number, j: number, cell: (p: number, q: number) => Value): Value;
  agree(expected: Value, actual: Value): boolean;
}

/** The table for the first `points` points, solved on the CPU. */
export async function solveOnCpu<Value>(
  job: Pick<Job<unknown>, 'breathe'>,
  reference: Reference<Value>,
  points: number,
): Promise<(i: number, j: number) => Value> {
  const rows = Array.from({ length: points }, (): Value[] => []);
  const cell = (i: number, j: number): Value => rows[i][j - i - 1];
  for (let j = 1; j < points; j++) {
    for (let i = j - 1; i >= 0; i--) rows[i].push(reference.solve(i, j, cell));
    await job.breathe();
  }
  return cell;
}

/** Compares the first `points` points, short intervals first, since a fault spreads to the longer ones. */
async function compareCorner<Value>(
  solver: Solver,
  points: number,
  expected: (i: number, j: number) => Value,
  { decode, agree }: Pick<Reference<Value>, 'decode' | 'agree'>,
): Promise<Mismatch[]> {
  const pairs: number[] = [];
  for (let span = 1; span < points; span++) for (let i = 0; i + span < points; i++) pairs.push(i, i + span);
  const cells = await solver.gather(pairs);
  const mismatches: Mismatch[] = [];
  for (let index = 0; 2 * index < pairs.length && mismatches.length < SHOWN; index++) {
    const [i, j, actual] = [pairs[2 * index], pairs[2 * index + 1], decode(cells(index))];
    if (!agree(expected(i, j), actual)) mismatches.push(mismatch(i, j, expected(i, j), actual));
  }
  return mismatches;
}

function mismatch(i: number, j: number, expected: unknown, actual: unknown): Mismatch {
  return { at: `cell (${i}, ${j})`, expected: String(expected), actual: String(actual) };
}

/** Derives some cells again from the GPU's own cells inside them: the whole row, parts of the solution, and any. */
async function compareSample<Value>(solver: Solver, reference: Reference<Value>, steps: Step[]): Promise<Mismatch[]> {
  const { points } = solver.last;
  const random = randomStream(points, 0);
  const mismatches: Mismatch[] = [];
  const longest = steps.toSorted((a, b) => b.j - b.i - (a.j - a.i));
  for (let sample = 0; sample < SAMPLES && mismatches.length < SHOWN; sample++) {
    const first = random(2 * sample) % points;
    const second = (first + 1 + (random(2 * sample + 1) % (points - 1))) % points;
    const any = { i: Math.min(first, second), j: Math.max(first, second) };
    const { i, j } = sample
      ? (sample % 2 && longest[Math.floor(steps.length ** (sample / SAMPLES))]) || any
      : { i: 0, j: points - 1 };
    const pairs = [i, j];
    const blank = reference.decode(Array(solver.type.parts).fill(0));
    reference.solve(i, j, (p, q) => (pairs.push(p, q), blank));
    const cells = await solver.gather(pairs);
    let asked = 0;
    const expected = reference.solve(i, j, () => reference.decode(cells(++asked)));
    const actual = reference.decode(cells(0));
    if (!reference.agree(expected, actual)) mismatches.push(mismatch(i, j, expected, actual));
    await solver.job.breathe();
  }
  return mismatches;
}

function verdict(evidence: Evidence, mismatches: Mismatch[]): Check {
  if (!mismatches.length) return passed(evidence);
  const [{ at, expected, actual }] = mismatches;
  return failed(evidence.method, `The table's ${at} is ${actual}, and should be ${expected}.`, mismatches);
}

/** `rescore` prices the traced solution afresh, and says what is wrong with it, if anything. */
export async function checkOnCpu<Value>(
  solver: Solver,
  reference: Reference<Value>,
  steps: Step[],
  rescore: () => Promise<string | undefined> | string | undefined,
): Promise<Check> {
  const { points } = solver.last;
  const corner = Math.min(points, reference.reach);
  const mismatches = await compareCorner(solver, corner, await solveOnCpu(solver.job, reference, corner), reference);
  if (corner < points && !mismatches.length) mismatches.push(...(await compareSample(solver, reference, steps)));
  const compared = (corner * (corner - 1)) / 2;
  const cells = formatCount(compared);
  const table =
    corner === points
      ? `all ${cells} cells solved on the CPU`
      : `${cells} cells solved on the CPU, a sample of ${SAMPLES} more derived from the cells inside them`;
  const method = `${table}, and the traced solution scored again`;
  const evidence: Evidence = { by: corner === points ? 'full' : 'sample', compared, method };
  return mismatches.length ? verdict(evidence, mismatches) : passedUnless(await rescore(), evidence);
}

/** Runs the recurrence as the user wrote it on one thread, for the first points. */
export async function checkInOrder(solver: Solver): Promise<Check> {
  const { job, type, last } = solver;
  const { machine } = job;
  const corner = Math.min(last.points, IN_ORDER_POINTS);
  const table = machine.allocate('table in order', corner * corner * type.bytes);
  machine.untimed(() => machine.dispatch(solver.inOrder!, { ...solver.bindingsOf(last), table, corner }, 1));
  const cells = decodeCells(type, await machine.read(table));
  machine.free(table);
  // Floats that `choose` adds up come out a little differently in another order.
  const tolerance = type.scalar === 'f32' ? 1e-5 : 0;
  const near = (a: number, b: number): boolean =>
    Object.is(a, b) || (Number.isFinite(a) && Math.abs(a - b) <= tolerance * Math.abs(a));
  const mismatches = await compareCorner(solver, corner, (i, j) => cells(i * corner + j), {
    decode: (parts) => parts,
    agree: (expected, actual) => expected.every((part, index) => near(part, actual[index])),
  });
  const extent = corner === last.points ? 'all' : 'the first';
  const method = `the edited recurrence in its own sequential order, on ${extent} ${corner} points`;
  return verdict({ by: 'own-code', compared: (corner * (corner - 1)) / 2, method }, mismatches);
}

/** An edited recurrence may mean to solve another problem, so it answers only to its own sequential order. */
export async function checkEither(solver: Solver, builtIn: () => Promise<Check>): Promise<Check> {
  if (!solver.inOrder) return builtIn();
  const check = await checkInOrder(solver);
  if (check.kind !== 'passed') return check;
  const relation = (await builtIn()).kind === 'passed' ? 'it also solves' : 'it no longer solves';
  return { ...check, method: `${check.method}; ${relation} the built-in problem` };
}
