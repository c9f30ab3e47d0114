import { expect, test } from 'vitest';
import { awkwardCases } from '../workloads/awkward';
import { complete } from './plan';

test('every awkward case is a valid experiment with a name of its own', async () => {
  const cases = awkwardCases([]);
  for (const { workload, params } of cases)
    await expect(complete({ version: 1, workload, params })).resolves.toBeDefined();
  expect(new Set(cases.map(({ name }) => name)).size).toBe(cases.length);
  expect(() => awkwardCases(['sum'])).toThrow('"sum" has no awkward cases');
});
