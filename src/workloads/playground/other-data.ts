// Data on which the kernel and its reference run once more, because the user's own can hide a fault.
import { randomStream, toUnit } from '../common/random';
import { type BufferPlan, hasFloats, initialContents, slotOf } from './buffers';
import { type Problem, writes } from './problem';
import type { Contents } from './tab-runner';

/** A shorter buffer of floats is likely to hold settings, and is left as it is. */
const MIN_SCALARS = 64;
/** Integers may be indices, so they stay small. */
const MAX_INTEGER = 7;
const SPARSE_VALUES = 512;
/** A kernel mostly loses items at the ends, so sparse data always has this many at each. */
const EDGE_VALUES = 8;
const STREAM = 2 ** 31;

/** The least and the largest value with which a buffer starts. */
function rangeOf({ given, spec, scalars }: BufferPlan): [number, number] {
  if (spec.fill === 'iota') return [0, scalars - 1];
  if (spec.fill === 'random') return spec.range ?? [0, 1];
  if (!given?.length) return [0, 0];
  let [min, max] = [Infinity, -Infinity];
  for (let k = 0; k < given.length; k++) {
    min = Math.min(min, given[k]);
    max = Math.max(max, given[k]);
  }
  return [min, max];
}

function sizeOf(plan: BufferPlan): number {
  return Math.max(...rangeOf(plan).map(Math.abs));
}

export function startsAsZeros(plan: BufferPlan): boolean {
  return sizeOf(plan) === 0;
}

/** The buffers that the kernels only read, and that hold nothing but zeros. */
export function zeroInputs({ buffers, main, reference, schedule, referenceSchedule }: Problem): BufferPlan[] {
  const isWritten = (name: string): boolean =>
    writes(main, schedule, name) || (referenceSchedule !== undefined && writes(reference, referenceSchedule, name));
  return buffers.filter((plan) => !isWritten(plan.name) && startsAsZeros(plan));
}

function isSorted({ given }: BufferPlan): boolean {
  if (!given) return false;
  for (let k = 1; k < given.length; k++) if (given[k] < given[k - 1]) return false;
  return true;
}

/** The buffers whose floats may be replaced. A kernel may rely on the order of a list that the user gave sorted. */
export function floatInputs({ buffers }: Problem): BufferPlan[] {
  return buffers.filter(
    (plan) => hasFloats(plan) && plan.scalars >= MIN_SCALARS && !startsAsZeros(plan) && !isSorted(plan),
  );
}

/** Whether no float is so small beside the others, or so like its neighbours, that a tolerance would hide it. */
export function areBalanced(inputs: BufferPlan[]): boolean {
  return inputs.every((plan) => plan.spec.fill === 'random' && sizeOf(plan) === sizeOf(inputs[0]));
}

/** A power of two that is no larger than any of the buffers' largest values. */
function commonSize(inputs: BufferPlan[]): number {
  const sizes = inputs.map(sizeOf).filter(Boolean);
  return sizes.length ? 2 ** Math.floor(Math.log2(Math.min(...sizes))) : 1;
}

/** `sizesOf` gives the size of a buffer's k-th float from a random word. Its sign is one that the buffer has. Integers change only where all are 0. */
function replaced(
  problem: Problem,
  inputs: BufferPlan[],
  sizesOf: (plan: BufferPlan) => (word: number, k: number) => number,
): Contents {
  const lengths = problem.buffers.map(({ length }) => length).filter((length) => length > 1);
  const integerSpan = Math.min(MAX_INTEGER + 1, ...lengths);
  return new Map(
    inputs.map((plan, index) => {
      const bytes = initialContents(plan, problem.seed);
      const [floats, integers] = [new Float32Array(bytes.buffer), new Uint32Array(bytes.buffer)];
      const random = randomStream(problem.seed, STREAM + index);
      const [min, max] = rangeOf(plan);
      const sizeAt = sizesOf(plan);
      for (let k = 0; k < plan.scalars; k++) {
        const { word, scalar } = slotOf(plan, k);
        const drawn = random(k);
        const negative = min < 0 && (max <= 0 || drawn % 2 === 1);
        if (scalar === 'f32') floats[word] = (negative ? -1 : 1) * sizeAt(drawn, k);
        else if (!min && !max) integers[word] = plan.scalars > 1 ? drawn % integerSpan : 1;
      }
      return [plan.name, bytes];
    }),
  );
}

/** Random numbers of one size in all of `inputs`, as far as their ranges allow: a kernel need only be right within those. */
export function balancedData(problem: Problem, inputs: BufferPlan[]): Contents {
  const size = commonSize(inputs);
  return replaced(problem, inputs, (plan) => {
    const [min, max] = rangeOf(plan);
    const start = Math.max(0, min, -max);
    const width = Math.min(size, startsAsZeros(plan) ? Infinity : sizeOf(plan) - start);
    return (word) => start + width * toUnit(word);
  });
}

/** The `step` of `summableData`. */
export function summableStep(inputs: BufferPlan[]): number {
  return commonSize(inputs) / 4;
}

/** Floats of one step or two, whose sums and products f32 holds exactly. Sparse data is 0 but for a few hundred places. */
export function summableData(problem: Problem, inputs: BufferPlan[], density: 'sparse' | 'dense'): Contents {
  const step = summableStep(inputs);
  // The same places in every buffer, so that their products are not all 0.
  const place = randomStream(problem.seed, STREAM - 1);
  return replaced(problem, inputs, ({ scalars: count }) => (word, k) => {
    const atEdge = k < EDGE_VALUES || k >= count - EDGE_VALUES;
    const filled = density === 'dense' || atEdge || place(k) % count < SPARSE_VALUES;
    return filled ? step * (1 + (word >>> 31)) : 0;
  });
}
