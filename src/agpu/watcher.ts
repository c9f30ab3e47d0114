import type { Triple } from '../gpu/machine';
import type { KernelIr, Loop, MemoryOperation, OperationOf, Region } from './ir';

/** An allocation, a uniform's value or a workgroup variable. An allocation is the same object in every dispatch. */
export interface WatchedMemory {
  readonly label: string;
  readonly bytes: number;
  /** A view that may be read and written. It lasts only until the watcher returns. */
  readonly words: Int32Array;
}

/** The `bytes` of a memory, from `start` on, that a region stands for in a dispatch. */
export interface BoundRegion {
  memory: WatchedMemory;
  start: number;
  bytes: number;
}

export interface WatchedDispatch {
  kernel: KernelIr;
  grid: Triple;
  bound: Map<Region, BoundRegion>;
  /** Whether it is on the clock, unlike set-up, pictures and checks. */
  timed: boolean;
}

export interface Sampling {
  /** The workgroups to run, each asked for when its turn has come. That at (x, y, z) has the index `x + grid[0] * (y + grid[1] * z)`. */
  workgroups: Iterable<number>;
  /** A workgroup that has done this much work is cut off at the next turn of a loop. */
  workLimit?: number;
}

/** A loop that was running when its workgroup was cut off. */
export interface RunningLoop {
  loop: Loop;
  turnsDone: number;
  /** How many it would have taken in all, where the two sides of its condition were closing at a steady pace. */
  turns?: number;
}

/** By the id of a block: how many times it ran, and with how many warps and active lanes in all. */
export interface BlockRuns {
  runs: Float64Array;
  warps: Float64Array;
  lanes: Float64Array;
}

export interface WorkgroupRun {
  index: number;
  /** The steps on its critical path. */
  span: number;
  /** The running loops, outermost first, and the share of the outermost counted one that was done. */
  cutOff?: { loops: RunningLoop[]; share?: number };
}

/** Follows a machine's work. Races and the order of atomics are then not tracked, and no hazard stops the run. */
export interface Watcher {
  /**
   * A larger allocation holds only this many bytes, a multiple of 256, and keeps its length. Once the watcher has seen
   * an access, its addresses wrap around to the bytes that are held. Copies and the host reach only those.
   */
  heldBytes?: number;
  /** Called when the dispatch's turn has come, so that memory holds what earlier commands left. */
  beforeDispatch(dispatch: WatchedDispatch): Sampling;
  beforeWorkgroup?(index: number): void;
  /**
   * For storage and workgroup memory. `addresses` has each lane's, in bytes from the start of `memory`, or -1 for a lane that is inactive or out of
   * bounds. The array is used again for the next access.
   */
  beforeAccess?(operation: MemoryOperation, memory: WatchedMemory, addresses: Int32Array): void;
  /** The same for a computed index into a lane's own array. The offsets count registers. */
  beforeOwnAccess?(operation: OperationOf<'gather' | 'scatter'>, offsets: Int32Array): void;
  afterWorkgroup(run: WorkgroupRun): void;
  afterDispatch?(blocks: BlockRuns): void;
}
