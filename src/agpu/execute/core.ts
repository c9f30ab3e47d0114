import type { Triple } from '../../gpu/machine';
import type { Scalar } from '../../wgsl/layout';
import type { Place } from '../../wgsl/source';
import type { Area } from '../generate/area';
import type { Program } from '../generate/program';
import type { KernelIr, Operation, Region, Register, Statement } from '../ir';
import type { Invocation } from '../report';
import { ADDRESSES, LineCounts, type StateView } from '../runtime/state';
import type { CountedLine, Tally } from '../tally';
import type { Heap } from './heap';
import { lanesOf } from './lanes';
import type { Bound, Memory } from './memory';

/** A line of a kernel: what the machine has counted on it, and what the runtime has counted since. */
export interface KernelLine {
  counted: CountedLine;
  counts: ReturnType<typeof LineCounts.view>;
}

/** A kernel in a machine's memory, and the dispatch of it that is running. */
export class Core {
  readonly kernel: KernelIr;
  readonly area: Area;
  readonly base: number;
  /** By the ids of their sites. */
  readonly nodes: (Operation | Statement)[];
  readonly lines = new Map<Place, KernelLine>();
  readonly bound = new Map<Region, Bound>();
  readonly workgroupMemories: Memory[] = [];

  grid: Triple = [1, 1, 1];
  /** The index of the workgroup that has each turn in this dispatch, and the clock at the start of each so far. */
  workgroupAt = (turn: number): number => turn;
  groupStarts: number[] = [];

  constructor(
    readonly program: Program,
    readonly heap: Heap,
    readonly state: StateView,
    readonly tally: Tally,
  ) {
    this.kernel = program.kernel;
    this.area = program.area;
    this.nodes = [...this.area.sites.keys()];
    this.base = heap.allocate(this.area.bytes).address;
  }

  line(place: Place): KernelLine {
    let line = this.lines.get(place);
    if (!line) {
      const counts = LineCounts.view(this.heap, this.heap.allocate(LineCounts.size).address);
      this.lines.set(place, (line = { counted: this.tally.line(place), counts }));
    }
    return line;
  }

  lanes(set: number): number[] {
    return lanesOf(this.heap, set);
  }

  /** Where a register starts among the heap's words. */
  wordOf(register: Register): number {
    return (this.base + this.area.slotOf(register)) >>> 2;
  }

  read(register: Register, lane: number, scalar: Scalar = 'i32'): number {
    return this.heap.scalars[scalar][this.wordOf(register) + (this.area.varies(register) ? lane : 0)];
  }

  /** Gives a uniform register its value. */
  fill(register: Register, bits: number): void {
    const word = this.wordOf(register);
    for (let lane = 0; lane < 4; lane++) this.heap.i32[word + lane] = bits;
  }

  /** Each lane's address in the access that is under way. Only those of the active lanes mean anything. */
  get addresses(): Int32Array {
    return this.heap.i32.subarray(ADDRESSES / 4, ADDRESSES / 4 + this.kernel.lanes);
  }

  /** A lane of the running workgroup, or of the one that ran at an earlier time of this dispatch. */
  invocation(lane: number, time = Infinity): Invocation {
    const index = this.workgroupAt(this.groupStarts.findLastIndex((start) => start <= time));
    const [x, y] = this.grid;
    return { workgroup: [index % x, Math.floor(index / x) % y, Math.floor(index / (x * y))], lane };
  }
}

export function nameInvocation({ workgroup: [x, y, z], lane }: Invocation): string {
  return `invocation ${lane} of workgroup ${z ? `(${x}, ${y}, ${z})` : y ? `(${x}, ${y})` : x}`;
}
