import type { Scalar } from '../../wgsl/layout';
import type { Core, Register } from './core';
import type { Lanes, Op } from './lanes';

// The common operations each have a loop of their own, which the JavaScript engine compiles for one type of array.
// A shared loop that calls the operation, as `mapOp` does for the rest, is several times slower.

type LaneLoop = (core: Core, lanes: Lanes, o: number, a: number, p: number, b: number, q: number) => void;

// prettier-ignore
const LOOPS = {
  add({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] + h[b + (l & q)];
  },
  subtract({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] - h[b + (l & q)];
  },
  multiply({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = Math.imul(h[a + (l & p)], h[b + (l & q)]);
  },
  // WGSL defines x / 0 as x, and x % 0 as 0. An integer array stores NaN as 0.
  divideUnsigned({ u32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] / (h[b + (l & q)] || 1);
  },
  divideSigned({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] / (h[b + (l & q)] || 1);
  },
  remainderUnsigned({ u32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] % h[b + (l & q)];
  },
  remainderSigned({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] % h[b + (l & q)];
  },
  and({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] & h[b + (l & q)];
  },
  or({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] | h[b + (l & q)];
  },
  xor({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] ^ h[b + (l & q)];
  },
  shiftLeft({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] << h[b + (l & q)];
  },
  shiftRightUnsigned({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] >>> h[b + (l & q)];
  },
  shiftRightSigned({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] >> h[b + (l & q)];
  },
  equal({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = +(h[a + (l & p)] === h[b + (l & q)]);
  },
  unequal({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = +(h[a + (l & p)] !== h[b + (l & q)]);
  },
  lessUnsigned({ u32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = +(h[a + (l & p)] < h[b + (l & q)]);
  },
  lessSigned({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = +(h[a + (l & p)] < h[b + (l & q)]);
  },
  atMostUnsigned({ u32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = +(h[a + (l & p)] <= h[b + (l & q)]);
  },
  atMostSigned({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = +(h[a + (l & p)] <= h[b + (l & q)]);
  },
  minUnsigned({ u32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = Math.min(h[a + (l & p)], h[b + (l & q)]);
  },
  minSigned({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = Math.min(h[a + (l & p)], h[b + (l & q)]);
  },
  maxUnsigned({ u32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = Math.max(h[a + (l & p)], h[b + (l & q)]);
  },
  maxSigned({ i32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = Math.max(h[a + (l & p)], h[b + (l & q)]);
  },
  addFloat({ f32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] + h[b + (l & q)];
  },
  subtractFloat({ f32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] - h[b + (l & q)];
  },
  multiplyFloat({ f32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] * h[b + (l & q)];
  },
  divideFloat({ f32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] / h[b + (l & q)];
  },
  remainderFloat({ f32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) h[o + (l = ids[k])] = h[a + (l & p)] % h[b + (l & q)];
  },
  equalFloat({ f32: h, i32 }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) i32[o + (l = ids[k])] = +(h[a + (l & p)] === h[b + (l & q)]);
  },
  unequalFloat({ f32: h, i32 }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) i32[o + (l = ids[k])] = +(h[a + (l & p)] !== h[b + (l & q)]);
  },
  lessFloat({ f32: h, i32 }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) i32[o + (l = ids[k])] = +(h[a + (l & p)] < h[b + (l & q)]);
  },
  atMostFloat({ f32: h, i32 }, { ids, count }, o, a, p, b, q) {
    for (let k = 0, l; k < count; k++) i32[o + (l = ids[k])] = +(h[a + (l & p)] <= h[b + (l & q)]);
  },
  // Where one operand is NaN, WGSL's min and max give the other.
  minFloat({ f32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0; k < count; k++) {
      const l = ids[k], x = h[a + (l & p)], y = h[b + (l & q)];
      h[o + l] = y < x || Number.isNaN(x) ? y : x;
    }
  },
  maxFloat({ f32: h }, { ids, count }, o, a, p, b, q) {
    for (let k = 0; k < count; k++) {
      const l = ids[k], x = h[a + (l & p)], y = h[b + (l & q)];
      h[o + l] = y > x || Number.isNaN(x) ? y : x;
    }
  },
} satisfies Record<string, LaneLoop>;

export type Binary = keyof typeof LOOPS;

export function binaryOp(core: Core, name: Binary, out: Register, a: Register, b: Register): Op {
  const loop: LaneLoop = LOOPS[name];
  return (lanes) => {
    out.mask = a.mask | b.mask;
    loop(core, out.mask ? lanes : core.oneLane, out.at, a.at, a.mask, b.at, b.mask);
  };
}

export function selectOp(core: Core, out: Register, no: Register, yes: Register, condition: Register): Op {
  return (lanes) => {
    const h = core.i32;
    out.mask = no.mask | yes.mask | condition.mask;
    const { ids, count } = out.mask ? lanes : core.oneLane;
    for (let k = 0; k < count; k++) {
      const l = ids[k];
      const chosen = h[condition.at + (l & condition.mask)] ? yes : no;
      h[out.at + l] = h[chosen.at + (l & chosen.mask)];
    }
  };
}

/** A function of up to four scalars, with the types of its arguments and result. */
export interface ScalarFunction {
  from: Scalar[];
  to: Scalar;
  apply(a: number, b: number, c: number, d: number): number;
}

export function mapOp(core: Core, { from, to, apply }: ScalarFunction, out: Register, inputs: Register[]): Op {
  const [a, b = a, c = a, d = a] = inputs;
  const [first, second = first, third = first, fourth = first] = from;
  return (lanes) => {
    out.mask = a.mask | b.mask | c.mask | d.mask;
    const { ids, count } = out.mask ? lanes : core.oneLane;
    // A call through `apply` keeps the executor about as busy as four sums do.
    core.tally.work += 3 * count;
    const result = core.view(to);
    const w = core.view(first);
    if (inputs.length === 1) {
      for (let k = 0, l; k < count; k++) result[out.at + (l = ids[k])] = apply(w[a.at + l], 0, 0, 0);
      return;
    }
    const x = core.view(second);
    const y = core.view(third);
    const z = core.view(fourth);
    for (let k = 0; k < count; k++) {
      const l = ids[k];
      result[out.at + l] = apply(
        w[a.at + (l & a.mask)],
        x[b.at + (l & b.mask)],
        y[c.at + (l & c.mask)],
        z[d.at + (l & d.mask)],
      );
    }
  };
}

/** Up to this many words, a loop is faster than a block copy. */
const FEW_LANES = 16;

/** Copies the active lanes' words. With `whole`, no other lane has a use for the target's. */
export function move(core: Core, target: Register, source: Register, lanes: Lanes, whole: boolean): void {
  const h = core.i32;
  const { at, mask } = source;
  // Where warps run apart, the others always may.
  if (core.order) whole = false;
  if (whole) target.mask = mask;
  else core.spread(target);
  if (mask && (whole ? lanes.count > FEW_LANES : lanes.count === core.size)) {
    h.copyWithin(target.at, at, at + core.size);
    return;
  }
  const { ids, count } = target.mask ? lanes : core.oneLane;
  for (let k = 0, l; k < count; k++) h[target.at + (l = ids[k])] = h[at + (l & mask)];
}
