import { expect, test } from 'vitest';
import { testDevice } from '../../test/device';
import { awkwardCases } from '../workloads/awkward';
import { complete } from './plan';
import { runExperiment } from './run';

const device = await testDevice({ portable: true });

/** What a software adapter does in about a second. `lockstep bench --awkward` runs the cases at their own sizes. */
const LIMITS = {
  reduction: { n: 100_003 },
  filter: { n: 100_003 },
  'gp-boolean': { population: 65, generations: 2 },
  'gp-data': { population: 65, n: 1009, rows: 257 },
  triangulation: { n: 129 },
  'matrix-chain': { n: 64 },
  rna: { n: 65 },
  npdp: { n: 129 },
  'exact-cover': { n: 7 },
  'jacobi-grid': { n: 67 },
  'jacobi-linear': { n: 257 },
  'jacobi-eigen': { n: 33, batch: 7 },
};

const cut = awkwardCases([])
  .filter(({ params }) => params)
  .map(({ workload, params }) => {
    const limited = Object.entries(params).map(([name, value]) => [
      name,
      name in LIMITS[workload] ? Math.min(value, LIMITS[workload][name]) : value,
    ]);
    return JSON.stringify({ workload, params: Object.fromEntries(limited) });
  });

test.each([...new Set(cut)])('%s is right', async (text) => {
  const { status, message } = await runExperiment({ version: 1, ...JSON.parse(text) }, { device });
  expect([status, message]).toEqual(['right', undefined]);
});

test('at its own size, every awkward case is a valid experiment with a name of its own', async () => {
  const cases = awkwardCases([]);
  for (const { workload, params } of cases)
    expect((await complete({ version: 1, workload, params })).experiment.params).toMatchObject(params ?? {});
  expect(new Set(cases.map(({ name }) => name)).size).toBe(cases.length);
  expect(() => awkwardCases(['sum'])).toThrow('"sum" has no awkward cases');
});
