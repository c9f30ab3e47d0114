import { expect, fragmentOf, open, run, test, verdict } from './lab';

const HALVES = `enable f16;
@group(0) @binding(0) var<storage, read_write> out: array<f16>;
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) { out[id.x] = f16(id.x) + 2048; }`;

test('the model runs a kernel that the GPU lacks a feature for, and the page says so', async ({ page }) => {
  await open(page, fragmentOf({ workload: 'playground', params: { n: 4 }, kernels: { 'main.wgsl': HALVES } }));
  await run(page);
  await expect(page.locator('.answer')).toContainText(/2,?048, 2,?048, 2,?050, 2,?052/);
  await expect(verdict(page, 'Fast?')).toContainText('because the kernel uses f16, which this GPU lacks.');
});
