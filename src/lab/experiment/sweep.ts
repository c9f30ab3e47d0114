import type { Knob } from '../../workloads/workload';

type Params = Record<string, unknown>;

export interface Sweep {
  knob: Knob;
  from: number;
  to: number;
  points: number;
}

/** The values of a sweep: evenly spaced on a log axis where both ends are positive, and never one twice. */
export function sweepValues({ knob, from, to, points }: Sweep): number[] {
  const values = Array.from({ length: points }, (_, index) => {
    const share = points > 1 ? index / (points - 1) : 0;
    const value = from > 0 && to > 0 ? from * (to / from) ** share : from + (to - from) * share;
    return knob.isInteger ? Math.round(value) : Number(value.toPrecision(4));
  });
  return [...new Set(values)];
}

/** Every combination of the values of some sweeps. The first changes fastest. */
export function combinationsOf(sweeps: Sweep[]): number[][] {
  return sweeps.reduce<number[][]>(
    (before, sweep) => sweepValues(sweep).flatMap((value) => before.map((values) => [...values, value])),
    [[]],
  );
}

/** Parameters with some knobs set. A slider stays one, and grows to hold its value. */
export function withKnobs(params: Params = {}, knobs: Knob[], values: number[]): Params {
  return knobs.reduce((before, { param, member }, at) => {
    const value = values[at];
    if (member === undefined) return { ...before, [param]: value };
    const members = (before[param] ?? {}) as Params;
    const slider = members[member] as { min: number; max: number } | undefined;
    const setting =
      typeof slider === 'object'
        ? { value, min: Math.min(slider.min, value), max: Math.max(slider.max, value) }
        : value;
    return { ...before, [param]: { ...members, [member]: setting } };
  }, params);
}

export function withoutKnobs(params: Params = {}, knobs: Knob[]): Params {
  const entries = Object.entries(params).flatMap(([name, value]): [string, unknown][] => {
    const members = knobs.filter(({ param }) => param === name).map(({ member }) => member);
    if (!members.length) return [[name, value]];
    const others = members.includes(undefined)
      ? []
      : Object.entries(value as Params).filter(([key]) => !members.includes(key));
    return others.length ? [[name, Object.fromEntries(others)]] : [];
  });
  return Object.fromEntries(entries);
}
