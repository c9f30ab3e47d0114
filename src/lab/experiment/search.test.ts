import { expect, test } from 'vitest';
import { MAX_TRIES, searchKnobs } from './search';
import { combinationsOf, withKnobs, withoutKnobs } from './sweep';

const knob = (member, value, more = {}) => ({ param: 'overrides', member, value, isInteger: true, min: 0, ...more });

function search(knobs, timeOf) {
  const tries = [];
  const steps = searchKnobs(knobs);
  for (let next = steps.next(); !next.done; next = steps.next(timeOf(...next.value))) tries.push(next.value);
  const time = (values) => timeOf(...values) ?? Infinity;
  return { tries, best: tries.reduce((a, b) => (time(b) < time(a) ? b : a)) };
}

test('a search trades one knob for another along a limit, and pads by one', () => {
  const timeOf = (x, y, pad) =>
    x * y > 256 ? undefined : (1 + Math.abs(Math.log2(x / 64))) * (pad === 1 ? 1 : 2) * (256 / (x * y)) ** 3;
  const { best, tries } = search([knob('X', 16), knob('Y', 16), knob('PAD', 0)], timeOf);
  expect(best).toEqual([64, 4, 1]);
  expect(new Set(tries.map(String)).size).toBe(tries.length);
});

test('it keeps to its bounds, its number of tries, and a start that works', () => {
  expect(search([knob('ON', 0, { max: 1 })], (on) => 2 - on).tries).toEqual([[0], [1]]);
  expect(search([knob('X', 1)], (x) => 1 / x).tries).toHaveLength(MAX_TRIES);
  expect(search([knob('X', 1)], () => undefined).tries).toEqual([[1]]);
});

test('two sweeps give every pair, and knobs are set and taken out again', () => {
  const knobs = [knob('X', 8), { param: 'uniforms', member: 'speed', value: 0 }];
  const pairs = combinationsOf([
    { knob: knobs[0], from: 4, to: 16, points: 3 },
    { knob: knobs[1], from: 0, to: 2, points: 2 },
  ]);
  expect(pairs.map(String)).toEqual(['4,0', '8,0', '16,0', '4,2', '8,2', '16,2']);
  const set = withKnobs({ n: 5, uniforms: { speed: { value: 0, min: 0, max: 1 }, other: 3 } }, knobs, pairs[5]);
  expect(set).toEqual({ n: 5, overrides: { X: 16 }, uniforms: { speed: { value: 2, min: 0, max: 2 }, other: 3 } });
  expect(withoutKnobs(set, knobs)).toEqual({ n: 5, uniforms: { other: 3 } });
});
