import { expect, onTestFinished, test, vi } from 'vitest';
import { testDevice } from '../../../test/device';
import { WORK_PER_SECOND } from '../../agpu/model-machine';
import { makePlan } from '../experiment/plan';
import { Control } from '../host/control';
import { createRun, openRun, runExperiment } from '../run/run';
import { coverageSentence } from '../verdict/wording';
import { forecastLongRun } from './forecast';
import { ModelSession, modelInfo } from './model-session';

const device = await testDevice();

const kernel = (body: string, top = '') => `${top}
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&out)) { ${body} }
}`;
// A real compiler drops the unused value.
const SLOW_ON_THE_MODEL = kernel(
  'var x = id.x; for (var i = 0u; i < 1000u; i++) { x = (x * x + i) ^ (x >> 3u); _ = atan(vec4(f32(x))); } out[id.x] = x;',
);
const playground = (n: number, main: string, reference?: string) => ({
  version: 1,
  workload: 'playground',
  params: { n },
  kernels: { 'main.wgsl': main, ...(reference && { 'reference.wgsl': reference }) },
});

test('a race between distant workgroups escapes the sample, and is found in the whole run', async () => {
  const run = await openRun(playground(20_000, kernel('out[id.x % 1024u] += 1u;')), { device });
  const first = await run.start();
  expect(first).toMatchObject({ status: 'unchecked', hazards: [] });
  expect(first.modelShare).toBeCloseTo(4 / 313);
  const revised = [];
  for await (const result of run.reviews(new Control())) revised.push(result);
  expect(revised).toMatchObject([{ status: 'wrong', hazards: [{ kind: 'race' }] }]);
  run.dispose();
});

test('the whole run is covered where the model can do it in seconds, and a stated share where not', async () => {
  const sum = (n) =>
    runExperiment(
      { version: 1, workload: 'reduction', variant: 'divergent', params: { n } },
      { device, explain: true },
    );
  expect(await sum(30_000)).toMatchObject({ status: 'right', modelShare: 1, modelSize: undefined });
  const large = await runExperiment(playground(2 ** 18, SLOW_ON_THE_MODEL), { device });
  expect([large.status, large.modelShare]).toEqual(['unchecked', 4 / 4096]);
});

test('says so if the time runs out while other orders are tried', async () => {
  const top = '@group(0) @binding(1) var<storage, read_write> taken: atomic<u32>;';
  const main = kernel('var x = 0u; for (var i = 0u; i < 200u; i++) { x ^= i; } out[atomicAdd(&taken, 1u)] = x;', top);
  const sentence = async () => coverageSentence(await runExperiment(playground(20_000, main), { device }));
  expect(await sentence()).toBe('No hazard in the whole run.');

  const [setUp, now] = [ModelSession.prototype.setUp, performance.now.bind(performance)];
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(ModelSession.prototype, 'setUp').mockImplementation(function () {
    const { order, sampledWorkgroups } = this.options;
    if (order && !sampledWorkgroups) vi.spyOn(performance, 'now').mockImplementation(() => now() + 60_000);
    return setUp.call(this);
  });
  expect(await sentence()).toMatch(/^No hazard in the whole run, with its atomics in one order/);
});

test('a fault in the review leaves a right run right, with a note', async () => {
  const plan = await makePlan({ version: 1, workload: 'reduction', params: { n: 100_000 } }, device.info);
  const small = { ...plan.workload.small, size: () => JSON.parse('broken') };
  const run = createRun({ ...plan, workload: { ...plan.workload, small } }, { device });
  await run.start();
  const revised = [];
  for await (const result of run.reviews(new Control())) revised.push(result);
  expect(revised).toMatchObject([{ status: 'right', notes: [expect.stringMatching(/review is incomplete/)] }]);
  run.dispose();
});

test('a kernel that is wrong at the ragged size is wrong, although the answer at its own size matches', async () => {
  const { workload } = await makePlan({ version: 1, workload: 'reduction' }, modelInfo());
  const text = workload.kernels['3-sequential.wgsl'];
  const dropsItsTail = text.replace('>= segment.count', '>= segment.count - segment.count % 2u');
  expect(dropsItsTail).not.toBe(text);
  const experiment = {
    version: 1,
    workload: 'reduction',
    params: { n: 4096 },
    kernels: { '3-sequential.wgsl': dropsItsTail },
  };
  expect(await runExperiment(experiment, { device })).toMatchObject({
    status: 'wrong',
    check: { kind: 'passed' },
    message: expect.stringMatching(/On the model the answer is wrong at n = /),
  });
});

test.each([
  [500, kernel('out[id.x] = 2u;')],
  [2 ** 18, SLOW_ON_THE_MODEL],
])('a race in the reference is not blamed on the kernel, at n = %i', async (n, main) => {
  const { status, message } = await runExperiment(playground(n, main, kernel('out[id.x / 2u] += 1u;')), { device });
  expect([status, message]).toEqual(['failed', expect.stringMatching(/^The fault is in reference.wgsl/)]);
});

test('says so where the model and the GPU differ', async () => {
  const { min } = device.info.subgroups;
  const main = kernel('out[id.x] = width;', 'enable subgroups;').replace(
    'vec3u',
    'vec3u, @builtin(subgroup_size) width: u32',
  );
  const { warnings } = await runExperiment(playground(100, main), { device, model: { b: min === 128 ? 4 : 128 } });
  expect(warnings.map(({ kind }) => kind)).toContain('machines-differ');
});

test.each([
  ['reduction', { n: 500_000 }],
  ['matrix-chain', { n: 120 }],
  ['jacobi-grid', { n: 12 }],
  ['exact-cover', { puzzle: 'queens', n: 9 }],
  ['playground', { n: 100_000 }],
])("the forecast of the model's work on %s is within a factor of 3", async (workload, params) => {
  const plan = await makePlan({ version: 1, workload, params }, modelInfo());
  const { seconds } = await forecastLongRun(0, plan, new Control(), {});
  const run = new ModelSession(plan, new Control());
  await run.setUp();
  await run.run();
  expect(Math.abs(Math.log((seconds * WORK_PER_SECOND) / run.machine.work))).toBeLessThan(Math.log(3));
});

test("a user's file that is too long for the model is told the size that fits", async () => {
  const input = { name: 'long.fa', text: `>long\n${'GGGAAACCCU'.repeat(400)}` };
  const { status, message, forecast } = await runExperiment(
    { version: 1, workload: 'rna', variant: 'band', input },
    { longRun: 'refuse' },
  );
  expect([status, forecast.fitting.settable]).toEqual(['refused', false]);
  expect(message).toMatch(/about \d+ (minutes|hours).*An input with “\w+” at \d{3} would take/);
});
