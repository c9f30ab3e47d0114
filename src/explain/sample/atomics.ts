import type { MemoryOperation } from '../../agpu/ir';
import type { GpuProfile } from '../gpu-profile';

const SECTOR_SHIFT = 5;
const BANKS = 32;

/** Compilers combine such operations of a warp into one, where all its lanes name the same word. */
function combines(operation: MemoryOperation): boolean {
  return operation.kind === 'atomic' && operation.name !== 'compareExchange' && operation.name !== 'store';
}

const sorted = new Int32Array(128);

/** A warp's active addresses, in order. */
function activeOf(operation: MemoryOperation, addresses: Int32Array, first: number, end: number): Int32Array {
  let count = 0;
  for (let lane = first; lane < end; lane++) if (addresses[lane] >= 0) sorted[count++] = addresses[lane];
  const active = sorted.subarray(0, count).sort();
  return active[0] === active.at(-1) && combines(operation) ? active.subarray(0, 1) : active;
}

/** The turns of a warp's atomic on workgroup memory. Lanes in one bank go one by one, even at the same word. */
export function workgroupAtomicTurns(
  operation: MemoryOperation,
  addresses: Int32Array,
  first: number,
  end: number,
): number {
  const banks = new Int32Array(BANKS);
  for (const address of activeOf(operation, addresses, first, end)) banks[(address >> 2) % BANKS]++;
  return Math.max(...banks);
}

/** Steps by the operation that made them. */
type Queue = Map<MemoryOperation, number>;

function lengthOf(queue: Queue | undefined): number {
  let sum = 0;
  for (const steps of queue?.values() ?? []) sum += steps;
  return sum;
}

/** Where the atomics on storage go. One step serves different words of a sector together, and each word once. */
export class AtomicQueues {
  /** By allocation and place, for the even and for the odd patches of the sample. */
  private readonly halves = [new Map<number, Queue>(), new Map<number, Queue>()];
  private patch = 0;

  constructor(private readonly gpu: GpuProfile) {}

  nextPatch(): void {
    this.patch++;
  }

  /** Gives the steps of one warp's atomic. */
  add(operation: MemoryOperation, buffer: number, addresses: Int32Array, first: number, end: number): number {
    const active = activeOf(operation, addresses, first, end);
    const places = this.halves[this.patch % 2];
    let [total, steps, alike] = [0, 0, 0];
    for (let at = 0; at < active.length; at++) {
      alike = at > 0 && active[at] === active[at - 1] ? alike + 1 : 1;
      steps = Math.max(steps, alike);
      if (at + 1 < active.length && active[at + 1] >> SECTOR_SHIFT === active[at] >> SECTOR_SHIFT) continue;
      const place = buffer * 2 ** 31 + Math.floor(active[at] / this.gpu.atomicPlaceBytes);
      const queue = places.get(place) ?? places.set(place, new Map()).get(place)!;
      queue.set(operation, (queue.get(operation) ?? 0) + steps);
      total += steps;
      steps = 0;
    }
    return total;
  }

  /**
   * The steps at the busiest place of the whole dispatch, of which the sample is one part in `scale`. A place that
   * distant workgroups share grows with the grid, and one that only neighbours use does not.
   */
  busiest(scale: number): Queue {
    const [even, odd] = this.halves;
    const [evenSteps, oddSteps] = this.halves.map((half) =>
      [...half.values()].reduce((sum, queue) => sum + lengthOf(queue), 0),
    );
    let [longest, busiest]: [number, Queue] = [0, new Map()];
    for (const place of new Set([...even.keys(), ...odd.keys()])) {
      const queues = [even.get(place), odd.get(place)];
      const [ours, theirs] = queues.map(lengthOf);
      const length = Math.max(
        ours + theirs,
        Math.min(ours / evenSteps, theirs / oddSteps) * (evenSteps + oddSteps) * scale || 0,
      );
      if (length <= longest) continue;
      [longest, busiest] = [length, new Map()];
      for (const [operation, steps] of queues.flatMap((queue) => [...(queue ?? [])]))
        busiest.set(operation, (busiest.get(operation) ?? 0) + (steps * length) / (ours + theirs));
    }
    return busiest;
  }
}
