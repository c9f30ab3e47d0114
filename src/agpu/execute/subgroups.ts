import type { Scalar } from '../../wgsl/layout';
import type { Core, Register } from './core';
import type { Op } from './lanes';

// A subgroup is a warp.

export interface Combiner {
  combine(a: number, b: number): number;
  identity: number;
}

/** Gives each lane the combination of its warp's active lanes: all of them, or those up to or before itself. */
export function combineOp(
  core: Core,
  scalar: Scalar,
  { combine, identity }: Combiner,
  reach: 'all' | 'inclusive' | 'exclusive',
  out: Register,
  value: Register,
): Op {
  return ({ ids, ends, warps }) => {
    const h = core.view(scalar);
    out.mask = -1;
    for (let warp = 0, start = 0; warp < warps; start = ends[warp++]) {
      let total = identity;
      for (let k = start; k < ends[warp]; k++) {
        const at = out.at + ids[k];
        const before = total;
        h[at] = combine(total, h[value.at + (ids[k] & value.mask)]);
        total = h[at];
        if (reach === 'exclusive') h[at] = before;
      }
      if (reach === 'all') for (let k = start; k < ends[warp]; k++) h[out.at + ids[k]] = total;
    }
  };
}

/** Which lane of its warp a lane reads, from its own place, the call's operand and the first active lane. */
export type Route = (own: number, operand: number, first: number) => number;

/** What comes from a lane that is inactive or absent is indeterminate in WGSL. Here it is this, so that a use shows. */
const INDETERMINATE = 0x7badbad7;

export function shuffleOp(core: Core, route: Route, out: Register, value: Register, operand: Register): Op {
  const active = new Uint8Array(core.b);
  const last = core.b - 1;
  return ({ ids, ends, warps }) => {
    const h = core.i32;
    out.mask = -1;
    for (let warp = 0, start = 0; warp < warps; start = ends[warp++]) {
      active.fill(0);
      for (let k = start; k < ends[warp]; k++) active[ids[k] & last] = 1;
      for (let k = start; k < ends[warp]; k++) {
        const l = ids[k];
        const source = route(l & last, h[operand.at + (l & operand.mask)], ids[start] & last);
        const there = source >= 0 && source <= last && active[source];
        h[out.at + l] = there ? h[value.at + (((l & ~last) + source) & value.mask)] : INDETERMINATE;
      }
    }
  };
}

export function ballotOp(core: Core, outs: Register[], vote: Register): Op {
  const bits = new Int32Array(outs.length);
  return ({ ids, ends, warps }) => {
    const h = core.i32;
    for (let warp = 0, start = 0; warp < warps; start = ends[warp++]) {
      bits.fill(0);
      for (let k = start; k < ends[warp]; k++) {
        const place = ids[k] & (core.b - 1);
        bits[place >> 5] |= h[vote.at + (ids[k] & vote.mask)] << place;
      }
      for (let word = 0; word < outs.length; word++) {
        outs[word].mask = -1;
        for (let k = start; k < ends[warp]; k++) h[outs[word].at + ids[k]] = bits[word];
      }
    }
  };
}

export function electOp(core: Core, out: Register): Op {
  return ({ ids, ends, warps }) => {
    out.mask = -1;
    for (let warp = 0, start = 0; warp < warps; start = ends[warp++]) {
      for (let k = start; k < ends[warp]; k++) core.i32[out.at + ids[k]] = +(k === start);
    }
  };
}
