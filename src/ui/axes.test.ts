import { expect, test } from 'vitest';
import { linearTicks } from './axes';

test.each([
  [
    [0, 464],
    [0, 100, 200, 300, 400, 500],
  ],
  [
    [47.5, 100],
    [40, 60, 80, 100],
  ],
  [
    [0, 2],
    [0, 1, 2],
  ],
  [
    [0.1, 0.32],
    [0.1, 0.15, 0.2, 0.25, 0.3, 0.35],
  ],
  [
    [-8.5, 8.6],
    [-10, -5, 0, 5, 10],
  ],
  [[7], [6, 8]],
  [[0], [0, 1]],
  [[], [0, 1]],
])('an axis over %j has round ticks that just cover it', (values, ticks) => {
  expect(linearTicks(values)).toEqual(ticks);
});
