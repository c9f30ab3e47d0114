import { nameLine } from '../../wgsl/source';
import type { CountedLine } from '../tally';
import { type Core, type Register, nameInvocation } from './core';
import { EndlessLoopWatch, type WatchedLoop } from './endless-loops';
import { type Lanes, type Op, runOps } from './lanes';

/** The work of a loop before it is first looked at: a few milliseconds. */
const FIRST_LOOK = 2 ** 20;

/** Counts the warps whose lanes go different ways. */
function countDivergence(core: Core, line: CountedLine, lanes: Lanes, way: Register): void {
  if (!core.tally.counting) return;
  const { ids, ends, warps } = lanes;
  const h = core.i32;
  for (let warp = 0, start = 0; warp < warps; start = ends[warp++]) {
    const first = h[way.at + ids[start]];
    let k = start + 1;
    while (k < ends[warp] && h[way.at + ids[k]] === first) k++;
    if (k === ends[warp]) continue;
    line.divergentBranches++;
    if (line.branch) continue;
    const active = lanes.list(start, ends[warp]);
    line.branch = { lanes: active, ways: active.map((lane) => h[way.at + lane]) };
  }
}

/** Runs `arms[way]` for each lane, one arm after another. Divergence is counted on `line`, where there is one. */
export function branchOp(core: Core, line: CountedLine | undefined, way: Register, arms: Op[][]): Op {
  let sets: Lanes[] | undefined;
  return (lanes) => {
    const h = core.i32;
    if (!way.mask) return runOps(arms[h[way.at]], lanes);
    const { ids, count } = lanes;
    const first = h[way.at + ids[0]];
    let same = 1;
    while (same < count && h[way.at + ids[same]] === first) same++;
    if (same === count) return runOps(arms[first], lanes);

    if (line) countDivergence(core, line, lanes, way);
    sets ??= arms.map(() => core.newLanes());
    for (const set of sets) set.clear();
    for (let k = 0; k < count; k++) {
      const arm = h[way.at + ids[k]];
      if (arms[arm].length) sets[arm].add(ids[k]);
    }
    const { jumps } = core;
    // The last arm goes first, so that an `if` runs before its `else`.
    for (let arm = arms.length - 1; arm >= 0; arm--) runOps(arms[arm], sets[arm]);
    if (core.jumps !== jumps) lanes.dropParked(core.parked);
  };
}

/** A `break`, `continue` or `return`: the active lanes wait at the end of `target`. */
export function jumpOp(core: Core, target: number): Op {
  return (lanes) => {
    for (let k = 0; k < lanes.count; k++) core.parked[lanes.ids[k]] = target;
    core.jumps++;
    lanes.clear();
  };
}

/** Runs `body`, and takes the lanes that jump to `target` along again after it. */
export function landingOp(core: Core, target: number, body: Op[]): Op {
  let inner: Lanes | undefined;
  return (lanes) => {
    const { jumps, parked } = core;
    runOps(body, (inner ??= core.newLanes()).copy(lanes));
    if (core.jumps === jumps) return;
    let waiting = 0;
    for (let k = 0; k < lanes.count; k++) {
      const lane = lanes.ids[k];
      if (parked[lane] === target) parked[lane] = 0;
      waiting |= parked[lane];
    }
    if (waiting) lanes.dropParked(parked);
  };
}

/** A loop's condition: the lanes for which it is not `stay` leave. They are not parked, since the loop ends with its landing. */
export function leaveOp(core: Core, line: CountedLine, condition: Register, stay: 0 | 1): Op {
  return (lanes) => {
    const h = core.i32;
    if (!condition.mask) {
      if (h[condition.at] !== stay) lanes.clear();
      return;
    }
    const { ids, count } = lanes;
    let staying = 0;
    while (staying < count && h[condition.at + ids[staying]] === stay) staying++;
    if (staying === count) return;
    countDivergence(core, line, lanes, condition);
    lanes.clear();
    for (let k = 0; k < count; k++) if (h[condition.at + ids[k]] === stay) lanes.add(ids[k]);
  };
}

export interface LoopParts extends WatchedLoop {
  /** Evaluates the condition, and lets lanes leave. */
  head: Op[];
  body: Op[];
}

/** Repeats until no lane is left. A loop that takes long is watched for signs that it never will. */
export function loopOp(core: Core, parts: LoopParts): Op {
  const { tally } = core;
  const { head, body } = parts;
  return (lanes) => {
    const start = tally.work;
    let nextLook = start + Math.min(FIRST_LOOK, parts.budget / 2);
    let watch: EndlessLoopWatch | undefined;
    for (runOps(head, lanes); lanes.count > 0; runOps(head, lanes)) {
      if (tally.work > nextLook) nextLook = (watch ??= new EndlessLoopWatch(core, parts, start)).look(lanes);
      runOps(body, lanes);
    }
  };
}

/** Runs operations without a barrier among them for one warp after another. */
export function warpByWarpOp(core: Core, ops: Op[]): Op {
  let warp: Lanes | undefined;
  return (lanes) => {
    if (lanes.warps === 1) return runOps(ops, lanes);
    warp ??= core.newLanes();
    const left: number[][] = [];
    for (let turn = 0; turn < lanes.warps; turn++) {
      const index = core.order === 'backward' ? lanes.warps - 1 - turn : turn;
      warp.clear();
      for (let k = index ? lanes.ends[index - 1] : 0; k < lanes.ends[index]; k++) warp.add(lanes.ids[k]);
      runOps(ops, warp);
      left[index] = warp.list();
    }
    lanes.clear();
    for (const ids of left) for (const lane of ids) lanes.add(lane);
  };
}

export function barrierOp(core: Core, line: CountedLine, memory: 'storage' | 'workgroup'): Op {
  const { tally } = core;
  return (lanes) => {
    if (lanes.count < core.size) {
      tally.hazard('divergent-barrier', line, undefined, () => {
        const gap = lanes.list().findIndex((lane, k) => lane !== k);
        const absent = core.invocation(gap < 0 ? lanes.count : gap);
        return {
          message: `Only ${lanes.count} of ${core.size} invocations reach the barrier at ${nameLine(line)}: ${nameInvocation(absent)} does not.`,
          invocations: [absent],
        };
      });
    }
    core.epochs[memory] = ++tally.clock;
    if (tally.counting) line.barriers++;
    core.join();
  };
}
