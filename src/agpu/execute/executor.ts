import { BudgetError } from '../errors';
import type { Program, RunWorkgroup } from '../generate/program';
import { DEFINITIONS } from '../generate/simd-operations';
import { MATH_IMPORTS } from '../runtime/elementary';
import { host } from '../runtime/host';
import { runtimeModule } from '../runtime/module';
import { STATE_BYTES, State, type StateView } from '../runtime/state';
import type { Tally } from '../tally';
import { Core } from './core';
import { collectCounts } from './counts';
import { Heap } from './heap';
import { HostCalls, type HostOptions } from './host-calls';
import { writeLaneTables } from './lanes';
import { load } from './load';
import { Memory } from './memory';
import { Tables } from './tables';

/** Room after the bytes that are held of an allocation, for the rest of the widest value that starts within them. */
const OVERHANG_BYTES = 2 ** 19;

/**
 * Another legal order than lockstep. Each warp runs alone from one barrier to the next, and its lanes take their turns
 * at an atomic from the last to the first. Warps and workgroups go first to last, or with `backward` last to first.
 */
export type Order = 'forward' | 'backward';

/** Where only some workgroups run, buffers that pass `SAMPLE_BYTES` in all hold this much each: an odd number of pages. */
const SAMPLE_BYTES = 2 ** 31;
const SAMPLE_HELD_BYTES = 2 ** 26 + 2 ** 12;
/** Offsets are signed. */
const MAX_ALLOCATION_BYTES = 2 ** 31;

export interface ExecutorOptions extends HostOptions {
  order?: Order;
}

/** A kernel that is ready to run on one machine. */
export interface Executable {
  core: Core;
  calls: HostCalls;
  runWorkgroup: RunWorkgroup;
}

/** One machine's memory, with the runtime and the kernels that work in it. */
export class Executor {
  readonly heap = Heap.take(STATE_BYTES);
  readonly state: StateView = State.view(this.heap, 0);
  readonly tables: Tables;
  private readonly imports: WebAssembly.ModuleImports;
  isClosed = false;
  private allocated = 0;
  private running?: Executable;
  /** The kernels whose counts the tally has yet to hear of. */
  private readonly uncollected = new Set<Core>();

  constructor(
    readonly tally: Tally,
    readonly options: ExecutorOptions,
  ) {
    const { heap, state } = this;
    const { b } = tally.shape;
    this.tables = new Tables(heap, b);
    writeLaneTables(heap);
    Object.assign(state, { b, shift: Math.log2(b), watched: +!!options.watcher });
    Object.assign(state, { lanesReversed: +!!options.order, warpsReversed: +(options.order === 'backward') });
    const calls = (Object.keys(host) as (keyof typeof host)[]).map((name) => [
      name,
      (...args: [number, number, number, number, number, number]) => this.running!.calls[name](...args),
    ]);
    const env = { memory: heap.memory, ...MATH_IMPORTS, ...DEFINITIONS, ...Object.fromEntries(calls) };
    this.imports = { ...env, ...new WebAssembly.Instance(runtimeModule(), { env }).exports };
  }

  allocate(label: string, bytes: number, isSample: boolean): Memory {
    if (bytes > MAX_ALLOCATION_BYTES) throw new BudgetError();
    this.allocated += bytes;
    const isCrowded = isSample && this.allocated > SAMPLE_BYTES;
    const held = Math.min(bytes, this.options.watcher?.heldBytes ?? (isCrowded ? SAMPLE_HELD_BYTES : bytes));
    const stretch = this.heap.allocate(held < bytes ? held + OVERHANG_BYTES : bytes);
    return this.withRules(new Memory(this.heap, label, stretch, bytes, held));
  }

  /** Under CUDA's rules, a memory starts unwritten. */
  private withRules(memory: Memory): Memory {
    const { cuda, watcher } = this.options;
    if (cuda && !watcher && !cuda.zeroed.includes(memory.label)) memory.trackWrites();
    return memory;
  }

  load(program: Program): Executable {
    const core = new Core(program, this.heap, this.state, this.tally);
    load(core, !this.options.watcher);
    for (const memory of core.workgroupMemories) this.withRules(memory);
    const { exports } = new WebAssembly.Instance(program.module, { env: { ...this.imports, base: core.base } });
    const calls = new HostCalls(core, this.tables, this.options);
    return { core, calls, runWorkgroup: exports.runWorkgroup as RunWorkgroup };
  }

  /** Makes a kernel the running one. The runtime always counts, and what it counts while not `counting` is dropped. */
  switchTo(executable: Executable, counting: boolean): void {
    if (counting !== this.tally.counting) this.collectCounts();
    this.tally.counting = counting;
    this.state.counting = +counting;
    this.running = executable;
    this.uncollected.add(executable.core);
  }

  /** Adds up the warps' steps, as the end of a workgroup does. */
  join(): void {
    (this.imports.join as () => void)();
  }

  /** Ends its work, and gives up its memory. */
  close(): void {
    this.collectCounts();
    this.isClosed = true;
    this.heap.recycle();
  }

  /** Brings the tally up to date. */
  collectCounts(): void {
    for (const core of this.uncollected) collectCounts(core, this.tally.counting);
    this.uncollected.clear();
    if (this.running) this.uncollected.add(this.running.core);
  }
}
