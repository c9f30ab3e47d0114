import { expect, test } from 'vitest';
import { testDevice } from '../../../test/device';
import { openRun } from './run';

const device = await testDevice({ portable: true });
const N = 100_001;

test.each([
  ['every element', 'if (i < N) { out[i] = a[i]; }', N, 8 * N],
  ['every 16th input', 'if (i < N / 16) { out[i] = a[16 * i]; }', Math.ceil(N / 16), N / 2],
  ['one input, over and over', 'if (i < N) { out[i] = a[0] + a[0]; }', N, 4 * N],
  ['ten elements', 'if (i < 10) { out[i] = a[i]; }', N, 80],
])('the playground counts the bytes of %s, and not all that are bound', async (_, body, invocations, bytes) => {
  const main = `const N = ${N}u;
    @group(0) @binding(0) var<storage> a: array<f32>;
    @group(0) @binding(1) var<storage, read_write> out: array<f32>;
    @compute @workgroup_size(256) fn main(@builtin(global_invocation_id) id: vec3u) { let i = id.x; ${body} }`;
  const params = { n: N, operations: 'n', passes: [{ entry: 'main', invocations }] };
  const run = await openRun({ version: 1, workload: 'playground', params, kernels: { 'main.wgsl': main } }, { device });
  const sampled = await run.start();
  const whole = (await run.reviews(run.control).next()).value;
  run.dispose();
  for (const { timing, traffic } of [sampled, whole ?? sampled]) {
    expect(Math.abs(traffic.bytes / bytes - 1)).toBeLessThan(0.03);
    expect((timing.rate * timing.kernelMs) / 1000).toBeCloseTo(traffic.bytes, 0);
  }
});
