import { type AtomicRole, isLoad } from '../../wgsl/analysis/atomic-roles';
import type { Core } from './core';
import type { Op } from './lanes';
import { type Access, History, PAGE_MASK } from './memory';
import { LANE, LANE_BITS, describePair } from './races';

// Two atomic accesses to a word are unordered where two plain ones would race. For each role, a word remembers the
// time of an access and two invocations that made one then, as races.ts does for reads.

const [TIME, WHO, OTHER, WIDTH] = [0, 1, 2, 3];

function isStore(role: AtomicRole): boolean {
  return role === 'clear' || role === 'swap';
}

function commute(a: AtomicRole, b: AtomicRole): boolean {
  return (isLoad(a) && isLoad(b)) || (a === b && a !== 'ticket' && !isStore(a));
}

/** A result is read, or an atomic is cleared, while others still update it. */
function isFault(a: AtomicRole, b: AtomicRole): boolean {
  return !isLoad(b) && (a === 'read' || (a === 'clear' && !isStore(b)));
}

function verbOf(role: AtomicRole): string {
  return isLoad(role) ? 'reads' : role === 'clear' ? 'sets' : 'updates';
}

/** Follows an atomic operation, whose addresses are in `core.addresses`, and looks for unordered accesses to them. */
export function atomicOrderOp(core: Core, access: Access, role: AtomicRole): Op {
  const { tally, addresses } = core;
  const { region, line } = access;
  const shared = region.space === 'storage';
  const historyOf = (each: AtomicRole): History =>
    (region.memory.atomicHistories[each] ??= new History(region.memory.words.length, WIDTH));
  const report = (other: AtomicRole, word: number, lane: number, time: number, who: number): void => {
    const pair = describePair(core, access, word, { time, who, did: verbOf(other) }, lane, verbOf(role));
    const earlier = tally.lines[who >> LANE_BITS];
    const details = { ...pair, message: `The order of invocations matters on ${pair.message}` };
    if (isFault(role, other) || isFault(other, role)) tally.hazard('order', earlier, line, () => details);
    else tally.unordered.push(tally.describe('order', [earlier, line], details));
  };
  /** The roles that clash with this one, and those of them that have not been seen to yet. */
  let clashing: AtomicRole[] | undefined;
  let unseen: AtomicRole[] = [];

  return ({ ids, count }) => {
    if (!clashing) unseen = clashing = [...region.atomicRoles].filter((other) => !commute(role, other));
    if (!clashing.length) return;
    const groupStart = core.groupStarts[core.groupStarts.length - 1];
    const since = shared ? core.groupStarts[0] : groupStart;
    const now = shared ? core.epochs.storage : core.epochs.workgroup;
    const own = historyOf(role);
    for (let k = 0; k < count; k++) {
      if (addresses[k] < 0) continue;
      const page = own.page(addresses[k]);
      const at = (addresses[k] & PAGE_MASK) * WIDTH;
      const time = page[at + TIME];
      if (time === now) {
        if ((page[at + WHO] & LANE) !== ids[k]) page[at + OTHER] = (line.id << LANE_BITS) | ids[k];
      } else if (time < since || time >= groupStart) {
        page[at + TIME] = now;
        page[at + WHO] = page[at + OTHER] = (line.id << LANE_BITS) | ids[k];
      }
    }
    for (const other of unseen) {
      const history = historyOf(other);
      for (let k = 0; k < count; k++) {
        if (addresses[k] < 0) continue;
        const page = history.page(addresses[k]);
        const at = (addresses[k] & PAGE_MASK) * WIDTH;
        const time = page[at + TIME];
        const who = page[at + ((page[at + WHO] & LANE) === ids[k] ? OTHER : WHO)];
        if (time < since || (time >= groupStart && (time !== now || (who & LANE) === ids[k]))) continue;
        report(other, addresses[k], ids[k], time, who);
        unseen = unseen.filter((each) => each !== other);
        break;
      }
    }
  };
}
