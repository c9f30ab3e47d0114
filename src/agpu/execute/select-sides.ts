import type { Core, Register } from './core';
import type { Op } from './lanes';

/** Something that went wrong for one lane, and that does no harm if `select` drops the value. */
export interface LaneFault {
  report(): void;
  dropped?(): void;
}

/** One of the two values of a `select`. Its faults wait until the choice is known. */
export class SelectSide {
  /** Whether anything in it can go wrong, and whether it writes anything, which no choice undoes. */
  fallible = false;
  writes = false;
  readonly faults: [lane: number, fault: LaneFault][] = [];

  constructor(readonly outer?: SelectSide) {}
}

export function raise(side: SelectSide | undefined, lane: number, fault: LaneFault): void {
  if (side && !side.writes) side.faults.push([lane, fault]);
  else fault.report();
}

/** Passes on the faults of the side that each lane chose. With a vector of choices, one component is enough. */
export function chooseSideOp(core: Core, sides: SelectSide[], choices: Register[]): Op {
  return () => {
    sides.forEach(({ faults, outer }, way) => {
      if (!faults.length) return;
      for (const [lane, fault] of faults.splice(0)) {
        if (choices.some(({ at, mask }) => core.i32[at + (lane & mask)] === way)) raise(outer, lane, fault);
        else fault.dropped?.();
      }
    });
  };
}
