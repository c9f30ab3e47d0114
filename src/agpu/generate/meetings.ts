import type { AtomicRole } from '../../wgsl/analysis/atomic-roles';
import {
  type KernelIr,
  type MemoryOperation,
  type Region,
  type Statement,
  isMemoryOperation,
  writesMemory,
} from '../ir';

// Two accesses to workgroup memory can race only if no barrier lies between them, and a read only with a write.
// So the text is cut into intervals at its barriers, and intervals that run into each other become one. In a tiled
// kernel, the reads of the tile then meet no write, and the race detector leaves them alone.

/** The kinds of access to its region that an access may be unordered with, its own among them. */
export type Meetings = Set<'load' | 'store' | AtomicRole>;

class Interval {
  private merged?: Interval;
  readonly meetings = new Map<Region, Meetings>();

  get whole(): Interval {
    while (this.merged?.merged) this.merged = this.merged.merged;
    return this.merged ?? this;
  }

  merge(other: Interval): void {
    if (other.whole !== this.whole) other.whole.merged = this.whole;
  }
}

export function findMeetings(kernel: KernelIr): Map<MemoryOperation, Meetings> {
  const intervals = new Map<MemoryOperation, Interval>();
  const afterLabel = new Map<number, Interval>();
  /** No barrier orders two workgroups' accesses to storage. */
  const dispatch = new Interval();
  let current = new Interval();
  let afterLoop: Interval;

  const visit = (statement: Statement): void => {
    const start = current;
    switch (statement.kind) {
      case 'block':
        for (const operation of statement.operations.filter(isMemoryOperation))
          intervals.set(operation, operation.region.space === 'workgroup' ? current : dispatch);
        return;
      case 'barrier':
        if (statement.memory === 'workgroup') current = new Interval();
        return;
      case 'branch':
        // Any arm may be skipped, or follow another.
        for (const arm of statement.arms) {
          arm.forEach(visit);
          start.merge(current);
        }
        return;
      case 'leave':
        return afterLoop.merge(current);
      case 'jump':
        return afterLabel.get(statement.label)!.merge(current);
    }
    const [outer, after] = [afterLoop, new Interval()];
    afterLabel.set(statement.label, after);
    if (statement.kind === 'loop') {
      afterLoop = after;
      [...statement.head, ...statement.body].forEach(visit);
      start.merge(current);
    } else {
      statement.body.forEach(visit);
      after.merge(current);
    }
    [afterLoop, current] = [outer, after];
  };

  kernel.body.forEach(visit);
  const found = new Map<MemoryOperation, Meetings>();
  for (const [operation, { whole }] of intervals) {
    const meetings: Meetings = whole.meetings.get(operation.region) ?? new Set();
    whole.meetings.set(operation.region, meetings.add(operation.kind === 'atomic' ? operation.role : operation.kind));
    if (operation.kind === 'atomic' && operation.isPlain) meetings.add(writesMemory(operation) ? 'store' : 'load');
    found.set(operation, meetings);
  }
  return found;
}
