import { expect, test } from 'vitest';
import { testDevice } from '../../../test/device';
import { describeChange } from '../../explain/change';
import { gpuProfile } from '../../explain/gpu-profile';
import { STORED_GPUS } from '../../explain/stored-gpus';
import { loadWorkload } from '../../workloads/registry';
import { findEntry, findPreset, fromPreset } from '../experiment/experiment';
import { Control } from '../host/control';
import { openRun, runExperiment } from '../run/run';
import { calibrate } from '../timing/calibration';
import { explainExperiment } from './explain';

const device = await testDevice();
const { h100, m1 } = STORED_GPUS;
const explain = (experiment, gpu = h100) => explainExperiment({ version: 1, ...experiment }, gpu, new Control());

async function starter(id, n) {
  const experiment = await fromPreset(
    'playground',
    findPreset((await loadWorkload(findEntry('playground'))).presets, id),
  );
  return { ...experiment, params: { ...experiment.params, n } };
}

const playground = (text, params) => ({
  version: 1,
  workload: 'playground',
  params,
  kernels: { 'main.wgsl': text, 'reference.wgsl': '' },
});

test('a scattered store is found on its line, and the tile that mends it is told apart', async () => {
  const naive = (await explain(await starter('transpose-naive', 4096))).diagnosis;
  const tiled = (await explain(await starter('transpose-tiled', 4096))).diagnosis;
  expect(naive.sentence).toBe("The cache is the limit. Line 11 moves 8 times the bytes of 'turned' that it uses.");
  expect(naive.lines[0]).toMatchObject({ file: 'main.wgsl', line: 11 });
  expect(naive.lines.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1, 1);
  expect(describeChange(naive, tiled, 'before')).toMatch(
    /^\d\.\d× as fast as before.* the cache fell .* Memory is now the limit\.$/,
  );
  expect(describeChange(tiled, naive, 'before')).toMatch(/as slow as before.* the cache rose/);
});

test('a tile that saves only what the cache had served is told so', async () => {
  const naive = (await explain(await starter('convolution-naive', 2048))).diagnosis;
  const tiled = (await explain(await starter('convolution-tiled', 2048))).diagnosis;
  expect(describeChange(naive, tiled, 'before')).toMatch(/^About as fast .* the cache already served those loads/);
});

test('a kernel at its limit is told so, at a size of which nothing is ever held whole', async () => {
  const { diagnosis } = await explain({ workload: 'reduction', variant: 'subgroups', params: { n: 2 ** 28 } });
  expect(diagnosis).toMatchObject({
    limit: 'memory',
    findings: [],
    sentence: expect.stringContaining('is at that limit'),
  });
  expect(diagnosis.memoryBytes / 2 ** 30).toBeCloseTo(1, 1);
});

test('a problem that is too small is told so, and keeps the waste that a larger one would show', async () => {
  const { diagnosis } = await explain(await starter('transpose-naive', 64));
  expect(diagnosis.sentence).toContain('The problem is too small for this GPU.');
  expect(diagnosis.findingsAtScale[0]).toMatchObject({ line: 11, lesson: 'coalescing' });
});

test("a laptop's wider sectors waste more", async () => {
  const { diagnosis } = await explain(await starter('transpose-naive', 2048), m1);
  expect(diagnosis).toMatchObject({ gpu: 'Apple M1', source: expect.stringContaining('Not measured') });
  expect(diagnosis.findings[0].message).toContain('32 times');
});

test('without a run, one that its results end is not explained as a whole', async () => {
  const { diagnosis, counts } = await explain({ workload: 'jacobi-grid', params: { n: 2048 } });
  expect([diagnosis.sentence, counts]).toEqual([expect.stringContaining('only a real run shows'), undefined]);
});

test('the scaled counts are those of the whole run', async () => {
  const experiment = { version: 1, workload: 'reduction', variant: 'strided', params: { n: 2 ** 22 } };
  const [{ counts }, { profile }] = [await explain(experiment), await runExperiment(experiment, {})];
  for (const name of ['steps', 'span', 'time', 'transactions', 'bankConflicts', 'workgroups'])
    expect(counts[name] / profile[name], name).toBeCloseTo(1, 1);
});

const STEPS = `@group(0) @binding(0) var<storage, read_write> turns: array<u32>;
@group(0) @binding(1) var<storage, read_write> sums: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  for (var k = 0u; k < turns[id.x]; k++) { sums[id.x] += k; }
  turns[id.x]++;
}`;

test.each([
  ['the adapter', { device }],
  ['the model', {}],
])('a run on %s is sampled all along, with the data that each dispatch found', async (_, where) => {
  const experiment = playground(STEPS, { n: 64, passes: [{ entry: 'main', workgroups: 1, repeat: 300 }] });
  const explained = await runExperiment(experiment, { ...where, keepsJournal: true, timing: 'compare' });
  const { profile, digest } = await runExperiment(experiment, {});
  expect([explained.digest, explained.scaledProfile.dispatches]).toEqual([digest, 300]);
  expect(Math.abs(explained.scaledProfile.steps / profile.steps - 1)).toBeLessThan(0.1);
});

test('a measured time that is far from the estimate is not explained', async () => {
  const run = await openRun(await starter('add-coalesced', 1000), { device, keepsJournal: true });
  await run.start();
  // The adapter passes for an H100, and is a thousand times slower.
  Object.defineProperty(run, 'machine', { value: { ...device.info, kind: 'gpu', name: h100.name } });
  const { diagnosis, counts } = await run.explain(h100, new Control());
  run.dispose();
  expect([diagnosis.sentence, counts]).toEqual([expect.stringMatching(/^Lockstep cannot explain this run/), undefined]);
});

test('calibration gives a whole profile, like the stored ones', async () => {
  for (const profile of [await calibrate(device, new Control()), h100, m1])
    expect(gpuProfile.parse(profile)).toEqual(profile);
});

test('a CUDA program is explained on its own lines and in its own words', async () => {
  const text = `__global__ void twice(float *x) {
    x[blockIdx.x] *= 2;
  }
  int main() { float *x; cudaMalloc(&x, 1 << 22); cudaMemset(x, 0, 1 << 22); twice<<<60000, 1>>>(x); cudaFree(x); }`;
  const { diagnosis } = await explain({ workload: 'cuda', kernels: { 'main.cu': text } });
  expect(diagnosis.findings[0]).toMatchObject({
    file: 'main.cu',
    line: 1,
    message: expect.stringContaining('A block of 1 thread'),
  });
});
