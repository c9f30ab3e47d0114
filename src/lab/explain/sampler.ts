import type { KernelIr, MemoryOperation, Operation } from '../../agpu/ir';
import type { BlockRuns, Sampling, WatchedDispatch, WatchedMemory, Watcher, WorkgroupRun } from '../../agpu/watcher';
import { Uses } from '../../explain/compiler/uses';
import type { GpuProfile } from '../../explain/gpu-profile';
import type { Occupancy } from '../../explain/occupancy';
import type { DispatchSample } from '../../explain/sample/counts';
import { type Piece, TrafficCounter } from '../../explain/sample/traffic';
import { patchesOf, probesOf } from './patches';
import { HELD_BYTES } from './snapshots';

/** What one lane's address costs the traffic counter, in the model's units of work. */
const WORK_PER_ADDRESS = 12;
/** One workgroup may take this share of the budget. A longer one is cut off, and scaled up. */
const WORKGROUP_SHARE = 1 / 6;
/** Later workgroups can be far longer than the first. The sample then ends at so many times its budget. */
const MAX_OVERRUN = 2;
/** Probes are run if the budget allows so many workgroups. Their spans are alike if they are within this factor. */
const MIN_PROBED = 32;
const ALIKE = 1.25;
const MAX_IMBALANCE = 100;

export interface SamplerOptions {
  gpu: GpuProfile;
  occupancy: Occupancy;
  /** In the model's units of work, and how much of it the model has done. */
  budget: number;
  workDone(): number;
  /** Runs the first workgroups of the grid, and no others. */
  onlyFirst: boolean;
  /** The allocation that a memory of the model's stands for. */
  idOf(memory: WatchedMemory): number;
}

/** Where workgroups look at what those before them have published, the sample must leave none of those out. */
function readsOtherWorkgroups(operation: Operation): boolean {
  return operation.kind === 'atomic' && operation.name === 'load' && operation.region.space === 'storage';
}

/** Chooses the workgroups of one dispatch that the model runs, and counts what they do. */
export class DispatchSampler implements Watcher {
  /** The workgroups that were run. One that was cut off counts in part. */
  sampled = 0;
  /** A workgroup was cut off where it could not be told how far it had come. */
  isIncomplete = false;
  /** Nothing for an indirect dispatch that WebGPU skips. */
  result?: DispatchSample;
  private readonly traffic: TrafficCounter;
  private readonly pieces = new Map<MemoryOperation, Piece[]>();
  private kernel!: KernelIr;
  private uses!: Uses;
  private workgroups = 0;
  private readonly spans = { sum: 0, longest: 0, shortest: Infinity };
  /** How often the held data repeats in the largest buffer. Indices that come from it reach that many times less far. */
  private repeats = 1;
  private seesWholeGrid = true;

  constructor(private readonly options: SamplerOptions) {
    const { gpu, occupancy } = options;
    this.traffic = new TrafficCounter(gpu, Math.ceil(occupancy.inFlight / gpu.cores));
  }

  beforeDispatch({ kernel, grid, bound }: WatchedDispatch): Sampling {
    this.kernel = kernel;
    this.repeats = Math.max(1, ...Array.from(bound.values(), ({ bytes }) => bytes / HELD_BYTES));
    this.uses = new Uses(kernel);
    this.workgroups = grid[0] * grid[1] * grid[2];
    const share = Math.max(WORKGROUP_SHARE, 1 / this.workgroups);
    // The model's work counts lanes, and being watched costs as much with few as with many.
    const narrowness = Math.min(1, kernel.lanes / 256 + 1 / 8);
    return { workgroups: this.choose(grid), workLimit: (share * this.options.budget * narrowness) / 2 };
  }

  /** The first workgroup shows how many the budget allows. */
  private *choose(grid: WatchedDispatch['grid']): Generator<number> {
    const { budget, workDone, occupancy } = this.options;
    const start = workDone();
    const spent = (): number => workDone() - start + WORK_PER_ADDRESS * this.traffic.work;
    const done = new Set([0]);
    yield 0;
    if (this.options.onlyFirst || this.kernel.blocks.some(({ operations }) => operations.some(readsOtherWorkgroups))) {
      this.seesWholeGrid = false;
      const count = Math.ceil(Math.min(this.workgroups / this.repeats, budget / spent()));
      for (let index = 1; index < count && spent() < MAX_OVERRUN * budget; index++) {
        if (index === count >> 1) this.traffic.endPatch();
        yield index;
      }
      return this.traffic.endPatch();
    }
    const isWorthProbing = this.workgroups * spent() > budget && MIN_PROBED * spent() < budget;
    for (const index of isWorthProbing ? probesOf(grid) : []) {
      this.traffic.endPatch();
      done.add(index);
      yield index;
    }
    if (isWorthProbing) this.traffic.endPatch();
    const areAlike = isWorthProbing && this.spans.longest < ALIKE * this.spans.shortest;
    for (const [k, patch] of patchesOf(grid, (budget * done.size) / spent(), occupancy.fit, areAlike).entries()) {
      for (const index of patch) if (!done.has(index) && spent() < MAX_OVERRUN * budget) yield index;
      this.traffic.endPatch();
      if (k >= 2 && spent() > 1.2 * budget) return;
    }
  }

  /** Repeated data can be nonsense, as where it gives the bounds of a loop. One workgroup then runs absurdly long. */
  get isSpoilt(): boolean {
    return this.repeats > 1 && this.result !== undefined && this.result.imbalance > MAX_IMBALANCE;
  }

  beforeWorkgroup(): void {
    this.traffic.startWorkgroup();
  }

  beforeAccess(operation: MemoryOperation, memory: WatchedMemory, addresses: Int32Array): void {
    const pieces =
      this.pieces.get(operation) ?? this.pieces.set(operation, this.uses.piecesOf(operation)).get(operation)!;
    if (operation.region.space === 'storage')
      return this.traffic.countStorageAccess(operation, pieces, addresses, {
        id: this.options.idOf(memory),
        bytes: memory.bytes,
      });
    const isCombined = this.options.gpu.combinesIncrements && this.uses.isIncrement(operation);
    const isSerial = operation.kind === 'atomic' && operation.name !== 'load' && !isCombined;
    this.traffic.countWorkgroupAccess(operation, pieces, addresses, isSerial);
  }

  beforeOwnAccess(operation: Operation, indices: Int32Array): void {
    this.traffic.countOwnAccess(operation, indices);
  }

  afterWorkgroup({ cutOff, span }: WorkgroupRun): void {
    const share = cutOff?.share ?? 1;
    this.sampled += share;
    this.isIncomplete ||= cutOff !== undefined && cutOff.share === undefined;
    if (cutOff) this.seesWholeGrid = false;
    this.spans.sum += span;
    this.spans.shortest = Math.min(this.spans.shortest, span / share);
    this.spans.longest = Math.max(this.spans.longest, span / share);
  }

  afterDispatch(blocks: BlockRuns): void {
    const { kernel, workgroups, sampled, spans } = this;
    const [runs, warps, lanes] = [blocks.runs, blocks.warps, blocks.lanes].map((counts) =>
      counts.map((count) => count / sampled),
    );
    this.result = {
      kernel,
      workgroups,
      blocks: { runs, warps, lanes },
      imbalance: Math.max(1, (spans.longest * sampled) / spans.sum || 1),
      accesses: this.traffic.averages(sampled, workgroups, this.seesWholeGrid ? this.repeats : Infinity),
    };
  }
}
