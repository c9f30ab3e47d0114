import { vectorAt, wordAt } from '../../wasm/memory';
import { record } from '../../wasm/records';
import { forRange, func, local, when } from '../../wasm/statements';
import { type I32, type Int, int, select } from '../../wasm/values';
import { i32x4 } from '../../wasm/vectors';
import { forEachAddress, forEachAddressOf, forEachQuad, quadsOf } from './lanes';
import { areNeighbours } from './races';
import { ADDRESSES, Binding, Site, state } from './state';

/** A bit for each of 32 words that has been touched, and the dispatch for which that holds. */
export const Stretch = record({ dispatch: 'i32', touched: 'i32' });
export const STRETCH_BYTES = 128;

/** Runs `touchAll` with a way to count the words at an address, given as bits, that the dispatch has not yet touched. */
export function countingWords(site: I32, touchAll: (touch: (address: I32, words: Int) => void) => void): void {
  const binding = Binding.at(local(Site.at(site).binding));
  const [table, dispatch, count] = [binding.footprint, state.dispatch, binding.wordsTouched].map(local<'i32'>);
  touchAll((address, words) => {
    const stretch = Stretch.at(local(table.add(address.shr(Math.log2(STRETCH_BYTES)).mul(Stretch.size))));
    const before = local(select(stretch.dispatch.eq(dispatch), stretch.touched, 0));
    const added = local(int(words).shl(address.shr(2)).and(before.xor(-1)));
    when(added, () => {
      stretch.dispatch.set(dispatch);
      stretch.touched.set(before.or(added));
      count.set(count.add(added.countOnes()));
    });
  });
  binding.wordsTouched.set(count);
}

/** Adds the accesses at `ADDRESSES` to the dispatch's footprint. */
export const addToFootprint = func('addToFootprint', ['i32', 'i32'], 'void', (site, lanes) =>
  countingWords(site, (touch) => {
    const { words, wordsEnd } = Site.at(site);
    const wordOffsets = local(i32x4.of(0, 4, 8, 12));
    const addScalars = (): void =>
      forEachQuad(quadsOf(lanes), (quad) => {
        const first = local(wordAt(quad.offset, ADDRESSES));
        const inOneStretch = first.and(STRETCH_BYTES - 1).lt(STRETCH_BYTES - 12);
        when(
          areNeighbours(local(vectorAt(quad.offset, ADDRESSES)), wordOffsets).and(inOneStretch),
          () => touch(first, 0b1111),
          () => forEachAddressOf(quad, (address) => touch(address, 1)),
        );
      });
    const addComposites = (): void =>
      forEachAddress(quadsOf(lanes), (address) =>
        forRange(words, wordsEnd, 4, (word) => touch(local(address.add(wordAt(word))), 1)),
      );
    when(wordsEnd.sub(words).eq(4), addScalars, addComposites);
  }),
);
