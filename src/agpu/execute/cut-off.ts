import { type Loop, listsIn, statementsIn } from '../ir';
import type { RunningLoop, WorkgroupRun } from '../watcher';
import type { Core } from './core';
import { gapsOf } from './endless-loops';

/** How far a gap may be from where a steady pace would have it, as a share of the way that it has closed. */
const PACE_TOLERANCE = 0.01;

/** A watched workgroup has passed its limit on work. */
export class CutOff extends Error {
  constructor(readonly progress: NonNullable<WorkgroupRun['cutOff']>) {
    super('cut off');
  }
}

/** One run of a loop, and the gaps between the sides of its comparisons at the start of some of its turns. */
interface LoopRun {
  start: number;
  turnsDone: number;
  first: number[];
  second?: number[];
  latest: number[];
}

function turnsOf({ turnsDone, first, second, latest }: LoopRun): number | undefined {
  const estimates = first.flatMap((gap, k) => {
    const [pace, closed] = [gap - (second?.[k] ?? gap), gap - latest[k]];
    return pace > 0 && Math.abs(closed - pace * turnsDone) <= PACE_TOLERANCE * closed ? [Math.ceil(gap / pace)] : [];
  });
  return estimates.length ? Math.max(turnsDone + 1, Math.min(...estimates)) : undefined;
}

/** Within the outermost counted loop, the loops inside say how much of its present turn is done. */
function shareOf([outer, ...inner]: RunningLoop[]): number | undefined {
  if (!outer?.turns) return outer && shareOf(inner);
  return (outer.turnsDone + (shareOf(inner) ?? 0)) / outer.turns;
}

/** Sees every turn of a watched kernel's loops, so that it can say how far they had got. */
export class LoopProgress {
  private readonly runs = new Map<Loop, LoopRun>();

  constructor(private readonly core: Core) {}

  /** `start` tells one run of the loop from another. */
  noteTurn(loop: Loop, start: number, lane: number): void {
    const latest = gapsOf(this.core, loop, lane);
    const run = this.runs.get(loop);
    if (run?.start !== start) this.runs.set(loop, { start, turnsDone: 0, first: latest, latest });
    else Object.assign(run, { turnsDone: run.turnsDone + 1, second: run.second ?? latest, latest });
  }

  cutOffIn(innermost: Loop): CutOff {
    const encloses = (loop: Loop): boolean =>
      loop === innermost || statementsIn(listsIn(loop).flat()).includes(innermost);
    const running = statementsIn(this.core.kernel.body)
      .filter((each) => each.kind === 'loop')
      .filter(encloses);
    const loops = running.map((loop) => {
      const run = this.runs.get(loop);
      return { loop, turnsDone: run?.turnsDone ?? 0, turns: run && turnsOf(run) };
    });
    return new CutOff({ loops, share: shareOf(loops) });
  }
}
