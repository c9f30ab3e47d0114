import { type Operation, isMemoryOperation } from '../agpu/ir';
import { type Demand, NO_DEMAND } from './demand';
import type { GpuProfile } from './gpu-profile';
import type { AccessSample, BufferSample, DispatchSample } from './sample/counts';
import { LINE_BYTES } from './sample/request';

// A patch of the sample shows what neighbouring workgroups share. What distant ones share, and what one dispatch leaves
// for the next, follows from sizes: traffic beyond a buffer's span is a second use of the same lines.

/** A cache loses everything once the data that passes through it is this much larger. */
const OVERFLOW = 1.5;
/** A line that many cores read is kept more than once, so such data has only this share of the cache. */
const SHARED_ROOM = 0.5;
/** An atomic step serves at most this many bytes. */
const ATOMIC_BYTES = 16;
/** A lane's own array of up to so many words is kept in registers, and chosen from by comparisons. */
const MAX_SELECTED_WORDS = 4;

function clamp(share: number): number {
  return Math.min(1, Math.max(0, share));
}

function bytesOf(
  sample: DispatchSample,
  buffer: BufferSample,
  pick: (access: AccessSample, operation: Operation) => number,
): number {
  let sum = 0;
  for (const [operation, access] of sample.accesses) if (access.buffer === buffer) sum += pick(access, operation);
  return sum * sample.workgroups;
}

/** The bytes of storage that a run touches. */
export function workingSetOf(samples: DispatchSample[]): number {
  const largest = new Map<number, number>();
  for (const sample of samples) {
    for (const buffer of new Set(Array.from(sample.accesses.values(), (access) => access.buffer))) {
      if (!buffer) continue;
      const bytes = Math.min(
        buffer.span,
        bytesOf(sample, buffer, ({ memoryBytes }) => memoryBytes),
      );
      largest.set(buffer.id, Math.max(bytes, largest.get(buffer.id) ?? 0));
    }
  }
  return [...largest.values()].reduce((sum, bytes) => sum + bytes, 0);
}

/** The caches and the memory behind one sampled dispatch. */
export class Caches {
  /** Of the lines that a dispatch touches for the first time, the share that the cache no longer holds. */
  private readonly coldShare: number;

  constructor(
    private readonly sample: DispatchSample,
    private readonly gpu: GpuProfile,
    workingSet: number,
  ) {
    this.coldShare = clamp((workingSet / gpu.cacheBytes - 1) / (OVERFLOW - 1));
  }

  /** Of an access's `memoryBytes`, the share that memory does move. */
  private missShare(operation: Operation, buffer: BufferSample): number {
    const isStore = operation.kind === 'store';
    const total = bytesOf(this.sample, buffer, ({ memoryBytes }, other) =>
      (other.kind === 'store') === isStore ? memoryBytes : 0,
    );
    const first = Math.min(1, (buffer.span * (operation.kind === 'atomic' ? 2 : 1)) / total);
    const room = this.gpu.cacheBytes * (operation.kind === 'load' ? SHARED_ROOM : 1);
    return first * this.coldShare + (1 - first) * clamp(1 - room / buffer.localSpan);
  }

  /** Of the loads that a workgroup's own history would send to the shared cache, the share that earlier ones leave. */
  private nearMissShare(buffer: BufferSample): number {
    const { cores, nearBytes } = this.gpu;
    const total = bytesOf(this.sample, buffer, ({ cacheBytes }) => cacheBytes);
    return clamp(Math.max(1 - (nearBytes / buffer.span) ** 2, (cores * buffer.span) / total));
  }

  private cacheTime(bytes: number, lines: number, writes: boolean): number {
    const { cacheRate, cacheScatterRate, cacheWriteRate } = this.gpu;
    return Math.max(bytes / cacheRate, lines / cacheScatterRate) * (writes ? cacheRate / cacheWriteRate : 1);
  }

  private ownDemand(operation: Operation & { array: unknown[] }, { requests, turns }: AccessSample): Demand {
    const { gpu } = this;
    const { length } = operation.array;
    if (length <= MAX_SELECTED_WORDS)
      return { ...NO_DEMAND, issue: (2 * length * requests * gpu.warp) / gpu.floatRate };
    const lines = turns * Math.max(operation.inputs.length, operation.outs.length);
    const bytes = Math.max(lines * gpu.sectorBytes, (lines / turns) * requests * 4 * gpu.warp);
    const held = 4 * length * Math.min(gpu.lanesInFlight, this.sample.workgroups * this.sample.kernel.lanes);
    const onward = operation.kind === 'scatter' ? 1 : clamp(1 - (gpu.nearBytes * gpu.cores) / held);
    return {
      ...NO_DEMAND,
      near: (lines * LINE_BYTES) / gpu.nearRate,
      cache: onward * this.cacheTime(bytes, lines, operation.kind === 'scatter'),
      memory: clamp(1 - gpu.cacheBytes / held) * Math.max(bytes / gpu.memoryRate, lines / gpu.memoryScatterRate),
    };
  }

  demandOf(operation: Operation, access: AccessSample): Demand {
    const { gpu } = this;
    const { buffer, turns, cacheBytes, cacheLines, memoryBytes } = access;
    if (!turns) return NO_DEMAND;
    if (operation.kind === 'gather' || operation.kind === 'scatter') return this.ownDemand(operation, access);
    if (!buffer) return { ...NO_DEMAND, workgroup: (turns * LINE_BYTES) / gpu.workgroupRate };
    const onward = operation.kind === 'load' ? this.nearMissShare(buffer) : 1;
    const steps = access.atomicSteps && Math.max(access.atomicSteps, access.wantedBytes / ATOMIC_BYTES);
    return {
      ...NO_DEMAND,
      near: (turns * LINE_BYTES) / gpu.nearRate,
      cache: steps ? 0 : onward * this.cacheTime(cacheBytes, cacheLines, operation.kind === 'store'),
      memory: memoryBytes && (memoryBytes * this.missShare(operation, buffer)) / gpu.memoryRate,
      atomics: steps / gpu.atomicRate,
      queue: access.queuedSteps / gpu.atomicPlaceRate,
    };
  }

  /** The demand of an access to storage whose lanes wanted neighbouring words. */
  coalescedDemandOf(operation: Operation, access: AccessSample): Demand {
    const cacheBytes = Math.min(access.cacheBytes, access.wantedBytes);
    const ideal = { ...access, turns: access.idealTurns, cacheBytes, cacheLines: cacheBytes / LINE_BYTES };
    return { ...this.demandOf(operation, ideal), memory: (access.usedBytes * this.coldShare) / this.gpu.memoryRate };
  }

  /** How long a workgroup waits for what an access gives. */
  latencyOf(operation: Operation): number {
    const { nearLatency, cacheLatency, memoryLatency } = this.gpu;
    const access = this.sample.accesses.get(operation);
    if (!access || !operation.outs.length) return 0;
    const { buffer, runs, nearMisses, firstTouches } = access;
    if (!buffer || !isMemoryOperation(operation)) return nearLatency;
    const missed = operation.kind === 'load' ? (nearMisses / runs) * this.nearMissShare(buffer) : 1;
    const cold = firstTouches && (firstTouches / runs) * this.missShare(operation, buffer);
    return nearLatency + missed * (cacheLatency - nearLatency) + cold * (memoryLatency - cacheLatency);
  }
}
