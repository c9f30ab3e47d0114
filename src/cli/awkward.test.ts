import { expect, test } from 'vitest';
import { complete } from '../lab/plan';
import { awkwardCases } from './awkward';

test('every awkward case is a valid experiment with a name of its own', async () => {
  const cases = awkwardCases([]);
  for (const { experiment } of cases) await expect(complete(experiment)).resolves.toBeDefined();
  expect(new Set(cases.map(({ name }) => name)).size).toBe(cases.length);
  expect(() => awkwardCases(['sum'])).toThrow('"sum" has no awkward cases');
});
