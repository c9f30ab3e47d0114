import { EndlessLoopError } from '../../gpu/loop-watch';
import type { Scalar } from '../../wgsl/layout';
import type { Line } from '../tally';
import { type Core, type Register, nameInvocation } from './core';
import { type Lanes, type Op, runOps } from './lanes';

/** A loop that is visibly nearing its bound may take this many budgets. */
const PATIENCE = 100;

/** Counts the warps whose lanes go different ways. */
function countDivergence(core: Core, line: Line, lanes: Lanes, way: Register): void {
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
export function branchOp(core: Core, line: Line | undefined, way: Register, arms: Op[][]): Op {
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
export function leaveOp(core: Core, line: Line, condition: Register, stay: 0 | 1): Op {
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

/** The two sides of a comparison. */
export interface Comparison {
  left: Register;
  right: Register;
  scalar: Scalar;
}

export interface LoopParts {
  line: Line;
  /** Evaluates the condition, and lets lanes leave. */
  head: Op[];
  comparison?: Comparison;
  body: Op[];
  budget: number;
}

function gapOf(core: Core, comparison: Comparison | undefined, lane: number): number {
  if (!comparison) return NaN;
  const { left, right, scalar } = comparison;
  const h = core.view(scalar);
  return Math.abs(h[left.at + (lane & left.mask)] - h[right.at + (lane & right.mask)]);
}

/**
 * Repeats until no lane is left. A loop is taken to be endless once it has spent its budget without touching new
 * storage, unless the two sides of its condition are closing at a pace that will end it.
 */
export function loopOp(core: Core, { line, head, comparison, body, budget }: LoopParts): Op {
  const { tally } = core;
  return (lanes) => {
    const start = tally.work;
    let checkedAt = start;
    let lastGap: number | undefined;
    for (runOps(head, lanes); lanes.count > 0; runOps(head, lanes)) {
      if (tally.work - Math.max(checkedAt, core.progressAt) > budget / 2) {
        const gap = gapOf(core, comparison, lanes.ids[0]);
        const spent = tally.work - Math.max(start, core.progressAt);
        if (lastGap !== undefined && spent > budget) {
          const remaining = (gap / (lastGap - gap)) * (tally.work - checkedAt);
          if (!(gap < lastGap && spent + remaining < PATIENCE * budget)) stopEndless(core, line, lanes);
        }
        tally.checkBudget();
        lastGap = gap;
        checkedAt = tally.work;
      }
      runOps(body, lanes);
    }
  };
}

function stopEndless(core: Core, line: Line, lanes: Lanes): never {
  const invocation = core.invocation(lanes.ids[0]);
  core.tally.hazard('endless-loop', line, undefined, () => ({
    message: `The loop at line ${line.line} does not end for ${nameInvocation(invocation)}.`,
    invocations: [invocation],
  }));
  throw new EndlessLoopError({ file: line.file, line: line.line });
}

export function barrierOp(core: Core, line: Line, memory: 'storage' | 'workgroup'): Op {
  const { tally } = core;
  return (lanes) => {
    if (lanes.count < core.size) {
      tally.hazard('divergent-barrier', line, undefined, () => {
        const gap = lanes.list().findIndex((lane, k) => lane !== k);
        const absent = core.invocation(gap < 0 ? lanes.count : gap);
        return {
          message: `Only ${lanes.count} of ${core.size} invocations reach the barrier at line ${line.line}: ${nameInvocation(absent)} does not.`,
          invocations: [absent],
        };
      });
    }
    core.epochs[memory] = ++tally.clock;
    if (tally.counting) line.barriers++;
    core.join();
  };
}
