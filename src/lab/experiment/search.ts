import type { Knob } from '../../workloads/workload';

/** A setting must be faster by this factor to count as better, since times vary. */
export const BETTER = 1.02;
export const MAX_TRIES = 60;
/** Up to this value an integer is also moved by 1, as suits padding. */
const SMALL = 2;

type Time = number | undefined;

/** The next values up and down. Sizes of tiles and workgroups go by powers of two. */
function neighboursOf({ isInteger, min = -Infinity, max = Infinity }: Knob, value: number, reach: number): number[] {
  const scaled = [value * reach, value / reach].map((each) => (isInteger ? Math.round(each) : each));
  const stepped = isInteger && value <= SMALL ? [value + 1, value - 1] : [];
  return [...new Set([...scaled, ...stepped])].filter((each) => each !== value && each >= min && each <= max);
}

/** Moves of one knob come first. Then two move together, since one often limits the other, and then one moves further. */
function* movesFrom(knobs: Knob[], values: number[]): Generator<number[]> {
  const moved = (from: number[], at: number, reach = 2): number[][] =>
    neighboursOf(knobs[at], from[at], reach).map((value) => from.with(at, value));
  for (const at of knobs.keys()) yield* moved(values, at);
  for (const first of knobs.keys())
    for (let second = first + 1; second < knobs.length; second++)
      yield* moved(values, first).flatMap((each) => moved(each, second));
  for (const at of knobs.keys()) yield* moved(values, at, 4);
}

/**
 * Looks for the fastest values of some knobs, from those that they have. It yields values to try, and is told their
 * time, or nothing if they cannot be used. It goes on from the first move that is better, until none is.
 */
export function* searchKnobs(knobs: Knob[]): Generator<number[], void, Time> {
  let values = knobs.map(({ value }) => value);
  let best = yield values;
  const tried = new Set([String(values)]);
  for (let hasMoved = best !== undefined; hasMoved;) {
    hasMoved = false;
    for (const move of movesFrom(knobs, values)) {
      if (tried.has(String(move)) || tried.size === MAX_TRIES) continue;
      tried.add(String(move));
      const time = yield move;
      if (time === undefined || time * BETTER >= best!) continue;
      [values, best, hasMoved] = [move, time, true];
      break;
    }
  }
}
