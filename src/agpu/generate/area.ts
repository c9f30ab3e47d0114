import { importedGlobal } from '../../wasm/statements';
import { roundUp } from '../../wgsl/layout';
import {
  type Block,
  type KernelIr,
  type Loop,
  type Operation,
  type Region,
  type Register,
  type Statement,
  listsIn,
} from '../ir';
import { Binding, BlockCounts, LANE_SET_BYTES, LoopClock, Site, WAITING_BYTES } from '../runtime/state';
import type { Lifetimes } from './lifetimes';

/** Where a machine has put the kernel's area. */
export const BASE = importedGlobal('base', 'i32');
const QUAD_BYTES = 16;

function depthOf(list: Statement[]): number {
  return list.reduce((deepest, each) => Math.max(deepest, ...listsIn(each).map((inner) => 1 + depthOf(inner))), 0);
}

/** The memory that a kernel needs in a machine, and the offset of each thing in it. */
export class Area {
  bytes = 0;
  /** The statements and operations that are left to the runtime or the host. */
  readonly sites = new Map<Operation | Statement, number>();
  readonly loopClocks = new Map<Loop, number>();
  readonly bindings = new Map<Region, number>();
  readonly workgroupVariables = new Map<Region, number>();
  readonly workgroupMemory: { start: number; bytes: number };
  /** Two sets of lanes and one table of waiting lanes for each depth of nesting, and for warps that run apart. */
  readonly depths: number;
  private readonly sets: number;
  private readonly waiting: number;
  private readonly blockCounts: number;
  private readonly slots: Int32Array;

  constructor(
    kernel: KernelIr,
    private readonly lifetimes: Lifetimes,
    private readonly varying: Set<object>,
  ) {
    this.slots = new Int32Array(kernel.registers.length);
    this.placeRegisters(kernel);
    const start = this.bytes;
    for (const region of kernel.regions.filter(({ space }) => space === 'workgroup'))
      this.workgroupVariables.set(region, this.reserve(region.layout.size));
    this.workgroupMemory = { start, bytes: this.bytes - start };
    for (const region of kernel.regions) this.bindings.set(region, this.reserve(Binding.size));
    this.depths = depthOf(kernel.body) + 3;
    this.blockCounts = this.reserve(kernel.blocks.length * BlockCounts.size);
    this.waiting = this.reserve(this.depths * WAITING_BYTES);
    this.sets = this.reserve(2 * this.depths * LANE_SET_BYTES);
  }

  private reserve(bytes: number): number {
    const start = this.bytes;
    this.bytes += roundUp(bytes, QUAD_BYTES);
    return start;
  }

  /** A varying register takes over the place of one that is no longer in use. */
  private placeRegisters({ registers, lanes }: KernelIr): void {
    const { first, last, kept } = this.lifetimes;
    const passing: Register[] = [];
    for (const register of registers.filter((each) => this.isStored(each))) {
      if (this.varies(register) && !kept.has(register)) passing.push(register);
      else this.slots[register.id] = this.reserve(this.varies(register) ? 4 * lanes : QUAD_BYTES);
    }
    const ending = passing.toSorted((a, b) => last[b.id] - last[a.id]);
    const free: number[] = [];
    for (const { id } of passing.sort((a, b) => first[a.id] - first[b.id])) {
      while (last[ending.at(-1)!.id] < first[id]) free.push(this.slots[ending.pop()!.id]);
      this.slots[id] = free.pop() ?? this.reserve(4 * lanes);
    }
  }

  varies(register: Register): boolean {
    return this.varying.has(register);
  }

  isStored({ id }: Register): boolean {
    return this.lifetimes.isStored[id] === 1;
  }

  slotOf({ id }: Register): number {
    return this.slots[id];
  }

  countsOf({ id }: Block): number {
    return this.blockCounts + id * BlockCounts.size;
  }

  setsAt(depth: number): number {
    return this.sets + 2 * depth * LANE_SET_BYTES;
  }

  waitingAt(depth: number): number {
    return this.waiting + depth * WAITING_BYTES;
  }

  addSite(node: Operation | Statement): number {
    this.sites.set(node, this.reserve(Site.size));
    return this.sites.get(node)!;
  }

  addLoopClock(loop: Loop): number {
    this.loopClocks.set(loop, this.reserve(LoopClock.size));
    return this.loopClocks.get(loop)!;
  }
}
