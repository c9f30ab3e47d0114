// Data on which the kernel and its reference run once more, because the user's own can hide a fault.
import type { BufferPlan } from './buffer-plan';
import { hasFloats } from './buffers';
import { type Draw, contentsOf } from './data/contents';
import type { Values } from './data/values';
import type { Problem } from './problem';
import type { OtherContents } from './workspace';

/** A shorter buffer of floats is likely to hold settings, and is left as it is. */
const MIN_SCALARS = 64;
/** Integers may be indices, so they stay small. */
const MAX_INTEGER = 7;
const STREAM = 2 ** 31;
const SCANNED_AT_ONCE = 2 ** 16;

const ranges = new WeakMap<Values, [number, number]>();

function scanRange(values: Values): [number, number] {
  let [min, max] = [Infinity, -Infinity];
  for (let first = 0; first < values.length; first += SCANNED_AT_ONCE) {
    const part = values.slice(first, Math.min(SCANNED_AT_ONCE, values.length - first));
    for (let k = 0; k < part.length; k++) {
      if (!Number.isFinite(part[k])) continue;
      if (part[k] < min) min = part[k];
      if (part[k] > max) max = part[k];
    }
  }
  return min > max ? [0, 0] : [min, max];
}

/** The least and the largest value with which a buffer starts. */
function rangeOf({ given, spec, scalars, range }: BufferPlan): [number, number] {
  const fill = spec.file === undefined && spec.fill;
  if (fill === 'iota') return [0, scalars - 1];
  if (fill === 'random' || fill === 'pattern') return (fill === 'random' && range) || [0, 1];
  if (!given?.length) return [0, 0];
  if (!ranges.has(given)) ranges.set(given, scanRange(given));
  return ranges.get(given)!;
}

function sizeOf(plan: BufferPlan): number {
  return Math.max(...rangeOf(plan).map(Math.abs));
}

export function startsAsZeros(plan: BufferPlan): boolean {
  return sizeOf(plan) === 0 && !plan.first?.some(Boolean);
}

/** The buffers that the kernels only read, and that hold nothing but zeros. */
export function zeroInputs({ buffers, schedule, referenceSchedule }: Problem): BufferPlan[] {
  const isWritten = (name: string): boolean => schedule.written.has(name) || !!referenceSchedule?.written.has(name);
  return buffers.filter((plan) => !isWritten(plan.name) && startsAsZeros(plan));
}

function isSorted({ given }: BufferPlan): boolean {
  const list = given?.list;
  if (!list) return false;
  for (let k = 1; k < list.length; k++) if (list[k] < list[k - 1]) return false;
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
  return inputs.every((plan) => plan.spec.fill === 'random' && !plan.given && sizeOf(plan) === sizeOf(inputs[0]));
}

/** A power of two that is no larger than any of the buffers' largest values. */
function commonSize(inputs: BufferPlan[]): number {
  const sizes = inputs.map(sizeOf).filter(Boolean);
  return sizes.length ? 2 ** Math.floor(Math.log2(Math.min(...sizes))) : 1;
}

/** `floatsOf` gives the sizes of a buffer's floats. Their sign is one that the buffer has. Integers change only where all are 0. */
function replaced(
  { buffers, seed }: Problem,
  inputs: BufferPlan[],
  floatsOf: (plan: BufferPlan) => Pick<Draw, 'floats' | 'floatBits' | 'sparseStream'>,
): OtherContents {
  const lengths = buffers.map(({ length }) => length).filter((length) => length > 1);
  const small = { low: 0, span: Math.min(MAX_INTEGER + 1, ...lengths) };
  return new Map(
    inputs.map((plan, index) => {
      const [min, max] = rangeOf(plan);
      const draw: Draw = {
        ...floatsOf(plan),
        seed,
        stream: STREAM + index,
        negate: min < 0 ? (max <= 0 ? 'all' : 'odd') : undefined,
        integers: min || max ? undefined : plan.scalars > 1 ? small : { low: 1, span: 0 },
      };
      // A plain list is replaced in full.
      const { values, draws } = plan.plain ? { values: undefined, draws: [] } : contentsOf(plan, seed);
      return [plan.name, { values, draws: [...draws, draw], first: plan.first }];
    }),
  );
}

/** Random numbers of one size in all of `inputs`, as far as their ranges allow: a kernel need only be right within those. */
export function balancedData(problem: Problem, inputs: BufferPlan[]): OtherContents {
  const size = commonSize(inputs);
  return replaced(problem, inputs, (plan) => {
    const [min, max] = rangeOf(plan);
    const start = Math.max(0, min, -max);
    const width = Math.min(size, startsAsZeros(plan) ? Infinity : sizeOf(plan) - start);
    return { floats: { low: start, span: width }, floatBits: 24 };
  });
}

/** The `step` of `summableData`. */
export function summableStep(inputs: BufferPlan[]): number {
  return commonSize(inputs) / 4;
}

/** Floats of one step or two, whose sums and products f32 holds exactly. Sparse data is 0 but for a few hundred places. */
export function summableData(problem: Problem, inputs: BufferPlan[], density: 'sparse' | 'dense'): OtherContents {
  const step = summableStep(inputs);
  // The same places in every buffer, so that their products are not all 0.
  const sparseStream = density === 'sparse' ? STREAM - 1 : undefined;
  return replaced(problem, inputs, () => ({ floats: { low: step, span: 2 * step }, floatBits: 1, sparseStream }));
}
