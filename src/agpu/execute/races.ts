import { type Core, nameInvocation } from './core';
import type { Lanes } from './lanes';
import { type Access, HISTORY_WORDS, PAGE_MASK } from './memory';

// Workgroups run one after another, and the clock moves on at each of them and at each barrier. So an earlier access
// races with this one if it is from an earlier workgroup of the dispatch, or from another lane since the last barrier.
// Two readers are enough to remember, since a writer differs from at least one of them.
// Atomics need no history: WGSL allows no plain access to an atomic's word.

const [WRITE_TIME, WRITER, READ_TIME, READER, OTHER_READER] = [0, 1, 2, 3, 4];
/** Who made an access is a line's id above a lane. */
const LANE_BITS = 10;
const LANE = 2 ** LANE_BITS - 1;

function report(core: Core, access: Access, word: number, lane: number, time: number, who: number, did: string): void {
  const { region, line } = access;
  const earlier = core.tally.lines[who >> LANE_BITS];
  core.tally.hazard('race', earlier, line, () => {
    const invocations = [core.invocation(who & LANE, time), core.invocation(lane)];
    const [first, second] = invocations.map(nameInvocation);
    const address = { variable: region.name, word: word - region.start };
    const where = earlier.file === line.file ? '' : ` of ${earlier.file}`;
    const cause =
      time < core.groupStarts.at(-1)!
        ? 'Nothing orders two workgroups of one dispatch.'
        : `No ${region.space}Barrier() lies between them.`;
    return {
      message: `Race on word ${address.word} of '${region.name}': ${first} ${did} it at line ${earlier.line}${where}, and ${second} ${access.writes ? 'writes' : 'reads'} it at line ${line.line}. ${cause}`,
      invocations,
      address,
    };
  });
}

/** Checks the accesses of the first `count` active lanes, at `core.addresses`, and remembers them. */
export function checkRaces(core: Core, access: Access, { ids }: Lanes, count: number): void {
  const { region, words, writes } = access;
  const { addresses, groupStarts } = core;
  const groupStart = groupStarts[groupStarts.length - 1];
  const shared = region.space === 'storage';
  const since = shared ? groupStarts[0] : groupStart;
  const now = shared ? core.epochs.storage : core.epochs.workgroup;
  const site = access.line.id << LANE_BITS;
  for (let k = 0; k < count; k++) {
    if (addresses[k] < 0) continue;
    const lane = ids[k];
    for (let w = 0; w < words.length; w++) {
      const word = addresses[k] + words[w];
      const page = region.memory.history(word);
      const at = (word & PAGE_MASK) * HISTORY_WORDS;
      const written = page[at + WRITE_TIME];
      if (written >= since && (written < groupStart || (written === now && (page[at + WRITER] & LANE) !== lane))) {
        report(core, access, word, lane, written, page[at + WRITER], 'writes');
      }
      const read = page[at + READ_TIME];
      const readByOtherGroup = read >= since && read < groupStart;
      if (writes) {
        if (readByOtherGroup || read === now) {
          const reader = page[at + ((page[at + READER] & LANE) === lane ? OTHER_READER : READER)];
          if (readByOtherGroup || (reader & LANE) !== lane) report(core, access, word, lane, read, reader, 'reads');
        }
        page[at + WRITE_TIME] = now;
        page[at + WRITER] = site | lane;
      } else if (read === now) {
        if ((page[at + READER] & LANE) !== lane) page[at + OTHER_READER] = site | lane;
      } else if (!readByOtherGroup) {
        page[at + READ_TIME] = now;
        page[at + READER] = page[at + OTHER_READER] = site | lane;
      }
    }
  }
}
