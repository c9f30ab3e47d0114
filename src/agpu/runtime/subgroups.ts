import { vectorAt, wordAt } from '../../wasm/memory';
import { type Func, forRange, func, local, when } from '../../wasm/statements';
import { type F32, type I32, f32, select } from '../../wasm/values';
import { i32x4 } from '../../wasm/vectors';
import type { Route } from '../ir';
import type { OperationName } from '../operations';
import { firstLane, forEachLane, forEachQuad, forEachWarp, quadsOf, registerAt } from './lanes';
import { Site, WARP_SCRATCH, state } from './state';

// A subgroup is a warp.

export const REACHES = { all: 0, inclusive: 1, exclusive: 2 };
/** What comes from a lane that is inactive or absent is indeterminate in WGSL. Here it is this, so that a use shows. */
const INDETERMINATE = 0x7badbad7;

type Combiner = (a: I32, b: I32) => I32;

function onFloats(combine: (a: F32, b: F32) => F32): Combiner {
  return (a, b) => f32.toBits(combine(f32.fromBits(a), f32.fromBits(b)));
}

const COMBINERS: Partial<Record<OperationName, Combiner>> = {
  add: (a, b) => a.add(b),
  multiply: (a, b) => a.mul(b),
  minSigned: (a, b) => select(a.lt(b), a, b),
  minUnsigned: (a, b) => select(a.ltUnsigned(b), a, b),
  maxSigned: (a, b) => select(a.lt(b), b, a),
  maxUnsigned: (a, b) => select(a.ltUnsigned(b), b, a),
  and: (a, b) => a.and(b),
  or: (a, b) => a.or(b),
  xor: (a, b) => a.xor(b),
  addFloat: onFloats(f32.add),
  multiplyFloat: onFloats(f32.mul),
  minFloat: onFloats(f32.min),
  maxFloat: onFloats(f32.max),
};

function combination(name: string, combine: Combiner): Func<['i32', 'i32', 'i32', 'i32'], 'void'> {
  return func(`combine ${name}`, ['i32', 'i32', 'i32', 'i32'], 'void', (site, lanes, identity, reach) => {
    const [value, out] = [registerAt(Site.at(site).inputs), registerAt(Site.at(site).outs)];
    forEachWarp(lanes, (warp) => {
      const total = local(identity);
      forEachLane(warp, (lane) => {
        const before = local(total);
        total.set(combine(before, value.lane(lane)));
        out.lane(lane).set(select(reach.eq(REACHES.exclusive), before, total));
      });
      when(reach.eq(REACHES.all), () => forEachQuad(warp, ({ offset }) => out.quad(offset).set(i32x4.splat(total))));
    });
  });
}

export const COMBINATIONS = Object.fromEntries(
  Object.entries(COMBINERS).map(([name, combine]) => [name, combination(name, combine!)]),
);

/** Which lane of its warp a lane reads, from its own place, the call's operand and the first active lane. */
const ROUTES: Record<Route, (own: I32, operand: I32, first: I32) => I32> = {
  lane: (_, lane) => lane,
  first: (_, __, first) => first,
  up: (own, delta) => own.sub(delta),
  down: (own, delta) => own.add(delta),
  xor: (own, mask) => own.xor(mask),
  quad: (own, lane) => own.and(~3).add(lane),
};

function shuffle(name: string, route: (typeof ROUTES)[Route]): Func<['i32', 'i32'], 'void'> {
  return func(`shuffle ${name}`, ['i32', 'i32'], 'void', (site, lanes) => {
    const { inputs, outs } = Site.at(site);
    const [value, operand, out] = [registerAt(inputs), registerAt(inputs, 1), registerAt(outs)];
    const [b, withinWarp] = [local(state.b), local(state.b.shl(2).sub(1))];
    forEachWarp(lanes, (warp) => {
      const first = local(firstLane(warp).and(withinWarp).shr(2));
      forRange(0, b.shl(2), 16, (at) => vectorAt(at, WARP_SCRATCH).set(i32x4.splat(INDETERMINATE)));
      forEachLane(warp, (lane) => wordAt(lane.and(withinWarp), WARP_SCRATCH).set(value.lane(lane)));
      forEachLane(warp, (lane) => {
        const source = local(route(lane.and(withinWarp).shr(2), operand.lane(lane), first));
        out
          .lane(lane)
          .set(select(source.ltUnsigned(b), wordAt(source.shl(2).and(withinWarp), WARP_SCRATCH), INDETERMINATE));
      });
    });
  });
}

export const SHUFFLES = Object.fromEntries(Object.entries(ROUTES).map(([name, route]) => [name, shuffle(name, route)]));

export const ballot = func('ballot', ['i32', 'i32'], 'void', (site, lanes) => {
  const vote = registerAt(Site.at(site).inputs);
  const outs = [0, 1, 2, 3].map((index) => registerAt(Site.at(site).outs, index));
  forEachWarp(lanes, (warp) => {
    vectorAt(WARP_SCRATCH).set(i32x4.splat(0));
    forEachQuad(warp, ({ offset, bits }) => {
      const place = local(offset.shr(2).and(state.b.sub(1)));
      const word = wordAt(place.shr(5).shl(2), WARP_SCRATCH);
      word.set(word.or(bits.and(i32x4.bitmask(i32x4.shl(vote.quad(offset), 31))).shl(place)));
    });
    forEachQuad(warp, ({ offset }) =>
      outs.forEach((out, index) => out.quad(offset).set(i32x4.splat(wordAt(WARP_SCRATCH + 4 * index)))),
    );
  });
});

export const elect = func('elect', ['i32', 'i32'], 'void', (site, lanes) => {
  const out = registerAt(Site.at(site).outs);
  forEachQuad(quadsOf(lanes), ({ offset }) => out.quad(offset).set(i32x4.splat(0)));
  forEachWarp(lanes, (warp) => out.lane(firstLane(warp)).set(1));
});
