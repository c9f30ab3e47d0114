import { WaitError } from '../errors';
import type { BufferUse } from '../footprint';
import type { Region, Triple } from '../ir';
import { Binding, MAX_QUADS, PARKED, WAITING_BYTES } from '../runtime/state';
import type { Watcher } from '../watcher';
import type { Core } from './core';
import { collectCounts } from './counts';
import { CutOff } from './cut-off';
import type { Executable, Executor } from './executor';

/** The clock has 31 bits, and starts again between two dispatches once it has come this far. */
const CLOCK_RESTART = 2 ** 30;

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
function prepare({ state, tables, tally, options }: Executor, core: Core): void {
  const { kernel, area, base } = core;
  tables.startDispatch();
  if (state.clock > CLOCK_RESTART) {
    tables.forgetTimes();
    state.clock = 0;
  }
  state.dispatch = ++tally.dispatch + 1;
  state.dispatchStart = state.clock + 1;
  state.dispatchStamp = state.stamp + 1;
  state.lanes = kernel.lanes;
  state.firstSet = base + area.setsAt(0);
  state.setsEnd = base + area.setsAt(area.depths);
  kernel.regions.forEach((region, index) => {
    const { memory, start } = core.bound.get(region)!;
    const binding = bindingOf(core, region);
    binding.data = memory.stretch.address;
    binding.start = start;
    binding.intercepted = +!!(options.watcher ?? options.observer?.follows(memory));
    if (region.writable && !options.watcher) binding.history = tables.table('history', index, memory);
    if (region.space !== 'storage') return;
    binding.blocks = tables.table('blocks', index, memory);
    binding.footprint = tally.footprint && tally.counting ? tables.table('footprint', index, memory) : 0;
    binding.wordsTouched = 0;
  });
  for (const input of kernel.inputs) {
    if (input.name === 'num_workgroups') core.fill(input.out, core.grid[input.axis]);
    if (input.name === 'arrayLength')
      core.fill(input.out, Math.floor((core.bound.get(input.region)!.bytes - input.base) / input.stride));
  }
}

function bufferUses(core: Core): BufferUse[] {
  const buffers = core.kernel.regions.filter(({ space }) => space === 'storage');
  return buffers.map((region) => ({
    bound: core.bound.get(region)!.bytes / 4,
    touched: bindingOf(core, region).wordsTouched,
  }));
}

function runWorkgroup({ core, runWorkgroup: run }: Executable, index: number): void {
  const [x, y] = core.grid;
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
  watcher.afterWorkgroup({ index, ...collectCounts(core, core.tally.counting), cutOff });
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
  const sample = sampling?.workgroups ?? sampleOf(grid, options);
  const groups = sample?.length ?? all;
  const multiprocessors = Array<number>(Math.max(1, Math.min(groups, Math.floor(shape.p / shape.b)))).fill(0);
  let span = 0;
  coverage.workgroupsDispatched += all;
  core.grid = grid;
  core.groupStarts = [];
  core.workgroupAt = (turn) => {
    const place = order === 'backward' ? groups - 1 - turn : turn;
    return sample?.[place] ?? place;
  };
  prepare(executor, core);
  for (let turn = 0; turn < groups; turn++) {
    const index = core.workgroupAt(turn);
    if (watcher) runWatched(executor, executable, index, watcher, sampling!.workLimit ?? Infinity);
    else if (sample) runSampled(executor, executable, index);
    else runWorkgroup(executable, index);
    span = Math.max(span, state.span);
    multiprocessors[turn % multiprocessors.length] += state.steps;
    coverage.workgroupsRun++;
    tally.checkBudget(state.work);
    if (state.work > pause.at) yield;
  }
  tally.dataMissing ||= groups < all;
  if (tally.counting) {
    tally.footprint?.endDispatch(bufferUses(core), groups, all);
    totals.span += span;
    totals.time += multiprocessors.reduce((a, b) => Math.max(a, b));
    totals.dispatches++;
    totals.workgroups += groups;
    const shared = [...core.area.workgroupVariables.keys()];
    totals.workgroupWords = Math.max(
      totals.workgroupWords,
      shared.reduce((sum, { layout }) => sum + layout.size / 4, 0),
    );
  }
  watcher?.afterDispatch?.();
}
