import type { Scalar } from '../wgsl/layout';
import type { Place } from '../wgsl/source';
import { fromHalf } from '../wgsl/values/half';
import type { Invocation } from './report';

/** A trace holds this many steps of a workgroup at a time. */
export const TRACE_WINDOW = 2000;

/** Where a trace starts that has this step in it, and some before. */
export function windowAround(step: number): number {
  return step < TRACE_WINDOW ? 0 : step - TRACE_WINDOW / 2;
}

/** A named value in every lane. */
export interface ValueSnapshot {
  name: string;
  type: string;
  /** The types of its scalars. A long array is cut short. */
  scalars: Scalar[];
  cut: boolean;
  /** Lane by lane, the bits of those scalars. Only the active lanes' mean anything. */
  words: Int32Array;
}

/** A word of memory may hold two of f16. In a register, an f16 is the f32 of the same value. */
export type WordType = Scalar | 'halves';

export interface MemorySnapshot {
  name: string;
  /** For each word, its type, or nothing for padding. */
  scalars: (WordType | undefined)[];
  words: Int32Array;
}

/** The workgroup just before a statement. What has not changed is the same object as in the step before. */
export interface TraceStep {
  place: Place;
  within: string;
  lanes: number[];
  variables: ValueSnapshot[];
  memory: MemorySnapshot[];
}

/** A statement of one workgroup of a run, and a lane of interest there. */
export interface Moment extends Invocation {
  dispatch: number;
  step: number;
}

export interface WorkgroupTrace {
  /** The dispatches of the run, as far as they are listed. */
  dispatches: { entry: string; grid: [number, number, number] }[];
  dispatch: number;
  workgroup: [number, number, number];
  lanes: number;
  b: number;
  /** `steps` start at step `from` of the workgroup's `length`. */
  from: number;
  length: number;
  steps: TraceStep[];
  /** What the log points gave within those steps. */
  logs: { probe: number; step: number; lanes: number[]; value: ValueSnapshot }[];
  /** For each assertion that failed anywhere in the run, where it first did. */
  broken: { probe: number; moment: Moment }[];
  /** For each assertion, how many times an invocation came by it. */
  tested: Record<number, number>;
}

const bits = new DataView(new ArrayBuffer(4));

export function formatWord(word: number, scalar: WordType): string {
  if (scalar === 'halves') return [word, word >> 16].map((half) => Number(fromHalf(half).toPrecision(5))).join(', ');
  if (scalar === 'bool') return String(word !== 0);
  if (scalar === 'u32' || scalar === 'i32') return String(scalar === 'u32' ? word >>> 0 : word);
  bits.setInt32(0, word);
  return String(Number(bits.getFloat32(0).toPrecision(scalar === 'f16' ? 5 : 7)));
}

export function formatSnapshot({ scalars, words, cut }: ValueSnapshot, lane: number): string {
  const parts = scalars.map((scalar, k) => formatWord(words[lane * scalars.length + k], scalar));
  return parts.length === 1 && !cut ? parts[0] : `(${parts.join(', ')}${cut ? ', …' : ''})`;
}
