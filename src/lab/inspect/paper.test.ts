import { expect, test } from 'vitest';
import { DEFAULT_SHAPE } from '../../agpu/report';
import { runExperiment } from '../run/run';
import { ALGORITHMS, boundsOf, experimentOf } from './paper';

const SHAPES = [
  DEFAULT_SHAPE,
  { p: 64, b: 8, M: 4096 },
  { p: 256, b: 64, M: 4096 },
  { p: 16, b: 4, M: 4096 },
  { p: 128, b: 128, M: 4096 },
];

async function count(algorithm, n, shape) {
  const result = await runExperiment(experimentOf(algorithm, n, shape), { model: shape });
  expect(result.status).toBe('right');
  return result.profile;
}

test.each(ALGORITHMS.flatMap((algorithm) => SHAPES.map((shape) => [algorithm.title, shape, algorithm])))(
  '%s on %j keeps to its bounds, and they are tight within a factor of 3',
  async (_, shape, algorithm) => {
    for (const n of [4096, 50_001]) {
      const [{ time, transactions }, bounds] = [await count(algorithm, n, shape), boundsOf(algorithm, n, shape)];
      expect(time).toBeLessThanOrEqual(bounds.time);
      expect(time).toBeGreaterThan(bounds.time / 3);
      expect(transactions).toBeLessThanOrEqual(bounds.transactions);
      expect(transactions).toBeGreaterThanOrEqual(Math.max(n / shape.b, bounds.transactions / 3));
    }
  },
);

test('cascading wins on time, by the factor of log W, and not on I/O', async () => {
  const shape = { p: 64, b: 32, M: 4096 };
  const [tree, cascading, ordered] = await Promise.all(ALGORITHMS.map((each) => count(each, 2 ** 16, shape)));
  expect(tree.time / cascading.time).toBeGreaterThan(6);
  expect(ordered.time / cascading.time).toBeLessThan(1.5);
  expect(tree.transactions / cascading.transactions).toBeLessThan(1.3);
});
