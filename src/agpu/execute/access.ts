import { nameLine } from '../../wgsl/source';
import type { CountedLine } from '../tally';
import { move } from './alu';
import { type Core, type Register, nameInvocation } from './core';
import type { Lanes, Op } from './lanes';
import type { Access } from './memory';
import { checkRaces } from './races';
import { type SelectSide, raise } from './select-sides';
import { countTraffic } from './traffic';

/** Where a part of a variable starts, in words: `base` is known at compile time, and `offset` is -1 out of bounds. */
export interface WordPosition {
  base: number;
  offset: Register;
}

export interface Indexing {
  line: CountedLine;
  variable: string;
  index: Register;
  signed: boolean;
  stride: number;
  length(): number;
  side?: SelectSide;
}

/** Moves an offset on by an index. An access out of bounds is reported, and then loads zero or stores nothing. */
export function indexOp(core: Core, out: Register, from: Register, indexing: Indexing): Op {
  const { line, variable, index, signed, stride, side } = indexing;
  const { tally } = core;
  const report = (lane: number, value: number, length: number): void => {
    const asked = signed ? value : value >>> 0;
    const what = (): string =>
      `${nameInvocation(core.invocation(lane))} uses index ${asked} of '${variable}', whose length is ${length}.`;
    raise(side, lane, {
      report: () =>
        tally.hazard('out-of-bounds', line, undefined, () => ({
          message: `Out of bounds at ${nameLine(line)}: ${what()}`,
          invocations: [core.invocation(lane)],
          address: { variable, word: asked * stride },
        })),
      dropped: () =>
        tally.warn(
          'dropped-read',
          line,
          () =>
            `At ${nameLine(line)}, ${what()} The value is dropped, but select evaluates both sides: only 'if' guards a read.`,
        ),
    });
  };
  return (lanes) => {
    const h = core.i32;
    const length = indexing.length();
    out.mask = from.mask | index.mask;
    const { ids, count } = out.mask ? lanes : core.oneLane;
    for (let k = 0; k < count; k++) {
      const l = ids[k];
      const value = h[index.at + (l & index.mask)];
      const start = h[from.at + (l & from.mask)];
      const inside = value >= 0 && value < length;
      if (!inside) for (const lane of out.mask || !side ? [lanes.ids[k]] : lanes.list()) report(lane, value, length);
      h[out.at + l] = inside && start >= 0 ? start + value * stride : -1;
    }
  };
}

function locate(core: Core, access: Access, { base, offset }: WordPosition, lanes: Lanes): void {
  const { i32: h, addresses } = core;
  const { ids, count } = lanes;
  const first = access.region.start + base;
  if (!offset.mask) addresses.fill(h[offset.at] < 0 ? -1 : first + h[offset.at], 0, count);
  else {
    for (let k = 0; k < count; k++) {
      const words = h[offset.at + ids[k]];
      addresses[k] = words < 0 ? -1 : first + words;
    }
  }
  countTraffic(core, access, lanes, !offset.mask);
}

export function loadOp(core: Core, access: Access, position: WordPosition, outs: Register[]): Op {
  const { region, words } = access;
  const { offset, base } = position;
  return (lanes) => {
    const { i32: h, addresses } = core;
    const { mask } = offset;
    if (region.space !== 'uniform' || mask) locate(core, access, position, lanes);
    else addresses[0] = h[offset.at] < 0 ? -1 : region.start + base + h[offset.at];
    if (region.writable) checkRaces(core, access, lanes, mask ? lanes.count : Math.min(2, lanes.count));
    const { ids, count } = mask ? lanes : core.oneLane;
    const data = region.memory.words;
    for (let w = 0; w < words.length; w++) {
      const { at } = outs[w];
      const word = words[w];
      outs[w].mask = mask;
      for (let k = 0; k < count; k++) h[at + ids[k]] = addresses[k] < 0 ? 0 : data[addresses[k] + word];
    }
  };
}

export function storeOp(core: Core, access: Access, position: WordPosition, values: Register[]): Op {
  const { region, words } = access;
  return (lanes) => {
    const { i32: h, addresses } = core;
    const { ids, count } = lanes;
    locate(core, access, position, lanes);
    checkRaces(core, access, lanes, count);
    const data = region.memory.words;
    for (let w = 0; w < words.length; w++) {
      const { at, mask } = values[w];
      const word = words[w];
      for (let k = 0; k < count; k++) if (addresses[k] >= 0) data[addresses[k] + word] = h[at + (ids[k] & mask)];
    }
  };
}

/** Gives an atomic's new bits from its old ones and the call's operands. */
export type AtomicUpdate = (old: number, a: number, b: number) => number;

/** The lanes take their turns in order, or in reverse where the core tries another order. `out` receives what each found. */
export function atomicOp(
  core: Core,
  access: Access,
  position: WordPosition,
  update: AtomicUpdate,
  out: Register,
  [a = out, b = a]: Register[],
): Op {
  return (lanes) => {
    const { i32: h, addresses } = core;
    locate(core, access, position, lanes);
    const data = access.region.memory.words;
    out.mask = -1;
    const { ids, count } = lanes;
    const step = core.order ? -1 : 1;
    for (let k = core.order ? count - 1 : 0; k >= 0 && k < count; k += step) {
      const l = ids[k];
      const old = addresses[k] < 0 ? 0 : data[addresses[k]];
      if (addresses[k] >= 0) data[addresses[k]] = update(old, h[a.at + (l & a.mask)], h[b.at + (l & b.mask)]);
      h[out.at + l] = old;
    }
  };
}

/** A variable of each lane's own, a register for each word. `owners` lanes were active where it was declared. */
export interface Variable {
  registers: Register[];
  owners: number;
}

export function gatherOp(core: Core, registers: Register[], { base, offset }: WordPosition, outs: Register[]): Op {
  return (lanes) => {
    const h = core.i32;
    const { ids, count } = lanes;
    for (let w = 0; w < outs.length; w++) {
      const out = outs[w];
      if (!offset.mask && h[offset.at] >= 0) {
        move(core, out, registers[base + h[offset.at] + w], lanes, true);
        continue;
      }
      out.mask = -1;
      for (let k = 0; k < count; k++) {
        const l = ids[k];
        const start = h[offset.at + (l & offset.mask)];
        const source = registers[base + Math.max(0, start) + w];
        h[out.at + l] = start < 0 ? 0 : h[source.at + (l & source.mask)];
      }
    }
  };
}

export function scatterOp(core: Core, variable: Variable, { base, offset }: WordPosition, values: Register[]): Op {
  const { registers } = variable;
  return (lanes) => {
    const h = core.i32;
    const { ids, count } = lanes;
    for (let w = 0; w < values.length; w++) {
      const value = values[w];
      if (!offset.mask) {
        if (h[offset.at] >= 0) move(core, registers[base + h[offset.at] + w], value, lanes, count === variable.owners);
        continue;
      }
      for (let k = 0; k < count; k++) {
        const l = ids[k];
        if (h[offset.at + l] < 0) continue;
        const target = registers[base + h[offset.at + l] + w];
        core.spread(target);
        h[target.at + l] = h[value.at + (l & value.mask)];
      }
    }
  };
}
