import { splatAt, vectorAt, withLaneAt, wordAt } from '../../wasm/memory';
import { forRange, func, leave, local, when } from '../../wasm/statements';
import { type I32, type V128, select } from '../../wasm/values';
import { i32x4, v128 } from '../../wasm/vectors';
import { WordCounter, addToFootprint } from './footprint';
import { host } from './host';
import {
  areNeighbours,
  denseStartOf,
  forEachWarp,
  firstLane,
  forEachAddress,
  forEachAddressOf,
  forEachQuad,
  quadsOf,
  registerAt,
} from './lanes';
import { checkOrder, checkRead, checkReads, checkWrites } from './races';
import { ADDRESSES, Binding, LaneSet, LineCounts, Part, QUADS, SPACES, Site, state } from './state';
import { countConflicts, countOneBlock, countTransactions, liesInOneBlock, wouldBeSampled } from './traffic';
import { trackWritten } from './unwritten';

// Loads and stores. One that is out of bounds loads zero, or stores nothing.

/** Fills in `ADDRESSES` and `DENSE_STARTS`. */
function findAddresses(site: I32, lanes: I32): void {
  const { binding, base, offset: slot, denseBytes } = Site.at(site);
  const offsets = registerAt(slot);
  const start = local(Binding.at(binding).start.add(base));
  const [starts, stride] = [start, denseBytes].map((word) => local(i32x4.splat(word)));
  const [laneSteps, quadStep] = [local(i32x4.mul(stride, i32x4.of(0, 1, 2, 3))), local(i32x4.shl(stride, 2))];
  forEachWarp(lanes, (warp) => {
    const first = local(offsets.lane(wordAt(warp.from).and(~15)));
    const [dense, differences] = [local(i32x4.add(i32x4.splat(first), laneSteps)), local(i32x4.splat(0))];
    forEachQuad(warp, ({ offset, mask }) => {
      const four = local(offsets.quad(offset));
      const isMissing = v128.or(i32x4.shrSigned(four, 31), v128.not(mask));
      vectorAt(offset, ADDRESSES).set(v128.or(i32x4.add(four, starts), isMissing));
      differences.set(v128.or(differences, v128.xor(four, dense)));
      dense.set(i32x4.add(dense, quadStep));
    });
    const isLoose = v128.anyTrue(differences).or(warp.count.ne(state.b)).or(first.lt(0)).or(denseBytes.isZero());
    denseStartOf(warp).set(select(isLoose, -1, first.add(start)));
  });
}

/** Finds the addresses of an access, counts its cost, looks for hazards, and lets the host see it. */
export const locate = func('locate', ['i32', 'i32', 'i32'], 'void', (site, lanes, mayRace) => {
  const binding = Binding.at(local(Site.at(site).binding));
  findAddresses(site, lanes);
  when(binding.space.eq(SPACES.storage), () => countTransactions(site, lanes));
  when(binding.space.eq(SPACES.workgroup).and(state.counting), () => countConflicts(site, lanes));
  when(binding.footprint, () => addToFootprint(site, lanes));
  when(mayRace, () =>
    when(
      Site.at(site).writes,
      () => checkWrites(site, lanes),
      () => checkReads(site, lanes),
    ),
  );
  when(Site.at(site).clashing, () => checkOrder(site, lanes));
  when(binding.written, () => trackWritten(site, lanes));
  when(binding.intercepted, () => host.intercept(site, lanes));
});

/** Goes through the scalars of an access, each with the address that a lane's own is added to, and its bits. */
function forEachPart(site: I32, body: (index: I32, data: I32, mask: I32) => void): void {
  const { width, parts, binding } = Site.at(site);
  forRange(0, width, 1, (index) => {
    const part = Part.at(local(parts.add(index.mul(Part.size))));
    body(index, local(Binding.at(binding).data.add(part.offset)), local(part.mask));
  });
}

function gather(data: I32, addresses: V128): V128 {
  const safe = local(i32x4.add(i32x4.max(addresses, i32x4.splat(0)), i32x4.splat(data)));
  const words = [1, 2, 3].reduce((four, k) => withLaneAt(four, k, i32x4.lane(safe, k)), splatAt(i32x4.lane(safe, 0)));
  return v128.andNot(words, i32x4.shrSigned(addresses, 31));
}

export const load = func('load', ['i32', 'i32'], 'void', (site, lanes) => {
  locate(site, lanes, Site.at(site).meetsWrites);
  const wordOffsets = local(i32x4.of(0, 4, 8, 12));
  forEachPart(site, (index, data, mask) => {
    const [out, masks] = [registerAt(Site.at(site).outs, index), local(i32x4.splat(mask))];
    forEachQuad(quadsOf(lanes), ({ offset }) => {
      const addresses = local(vectorAt(offset, ADDRESSES));
      when(
        areNeighbours(addresses, wordOffsets).and(mask.eq(-1)),
        () => out.quad(offset).set(vectorAt(data.add(wordAt(offset, ADDRESSES)))),
        () => out.quad(offset).set(v128.and(gather(data, addresses), masks)),
      );
    });
  });
});

export const store = func('store', ['i32', 'i32'], 'void', (site, lanes) => {
  locate(site, lanes, Site.at(site).meetsWrites);
  const wordOffsets = local(i32x4.of(0, 4, 8, 12));
  forEachPart(site, (index, data, mask) => {
    const value = registerAt(Site.at(site).inputs, index);
    const storeWords = (): void =>
      forEachQuad(quadsOf(lanes), (quad) =>
        when(
          areNeighbours(local(vectorAt(quad.offset, ADDRESSES)), wordOffsets),
          () => vectorAt(data.add(wordAt(quad.offset, ADDRESSES))).set(value.quad(quad.offset)),
          () => forEachAddressOf(quad, (address, lane) => wordAt(data.add(address)).set(value.lane(lane))),
        ),
      );
    const storeLowBits = (): void =>
      forEachAddress(quadsOf(lanes), (address, lane) => {
        const word = wordAt(data.add(address));
        word.set(word.xor(word.xor(value.lane(lane)).and(mask)));
      });
    when(mask.eq(-1), storeWords, storeLowBits);
  });
});

/** Two of the lanes that read one address stand for them all. */
function checkSharedRead(site: I32, lanes: I32, address: I32): void {
  const entry = local(wordAt(lanes, QUADS));
  checkRead(site, address, firstLane(entry));
  when(LaneSet.at(lanes).count.gt(1), () => {
    const rest = local(entry.and(entry.sub(1)));
    checkRead(site, address, firstLane(local(select(rest.and(15), rest, wordAt(lanes, QUADS + 4)))));
  });
}

/** A load from one address by every lane. Only one within a block, that nobody wants to see, is counted without `locate`. */
export const loadShared = func('loadShared', ['i32', 'i32'], 'void', (site, lanes) => {
  const fields = Site.at(site);
  const binding = Binding.at(local(fields.binding));
  const line = LineCounts.at(local(fields.line));
  const offset = local(registerAt(fields.offset).lane(0));
  when(offset.lt(0), () => {
    forRange(0, fields.width, 1, (index) => registerAt(fields.outs, index).quad(0).set(i32x4.splat(0)));
    leave();
  });
  const address = local(binding.start.add(fields.base).add(offset));
  when(fields.meetsWrites, () => checkSharedRead(site, lanes, address));
  const isStorage = local(binding.space.eq(SPACES.storage));
  const needsLocating = local(binding.intercepted.or(binding.written));
  when(binding.space.ne(SPACES.uniform), () => {
    const worst = select(isStorage, line.worstStorage, line.worstWorkgroup);
    needsLocating.set(needsLocating.or(liesInOneBlock(site, address).isZero()).or(wouldBeSampled(lanes, worst)));
  });
  when(
    needsLocating,
    () => {
      locate(site, lanes, 0);
      address.set(wordAt(firstLane(wordAt(lanes, QUADS)), ADDRESSES));
    },
    () => {
      when(isStorage, () => countOneBlock(site, lanes, address));
      when(binding.footprint, () => {
        const counter = new WordCounter(site);
        counter.touchAccess(address);
        counter.end();
      });
    },
  );
  forEachPart(site, (index, data, mask) =>
    registerAt(fields.outs, index)
      .quad(0)
      .set(i32x4.splat(wordAt(data.add(address)).and(mask))),
  );
});
