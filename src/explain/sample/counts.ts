import type { KernelIr, Operation } from '../../agpu/ir';
import type { BlockRuns } from '../../agpu/watcher';

export const NO_TRAFFIC = {
  /** How often a workgroup made the access, and of those times how often it missed the near cache, or every cache. */
  runs: 0,
  nearMisses: 0,
  firstTouches: 0,
  /** The instructions of warps, and what their lanes get or give. */
  requests: 0,
  bytes: 0,
  /** In the near cache or workgroup memory: as it is, and with the lanes side by side. */
  turns: 0,
  idealTurns: 0,
  /** The runs of a load from workgroup memory that could be joined with the run before into a load of four words. */
  joinable: 0,
  /** The sectors that requests touch, in bytes, and the distinct words of them that lanes want. */
  sectorBytes: 0,
  wantedBytes: 0,
  /** What goes on to the shared cache. */
  cacheBytes: 0,
  cacheLines: 0,
  /** What memory would move if no cache held anything at the start, and the part of it that is ever used. */
  memoryBytes: 0,
  usedBytes: 0,
  /** The steps that atomics on storage take, and those of them at the busiest place. */
  atomicSteps: 0,
  queuedSteps: 0,
};

/** What one load, store or atomic in the text does in an average workgroup. */
export type Traffic = typeof NO_TRAFFIC;

export interface AccessSample extends Traffic {
  /** The allocation, for an access to storage. */
  buffer?: BufferSample;
}

export interface BufferSample {
  id: number;
  /** From the first byte that the dispatch touches to the last, and the same for a few neighbouring workgroups. */
  span: number;
  localSpan: number;
}

/** Some workgroups of one dispatch, as the model ran them. It stands for several dispatches that are like it. */
export interface DispatchSample {
  kernel: KernelIr;
  /** The sampled dispatch's own. */
  workgroups: number;
  /** Of an average workgroup. */
  blocks: BlockRuns;
  /** The longest workgroup's span, over the average one's. */
  imbalance: number;
  accesses: Map<Operation, AccessSample>;
}
