import type { Triple } from '../gpu/machine';
import type { Place } from '../wgsl/source';

// What the invocations of a small run did, as plain JSON. Figures are drawn from it.

/** In an access's `addresses`: a lane that takes no part, and one whose index is out of bounds. */
export const INACTIVE = -1;
export const OUT_OF_BOUNDS = -2;

/** A buffer or a workgroup variable, as cells: the elements of its arrays, or else its words. */
export interface ActiveMemory {
  name: string;
  space: 'storage' | 'workgroup';
  /** The same wherever the same buffer is bound, under whatever name. */
  allocation: number;
  cells: number;
  cellWords: number;
  /** The word of its allocation at which the first cell lies. Segments are aligned within the allocation. */
  firstWord: number;
  /** The cells in a row, where it is known to have rows. */
  width?: number;
}

/** One load, store or atomic of a workgroup. */
export interface ActiveAccess extends Place {
  /** Its index in the dispatch's `memories`. */
  memory: number;
  kind: 'read' | 'write' | 'atomic';
  /** How many barriers the workgroup had passed. */
  phase: number;
  /** For each lane, the first word that it touches, counted from the memory's start. */
  addresses: number[];
  /** The words that a lane touches, counted from its address. */
  words: number[];
  /** For each lane, what it read or wrote. After an atomic, what the cell holds once all lanes have had their turn. Only in a small dispatch. */
  values?: string[];
}

/** A statement of a workgroup. */
export interface ActiveStep extends Place {
  /** A character for each lane: `1` if it is active, and otherwise `0`. */
  lanes: string;
  isBarrier?: true;
}

export interface ActiveWorkgroup {
  id: Triple;
  accesses: ActiveAccess[];
  steps: ActiveStep[];
  /** It went on for longer than was recorded. */
  isCut?: true;
}

export interface ActiveDispatch {
  /** Among the dispatches that are timed, from 0. */
  index: number;
  entry: string;
  /** What its language calls a workgroup. */
  groupNoun: 'workgroup' | 'block';
  grid: Triple;
  workgroupSize: Triple;
  memories: ActiveMemory[];
  /** The first ones, as many as there was room for. */
  workgroups: ActiveWorkgroup[];
}

export interface Activity {
  /** The width of a warp. */
  b: number;
  /** The first ones, as many as there was room for. */
  dispatches: ActiveDispatch[];
  /** Of the whole run. */
  dispatchCount: number;
  invocations: number;
  /** The memories on which the model found a race. */
  racing: string[];
  /** The text of the lines that are named, by file and then by line. */
  source: Record<string, Record<number, string>>;
}

export function lanesIn({ workgroupSize: [x, y, z] }: Pick<ActiveDispatch, 'workgroupSize'>): number {
  return x * y * z;
}
