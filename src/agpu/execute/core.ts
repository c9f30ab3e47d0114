import type { Scalar } from '../../wgsl/layout';
import type { Invocation } from '../report';
import type { CountedLine, Tally } from '../tally';
import { Lanes } from './lanes';

/** What issuing an operation costs the executor, beside one unit of work for each lane. */
const ISSUE_WORK = 12;

/**
 * One word for each lane: lane `l` has its word at `at + (l & mask)` of the core's heap.
 * While all lanes agree the mask is 0, and the word is stored and computed only once.
 */
export class Register {
  mask = 0;

  constructor(
    readonly at: number,
    readonly kind: 'constant' | 'temporary' | 'variable',
  ) {}
}

export type Triple = [number, number, number];

/**
 * Another legal order than lockstep. Each warp runs alone from one barrier to the next, and its lanes take their turns
 * at an atomic from the last to the first. Warps and workgroups go first to last, or with `backward` last to first.
 */
export type Order = 'forward' | 'backward';

/** The state of the one workgroup of a kernel that is running. */
export class Core {
  /** The registers, seen as each type. A bool is 0 or 1. */
  i32 = new Int32Array(0);
  u32 = new Uint32Array(0);
  f32 = new Float32Array(0);
  readonly b: number;
  readonly shift: number;
  readonly everyLane: Lanes;
  /** Stands in for the active lanes where all of them would compute the same. */
  readonly oneLane: Lanes;
  /** For each lane, the construct at whose end it waits, or 0. */
  readonly parked: Int32Array;
  jumps = 0;
  /** The word at which each active lane's access starts, or -1 where it is out of bounds. */
  readonly addresses: Int32Array;

  grid: Triple = [1, 1, 1];
  /** The workgroups of this dispatch so far, and the clock at the start of each. */
  groups: number[] = [];
  groupStarts: number[] = [];
  /** The clock at the last barrier for each memory. */
  readonly epochs = { storage: 0, workgroup: 0 };
  /** The tally's work when the dispatch last touched a block of storage for the first time. */
  progressAt = 0;
  /** Each warp's steps since the last barrier, and the workgroup's steps and span before it. */
  readonly warpSteps: Float64Array;
  steps = 0;
  span = 0;

  constructor(
    readonly entry: string,
    readonly size: number,
    readonly tally: Tally,
    readonly order: Order | undefined,
  ) {
    this.b = tally.shape.b;
    this.shift = Math.log2(this.b);
    this.everyLane = this.newLanes();
    for (let lane = 0; lane < size; lane++) this.everyLane.add(lane);
    this.oneLane = this.newLanes();
    this.oneLane.add(0);
    this.parked = new Int32Array(size);
    this.addresses = new Int32Array(size);
    this.warpSteps = new Float64Array(this.everyLane.warps);
  }

  newLanes(): Lanes {
    return new Lanes(this.size, this.shift);
  }

  reserve(words: number): void {
    if (words <= this.i32.length) return;
    const heap = new Int32Array(Math.max(words, 2 * this.i32.length));
    heap.set(this.i32);
    this.i32 = heap;
    this.u32 = new Uint32Array(heap.buffer);
    this.f32 = new Float32Array(heap.buffer);
  }

  view(scalar: Scalar): Int32Array | Uint32Array | Float32Array {
    return scalar === 'f32' ? this.f32 : scalar === 'u32' ? this.u32 : this.i32;
  }

  /** Gives each lane its own copy of a register's word, so that some can change theirs. */
  spread(register: Register): void {
    if (register.mask) return;
    this.i32.fill(this.i32[register.at], register.at, register.at + this.size);
    register.mask = -1;
  }

  /** Every warp with an active lane issues `steps` operations. */
  issue(line: CountedLine, steps: number, { ids, ends, warps, count }: Lanes): void {
    this.tally.work += steps * (count + ISSUE_WORK);
    if (!this.tally.counting) return;
    line.steps += steps * warps;
    for (let warp = 0; warp < warps; warp++) this.warpSteps[ids[ends[warp] - 1] >> this.shift] += steps;
  }

  /** All warps wait for the slowest. */
  join(): void {
    let slowest = 0;
    for (let warp = 0; warp < this.warpSteps.length; warp++) {
      slowest = Math.max(slowest, this.warpSteps[warp]);
      this.steps += this.warpSteps[warp];
      this.warpSteps[warp] = 0;
    }
    this.span += slowest;
  }

  /** A lane of the running workgroup, or of the one that ran at an earlier time of this dispatch. */
  invocation(lane: number, time = Infinity): Invocation {
    const index = this.groups[this.groupStarts.findLastIndex((start) => start <= time)];
    const [x, y] = this.grid;
    return { workgroup: [index % x, Math.floor(index / x) % y, Math.floor(index / (x * y))], lane };
  }
}

export function nameInvocation({ workgroup: [x, y, z], lane }: Invocation): string {
  return `invocation ${lane} of workgroup ${z ? `(${x}, ${y}, ${z})` : y ? `(${x}, ${y})` : x}`;
}
