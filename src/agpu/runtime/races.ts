import { vectorAt, wordAt } from '../../wasm/memory';
import { block, forRange, func, jump, local, when } from '../../wasm/statements';
import { type I32, type Int, int } from '../../wasm/values';
import { i32x4 } from '../../wasm/vectors';
import {
  COARSE,
  FIRST_ROLE,
  Histories,
  LANE,
  OTHER_READER,
  PAGE_BYTES,
  QuadHistories,
  READER,
  READ_TIME,
  WRITER,
  WRITE_TIME,
} from './histories';
import { host } from './host';
import { areNeighbours, forEachAddress, forEachAddressOf, forEachQuad, quadsOf } from './lanes';
import { ADDRESSES, Binding, Site } from './state';

// Holds each access against the histories of its words, and adds it to them.

/** A racy kernel finds the same race at every access, so the host hears only when the other line changes. */
const reportRace = func(
  'reportRaceOnce',
  ['i32', 'i32', 'i32', 'i32', 'i32', 'i32'],
  'void',
  (site, address, who, time, earlier, wrote) => {
    when(Site.at(site).racedWith.ne(earlier.or(LANE)), () => host.reportRace(site, address, who, time, earlier, wrote));
  },
);

/** Gives a way to check the access to one word, and remember it. */
function wordChecker(
  site: I32,
  histories: Histories,
  writes: boolean,
): (address: I32, who: I32, history?: I32) => void {
  const meetsReads = writes && local(Site.at(site).meetsReads);
  return (address, who, history = histories.of(address)) => {
    const reporter = (wrote: Int) => (time: I32, earlier: I32) => reportRace(site, address, who, time, earlier, wrote);
    histories.ifWritten(history, who, reporter(1));
    if (!meetsReads) return histories.noteRead(history, who);
    when(meetsReads, () => histories.ifRead(history, who, reporter(0)));
    histories.noteWrite(history, who);
  };
}

function checkAccesses(site: I32, lanes: I32, writes: boolean): void {
  const fields = Site.at(site);
  const histories = new Histories(site);
  const quadHistories = new QuadHistories(histories);
  const checkWord = wordChecker(site, histories, writes);
  const [grains, grainsEnd, alignment] = [fields.grains, fields.grainsEnd, fields.alignment].map(local<'i32'>);
  const meetsReads = local(fields.meetsReads);

  const isLarge = local(Binding.at(fields.binding).isLarge);
  const laneNumbers = local(i32x4.of(0, 1, 2, 3));

  /** Does four words at once if they `lieTogether` on one page, and either have one history or cannot race. */
  const checkFour = (lieTogether: I32, address: I32, lane: I32, laneStep: 0 | 1, oneByOne: () => void): void =>
    block((done) => {
      block((slowly) => {
        jump(slowly, lieTogether.isZero().or(address.and(PAGE_BYTES - 1).gt(PAGE_BYTES - 16)));
        const who = histories.who(lane);
        when(isLarge, () =>
          histories.ifCoarse(address, laneStep, (history) => {
            checkWord(address, who, history);
            jump(done);
          }),
        );
        const history = histories.of(address);
        const four = local(laneStep ? i32x4.add(i32x4.splat(who), laneNumbers) : i32x4.splat(who));
        jump(slowly, quadHistories.mayRace(history, [WRITE_TIME, WRITER], four));
        if (writes) {
          when(meetsReads, () => jump(slowly, quadHistories.mayRace(history, [READ_TIME, READER, OTHER_READER], four)));
          quadHistories.noteWrite(history, four);
        } else quadHistories.noteRead(history, four);
        jump(done);
      });
      oneByOne();
    });

  const checkScalars = (): void => {
    const wordOffsets = local(i32x4.of(0, 4, 8, 12));
    forEachQuad(quadsOf(lanes), (quad) =>
      checkFour(
        areNeighbours(local(vectorAt(quad.offset, ADDRESSES)), wordOffsets),
        local(wordAt(quad.offset, ADDRESSES)),
        quad.offset,
        1,
        () => forEachAddressOf(quad, (address, lane) => checkWord(address, histories.who(lane))),
      ),
    );
  };
  const checkComposites = (): void => {
    const isFourWords = local(fields.isFourWords);
    forEachAddress(quadsOf(lanes), (address, lane) => {
      const [start, who] = [local(address.and(alignment)), histories.who(lane)];
      checkFour(isFourWords, start, lane, 0, () =>
        forRange(grains, grainsEnd, 4, (grain) => checkWord(local(start.add(wordAt(grain))), who)),
      );
    });
  };
  when(grainsEnd.sub(grains).eq(4), checkScalars, checkComposites);
}

/** These check the accesses at `ADDRESSES`, and remember them. */
export const checkReads = func('checkReads', ['i32', 'i32'], 'void', (site, lanes) =>
  checkAccesses(site, lanes, false),
);
export const checkWrites = func('checkWrites', ['i32', 'i32'], 'void', (site, lanes) =>
  checkAccesses(site, lanes, true),
);

/** The same for one lane's read. */
export const checkRead = func('checkRead', ['i32', 'i32', 'i32'], 'void', (site, address, lane) => {
  const histories = new Histories(site);
  const [checkWord, who] = [wordChecker(site, histories, false), histories.who(lane)];
  const { grains, grainsEnd } = Site.at(site);
  forRange(grains, grainsEnd, 4, (grain) => checkWord(local(address.add(wordAt(grain))), who));
});

/** Remembers the atomic accesses at `ADDRESSES`, and looks for one that is unordered with them in each clashing role. */
export const checkOrder = func('checkOrder', ['i32', 'i32'], 'void', (site, lanes) => {
  const histories = new Histories(site);
  const { role, unseen } = Site.at(site);
  forEachAddress(quadsOf(lanes), (address, lane) =>
    histories.noteRead(histories.of(address, role), histories.who(lane)),
  );
  when(unseen, () =>
    forRange(FIRST_ROLE, COARSE, 1, (other) =>
      block((next) => {
        jump(next, unseen.shr(other).and(1).isZero());
        forEachAddress(quadsOf(lanes), (address, lane) => {
          const who = histories.who(lane);
          histories.ifRead(histories.of(address, other), who, (time, earlier) => {
            host.reportOrder(site, address, who, time, earlier, other);
            unseen.set(unseen.xor(int(1).shl(other)));
            jump(next);
          });
        });
      }),
    ),
  );
});
