import { expect, test } from 'vitest';
import { testDevice } from '../../test/device';
import { findEntry, fromPreset } from '../lab/experiment/experiment';
import { openRun } from '../lab/run/run';
import { loadWorkload } from './registry';

const device = await testDevice();

// prettier-ignore
test.each([
  ['playground', { preset: 'add-coalesced' }, 'main.wgsl', 'a[id.x] + b[id.x]', 'a[id.x] - b[id.x]', /not on other random numbers in "a", "b"/],
  ['playground', { preset: 'add-coalesced' }, 'main.wgsl', 'a[id.x] + b[id.x]', 'a[id.x ^ 1] + b[id.x]', /not on other random numbers/],
  ['reduction', { variant: 'subgroups', params: { n: 100_003 } }, '5-subgroups.wgsl', 'i == whole_fours &&', 'false &&', /differs from the CPU/],
  ['reduction', { variant: 'sequential', params: { n: 400_000, type: 'f32' } }, '3-sequential.wgsl', 'i >= segment.count', 'i + 3u >= segment.count', /exactly once/],
  ['reduction', { input: { name: 'zeros', text: '0\n0\n0\n' } }, 'sum.wgsl', 'add(left, right)', 'larger(left, right)', /set "operator" to "custom"/],
  ['triangulation', { variant: 'diagonals', params: { n: 700 } }, '1-diagonals.wgsl', 'k < j;', 'k + i / 640u < j;', /^The table's cell \(64\d, /],
  ['matrix-chain', { variant: 'tiles', params: { n: 700 } }, 'chain.wgsl', 'rows * inner * columns', 'rows + inner * columns', /cell \(0, 2\).*My own objective/],
  ['jacobi-grid', { variant: 'global', params: { n: 2048, sweeps: 8 } }, '1-global.wgsl', 'if (max', 'if (id.y / 8u == 128u || max', /differs from the analytic one/],
  ['gp-boolean', { variant: 'bit-parallel', params: { problem: 'mux6', population: 512, generations: 60 } }, '2-bit-parallel.wgsl', 'word, wrong)', 'word, ~wrong)', /by which lexicase selects/],
  ['jacobi-linear', { variant: 'sparse-sliced', params: { system: 'square', n: 10_000 } }, '6-sparse-sliced.wgsl', 'others += dot', 'others = dot', /^A sweep of a random vector differs from the CPU's\.$/],
  ['exact-cover', { variant: 'depth-first', params: { n: 9 } }, '3-depth-first.wgsl', 'id.x < crew.threads', 'id.x < min(crew.threads, 256u)', /The search has stalled/],
])('%s with %j is not right after an edit of %s', async (id, { preset, ...rest }, file, from, to, message) => {
  const workload = await loadWorkload(findEntry(id));
  const start = preset ? await fromPreset(id, workload.presets.find((each) => each.id === preset)) : { version: 1, workload: id };
  const text = start.kernels?.[file] ?? workload.kernels[file];
  const run = await openRun({ ...start, ...rest, kernels: { ...start.kernels, [file]: text.replace(from, to) } }, { device });
  const result = await run.start().finally(() => run.dispose());
  expect(result.status).toBe(id === 'exact-cover' ? 'failed' : 'wrong');
  // The model may have met the fault first, at its own size.
  expect(result.check?.message ?? result.message).toMatch(message);
});
