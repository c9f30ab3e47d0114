import type { Triple } from '../../gpu/machine';
import { WaitError } from '../errors';
import type { BufferUse } from '../footprint';
import type { Region } from '../ir';
import { Binding, MAX_QUADS, PARKED, WAITING_BYTES } from '../runtime/state';
import type { Watcher } from '../watcher';
import type { Core } from './core';
import { collectCounts } from './counts';
import { CutOff } from './cut-off';
import type { Executable, Executor } from './executor';

/** The clock has 31 bits, and starts again between two dispatches once it has come this far. */
const CLOCK_RESTART = 2 ** 30;

/** Even for a sample, a memory this small gets its contents at once, so that accesses to it run at full speed. */
const MAX_EAGER_BYTES = 2 ** 20;

/** A smaller buffer's history stays in the processor's cache anyway. */
const LARGE_BYTES = 2 ** 16;

/** What a dispatch costs the executor and the host program before any workgroup runs. */
export const DISPATCH_WORK = 20_000;

export interface DispatchOptions {
  /** Runs only this many workgroups of each dispatch: the first ones, and the last. */
  sampledWorkgroups?: number;
  /** A workgroup that a sample includes as well. */
  wantedWorkgroup?: Triple;
}

function sampleOf(
  [x, y, z]: Triple,
  { sampledWorkgroups: size, wantedWorkgroup: wanted }: DispatchOptions,
): number[] | undefined {
  if (size === undefined || size >= x * y * z) return undefined;
  const indices = new Set([...Array(size - 1).keys(), x * y * z - 1]);
  if (wanted && wanted[0] < x && wanted[1] < y && wanted[2] < z)
    indices.add(wanted[0] + x * (wanted[1] + y * wanted[2]));
  return [...indices].sort((a, b) => a - b);
}

function bindingOf({ heap, base, area }: Core, region: Region): ReturnType<typeof Binding.view> {
  return Binding.view(heap, base + area.bindings.get(region)!);
}

/** Tells the runtime of the dispatch, and of the memory that `core.bound` has for each region. */
function prepare({ state, tables, tally, options }: Executor, core: Core, isSample: boolean): void {
  const { kernel, area, base } = core;
  tables.startDispatch();
  if (state.clock > CLOCK_RESTART) {
    tables.forgetTimes();
    state.clock = 0;
  }
  state.work += DISPATCH_WORK;
  state.dispatch = ++tally.dispatch + 1;
  state.dispatchStart = state.clock + 1;
  state.dispatchStamp = state.stamp + 1;
  state.lanes = kernel.lanes;
  state.firstSet = base + area.setsAt(0);
  state.setsEnd = base + area.setsAt(area.depths);
  kernel.regions.forEach((region, index) => {
    const { memory, start, bytes } = core.bound.get(region)!;
    if (!isSample || region.space === 'uniform' || memory.held <= MAX_EAGER_BYTES) memory.need(start, bytes);
    const binding = bindingOf(core, region);
    binding.data = memory.stretch.address;
    binding.start = start;
    const isWatched = memory.held < memory.bytes || (options.watcher?.beforeAccess && region.space !== 'uniform');
    binding.intercepted = +!!(isWatched || options.observer?.follows(memory) || (isSample && memory.isLazy));
    // Workgroups that a sample has left out would have written more.
    binding.written =
      region.space === 'uniform' || (region.space === 'storage' && tally.dataMissing)
        ? 0
        : (memory.written?.address ?? 0);
    if (region.writable && !options.watcher) binding.history = tables.table('history', index, memory);
    if (region.space === 'workgroup') binding.stamps = tables.table('words', index, memory);
    if (region.space !== 'storage') return;
    binding.stamps = tables.table('blocks', index, memory);
    binding.footprint = tally.footprint && tally.counting ? tables.table('footprint', index, memory) : 0;
    binding.untouchedWords = bytes / 4;
    binding.isLarge = +(bytes >= LARGE_BYTES && !options.cuda);
  });
  for (const input of kernel.inputs) {
    if (input.name === 'num_workgroups') core.fill(input.out, core.grid[input.axis]);
    if (input.name === 'textureSize') core.fill(input.out, core.bound.get(input.region)!.texture![input.side]);
    if (input.name === 'arrayLength')
      core.fill(input.out, Math.floor((core.bound.get(input.region)!.bytes - input.base) / input.stride));
  }
}

function bufferUses(core: Core): BufferUse[] {
  const buffers = core.kernel.regions.filter(({ space }) => space === 'storage');
  return buffers.map((region) => ({
    bound: core.bound.get(region)!.bytes / 4,
    touched: core.bound.get(region)!.bytes / 4 - bindingOf(core, region).untouchedWords,
  }));
}

function runWorkgroup({ core, runWorkgroup: run }: Executable, index: number): void {
  const [x, y] = core.grid;
  for (const memory of core.workgroupMemories) memory.forgetWrites();
  core.groupStarts.push(core.state.clock + 1);
  run(index % x, Math.floor(index / x) % y, Math.floor(index / (x * y)), index);
}

/** Tidies up after a workgroup that did not reach its end. */
function abandonWorkgroup(executor: Executor, { heap, area, base, state }: Core): void {
  heap.bytesOf({ address: PARKED, bytes: MAX_QUADS }).fill(0);
  heap.bytesOf({ address: base + area.waitingAt(0), bytes: area.depths * WAITING_BYTES }).fill(0);
  state.parked = 0;
  executor.join();
}

function runWatched(executor: Executor, executable: Executable, index: number, watcher: Watcher, limit: number): void {
  const { core, calls } = executable;
  let cutOff: CutOff['progress'] | undefined;
  watcher.beforeWorkgroup?.(index);
  calls.workLimit = core.state.work + limit;
  try {
    runWorkgroup(executable, index);
  } catch (error) {
    if (!(error instanceof CutOff)) throw error;
    cutOff = error.progress;
    abandonWorkgroup(executor, core);
  }
  watcher.afterWorkgroup({ index, span: core.state.span, cutOff });
}

/** In a sample, a workgroup may wait for one that was left out. The others go on without it. */
function runSampled(executor: Executor, executable: Executable, index: number): void {
  const { core } = executable;
  if (core.tally.counting) core.tally.footprint?.startWorkgroup(bufferUses(core));
  try {
    runWorkgroup(executable, index);
  } catch (error) {
    if (!(error instanceof WaitError)) throw error;
    abandonWorkgroup(executor, core);
  }
}

/** Runs the workgroups of a dispatch one after another. It yields whenever the work has passed `pause.at`. */
export function* runDispatch(
  executor: Executor,
  executable: Executable,
  grid: Triple,
  options: DispatchOptions,
  pause: { at: number },
): Generator<void> {
  const { core } = executable;
  const { state, tally } = executor;
  const { totals, shape, coverage } = tally;
  const { watcher, order } = executor.options;
  const { kernel, bound } = core;
  const sampling = watcher?.beforeDispatch({ kernel, grid, bound, timed: tally.counting });
  const all = grid[0] * grid[1] * grid[2];
  const isBackward = order === 'backward';
  const chosen = sampleOf(grid, options);
  const sample = (sampling?.workgroups ?? (isBackward ? chosen?.reverse() : chosen))?.[Symbol.iterator]();
  const sampled: number[] = [];
  const multiprocessors: number[] = [];
  let [span, groups] = [0, 0];
  coverage.workgroupsDispatched += all;
  core.grid = grid;
  core.groupStarts = [];
  core.workgroupAt = (turn) => sampled[turn] ?? (isBackward ? all - 1 - turn : turn);
  prepare(executor, core, sample !== undefined);
  for (; sample || groups < all; groups++) {
    if (sample) {
      const { done, value: index } = sample.next();
      if (done) break;
      sampled.push(index);
      if (watcher) runWatched(executor, executable, index, watcher, sampling!.workLimit ?? Infinity);
      else runSampled(executor, executable, index);
    } else runWorkgroup(executable, core.workgroupAt(groups));
    span = Math.max(span, state.span);
    const multiprocessor = groups % Math.max(1, Math.floor(shape.p / shape.b));
    multiprocessors[multiprocessor] = (multiprocessors[multiprocessor] ?? 0) + state.steps;
    coverage.workgroupsRun++;
    tally.checkBudget(state.work);
    // A watcher's own time is not in the work.
    if (state.work > pause.at || watcher?.beforeAccess) yield;
  }
  tally.dataMissing ||= groups < all;
  if (tally.counting) {
    tally.footprint?.endDispatch(bufferUses(core), groups, all);
    totals.span += span;
    totals.time += multiprocessors.reduce((a, b) => Math.max(a, b), 0);
    totals.dispatches++;
    totals.workgroups += groups;
    const workgroupWords = core.workgroupMemories.reduce((sum, { bytes }) => sum + bytes / 4, 0);
    totals.workgroupWords = Math.max(totals.workgroupWords, workgroupWords);
  }
  watcher?.afterDispatch?.(collectCounts(core, tally.counting));
}
