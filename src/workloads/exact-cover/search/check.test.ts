import { expect, test } from 'vitest';
import { makePlan } from '../../../lab/experiment/plan';
import { modelInfo } from '../../../lab/inspect/model-session';
import { runExperiment } from '../../../lab/run/run';
import { TUNINGS } from '../../tuning';
import { arrange } from './arrange/arrange';
import { check } from './check';
import { SearchResults } from './results';

test('"no solution" is unchecked where the CPU cannot repeat the search, and no part of it has a solution', async () => {
  // An odd number of items cannot be paired off, and a search takes ages to find that out.
  const items = Array.from({ length: 31 }, (_, item) => `i${item}`);
  const pairs = items.flatMap((a, at) => items.slice(at + 1).map((b) => `${a} ${b}`));
  const input = { name: 'odd.dlx', text: [items.join(' '), ...pairs].join('\n') };
  const info = modelInfo();
  const { problem, variant } = await makePlan({ version: 1, workload: 'exact-cover', input }, info);
  const job = {
    problem,
    variant,
    tuning: TUNINGS.model,
    edited: new Set(),
    yieldToEventLoop: async () => {},
  };
  const findsNothing = { own: async () => 0n };
  expect((await check(job, new SearchResults(arrange(problem, 'count'), 'count'), findsNothing)).kind).toBe(
    'unchecked',
  );
});

test('an edit is unchecked where forced moves leave its kernel nothing to do', async () => {
  const input = { name: 'forced.dlx', text: 'a b\na\nb\n' };
  const experiment = { version: 1, workload: 'exact-cover', variant: 'depth-first', input };
  const kernels = { '3-depth-first.wgsl': '@compute @workgroup_size(64) fn main() {}' };
  expect((await runExperiment(experiment, {})).status).toBe('right');
  expect(await runExperiment({ ...experiment, kernels }, {})).toMatchObject({
    status: 'unchecked',
    answer: { count: '1' },
  });
});
