import { expect, test } from 'vitest';
import { testDevice } from '../../../test/device';
import { runExperiment } from './run';

const device = await testDevice({ portable: true });

function runHalves(body) {
  const main = `enable f16;
    @group(0) @binding(0) var<storage, read_write> out: array<f32>;
    @compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) { ${body} }`;
  return runExperiment({ workload: 'playground', params: { n: 4 }, kernels: { 'main.wgsl': main } }, { device });
}

test('the model takes the place of a GPU that lacks f16, and the result says so', async () => {
  const result = await runHalves('out[id.x] = f32(2048h + f16(id.x));');
  expect(result).toMatchObject({
    status: 'unchecked',
    machine: 'model',
    answer: { buffers: { out: Float32Array.of(2048, 2048, 2050, 2052) } },
  });
  expect(result.onModelBecause).toBe('the kernel uses f16, which this GPU lacks');
  expect(result.notes[0]).toContain('The model took the place of the GPU');
});

test('a fault in such a kernel is named at its line', async () => {
  const result = await runHalves('out[id.x] = 1h;');
  expect(result).toMatchObject({
    status: 'failed',
    diagnostics: [{ line: 3, message: "expected 'f32', and found 'f16'" }],
  });
});
