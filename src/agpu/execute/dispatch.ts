import type { Executable } from '../compile/entry';
import { WaitError } from '../errors';
import type { Triple } from './core';
import { runOps } from './lanes';

/** What starting a workgroup costs the executor, beside one unit for each lane. */
const GROUP_WORK = 200;

/** The indices of a sample's workgroups: the first ones and the last, and the one that is wanted. */
function sampleOf([x, y, z]: Triple, size: number, wanted?: Triple): number[] {
  const indices = new Set([...Array(size - 1).keys(), x * y * z - 1]);
  if (wanted && wanted[0] < x && wanted[1] < y && wanted[2] < z)
    indices.add(wanted[0] + x * (wanted[1] + y * wanted[2]));
  return [...indices].sort((a, b) => a - b);
}

/** Runs the workgroups of a dispatch, whose regions are bound, one after another. It yields after each. */
export function* runDispatch(
  { core, ops, regions }: Executable,
  grid: Triple,
  sampleSize: number,
  wanted?: Triple,
): Generator<void> {
  const { tally } = core;
  const { totals, shape } = tally;
  const shared = regions.filter(({ space }) => space === 'workgroup');
  const all = grid[0] * grid[1] * grid[2];
  const sample = sampleSize < all ? sampleOf(grid, sampleSize, wanted) : undefined;
  const groups = sample?.length ?? all;
  const multiprocessors = new Float64Array(Math.max(1, Math.min(groups, Math.floor(shape.p / shape.b))));
  const lanes = core.newLanes();
  let span = 0;
  tally.dispatch++;
  tally.coverage.workgroupsDispatched += all;
  core.grid = grid;
  core.groupStarts = [];
  core.groups = [];
  for (let group = 0; group < groups; group++) {
    core.groupStarts.push((core.epochs.storage = core.epochs.workgroup = ++tally.clock));
    const place = core.order === 'backward' ? groups - 1 - group : group;
    core.groups.push(sample?.[place] ?? place);
    if (sample && tally.counting) tally.footprint?.startWorkgroup();
    core.steps = core.span = 0;
    tally.work += GROUP_WORK + core.size;
    for (const { memory } of shared) memory.words.fill(0);
    try {
      runOps(ops, lanes.copy(core.everyLane));
    } catch (error) {
      // In a sample, a workgroup may wait for one that was left out. The others go on without it.
      if (!(error instanceof WaitError) || groups === all) throw error;
      core.parked.fill(0);
    }
    core.join();
    span = Math.max(span, core.span);
    multiprocessors[group % multiprocessors.length] += core.steps;
    tally.coverage.workgroupsRun++;
    yield;
  }
  tally.dataMissing ||= groups < all;
  if (!tally.counting) return;
  tally.footprint?.endDispatch(regions, groups, all);
  totals.span += span;
  totals.time += multiprocessors.reduce((a, b) => Math.max(a, b));
  totals.dispatches++;
  totals.workgroups += groups;
  totals.workgroupWords = Math.max(
    totals.workgroupWords,
    shared.reduce((sum, { length }) => sum + length, 0),
  );
}
