import { nameLine, namePlace } from '../../wgsl/source';
import type { HazardDetails } from '../tally';
import { type Core, nameInvocation } from './core';
import type { Lanes } from './lanes';
import { type Access, HISTORY_WORDS, PAGE_MASK } from './memory';

// Workgroups run one after another, and the clock moves on at each of them and at each barrier. So an earlier access
// races with this one if it is from an earlier workgroup of the dispatch, or from another lane since the last barrier.
// Two readers are enough to remember, since a writer differs from at least one of them.
// Atomics are no part of this: WGSL allows no plain access to an atomic's word.

const [WRITE_TIME, WRITER, READ_TIME, READER, OTHER_READER] = [0, 1, 2, 3, 4];
/** Who made an access is a line's id above a lane. */
export const LANE_BITS = 10;
export const LANE = 2 ** LANE_BITS - 1;
const VECTOR_WORDS = [[], [], [0, 1], [0, 1, 2], [0, 1, 2, 3]];

/** An earlier access to a word: its time, and its line's id above its lane. */
export interface Earlier {
  time: number;
  who: number;
  did: string;
}

/** Two accesses to a word with nothing to order them, in words. */
export function describePair(
  core: Core,
  { region, line }: Access,
  word: number,
  { time, who, did }: Earlier,
  lane: number,
  does: string,
): HazardDetails {
  const earlier = core.tally.lines[who >> LANE_BITS];
  const invocations = [core.invocation(who & LANE, time), core.invocation(lane)];
  const [first, second] = invocations.map(nameInvocation);
  const address = { variable: region.name, word: word - region.start };
  const where = earlier.file === line.file ? nameLine(earlier) : namePlace(earlier);
  const cause =
    time < core.groupStarts.at(-1)!
      ? 'Nothing orders two workgroups of one dispatch.'
      : `No ${region.space}Barrier() lies between them.`;
  return {
    message: `word ${address.word} of '${region.name}': ${first} ${did} it at ${where}, and ${second} ${does} it at ${nameLine(line)}. ${cause}`,
    invocations,
    address,
  };
}

function report(core: Core, access: Access, word: number, lane: number, time: number, who: number, did: string): void {
  core.tally.hazard('race', core.tally.lines[who >> LANE_BITS], access.line, () => {
    const pair = describePair(core, access, word, { time, who, did }, lane, access.writes ? 'writes' : 'reads');
    const why = access.region.writtenByComponent
      ? ' A write to one component of a vector may touch the whole vector: use an array.'
      : '';
    return { ...pair, message: `Race on ${pair.message}${why}` };
  });
}

/** Checks the accesses of the first `count` active lanes, at `core.addresses`, and remembers them. */
export function checkRaces(core: Core, access: Access, { ids }: Lanes, count: number): void {
  const { region, writes, vectorSize } = access;
  const words = vectorSize ? VECTOR_WORDS[vectorSize] : access.words;
  // A vector starts at a multiple of 2 or 4 words.
  const alignment = vectorSize ? (vectorSize === 2 ? ~1 : ~3) : ~0;
  const { history } = region.memory;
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
      const word = (addresses[k] & alignment) + words[w];
      const page = history.page(word);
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
