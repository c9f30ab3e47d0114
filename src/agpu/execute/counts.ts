import { type Branch, type Leave, type MemoryOperation, wordsOf, writesMemory } from '../ir';
import { BlockCounts } from '../runtime/state';
import type { BlockRuns } from '../watcher';
import type { Core } from './core';

const RUNTIME_COUNTS = ['transactions', 'idealTransactions', 'bankConflicts', 'divergentBranches', 'barriers'] as const;

/** Empties the runtime's counts of a kernel, into the machine's if they are `wanted`. Gives those of the blocks. */
export function collectCounts(core: Core, wanted: boolean): BlockRuns {
  const { kernel, heap, area, base, tally } = core;
  const [warps, lanes, runs] = [0, 1, 2].map(() => new Float64Array(kernel.blocks.length));
  for (const block of kernel.blocks) {
    const counts = BlockCounts.view(heap, base + area.countsOf(block));
    if (!counts.warps) continue;
    [warps[block.id], lanes[block.id], runs[block.id]] = [counts.warps, counts.lanes, counts.runs];
    counts.warps = counts.lanes = counts.runs = 0;
    for (const { line, steps } of wanted ? block.operations : []) {
      if (steps) (core.lines.get(line)?.counted ?? tally.line(line)).steps += steps * warps[block.id];
    }
  }
  for (const { counted, counts } of core.lines.values()) {
    if (wanted) counted.steps += counts.bankConflicts;
    for (const name of RUNTIME_COUNTS) {
      if (wanted) counted[name] += counts[name];
      counts[name] = 0;
    }
  }
  return { warps, lanes, runs };
}

/** Keeps a warp's access as its line's sample, unless another kernel has had a worse one there. */
export function sampleAccess(core: Core, access: MemoryOperation, lanes: number[], cost: number, ideal: number): void {
  const { region, line } = access;
  const { counted } = core.line(line);
  const space = region.space === 'storage' ? 'storage' : 'workgroup';
  const worst = counted[space];
  if (worst && (cost - ideal - (worst.cost - worst.ideal) || lanes.length - worst.lanes.length) <= 0) return;
  const { addresses } = core;
  counted[space] = {
    variable: region.name,
    writes: writesMemory(access),
    lanes,
    addresses: lanes.map((lane) => addresses[lane] >> 2),
    words: wordsOf(access),
    cost,
    ideal,
  };
}

/** Keeps the first warp whose lanes go different ways as its line's sample. */
export function sampleBranch(core: Core, branch: Branch | Leave, active: number[]): void {
  const { counted, counts } = core.line(branch.line);
  const wayOf = (lane: number): number => core.read(branch.kind === 'branch' ? branch.way : branch.condition, lane);
  const warpOf = (lane: number): number => Math.floor(lane / core.kernel.b);
  const parting = active.find(
    (lane, k) => k && warpOf(lane) === warpOf(active[k - 1]) && wayOf(lane) !== wayOf(active[k - 1]),
  )!;
  const lanes = active.filter((lane) => warpOf(lane) === warpOf(parting));
  counted.branch ??= { lanes, ways: lanes.map(wayOf) };
  counts.hasBranchSample = 1;
}
