import type { Device } from './device';

const LANES = 256;
const TURNS = 1024;
const SUMS_PER_WORKGROUP = LANES * TURNS * 4;
const ROW = 1024;
const MAX_WORKGROUPS = 2 ** 20;
const ENOUGH_MS = 4;

const CODE = `
@group(0) @binding(0) var<storage, read_write> sink: u32;
@compute @workgroup_size(${LANES}) fn main(@builtin(global_invocation_id) id: vec3u) {
  var x = id.x;
  var y = id.y;
  for (var turn = 0u; turn < ${TURNS}u; turn++) {
    x += y ^ turn;
    y ^= x + turn;
  }
  if (x == 1u && y == 2u) { sink = x; }
}`;

const rates = new WeakMap<Device, Promise<number>>();

async function measure({ gpu }: Device): Promise<number> {
  const compute = { module: gpu.createShaderModule({ code: CODE }), entryPoint: 'main' };
  const pipeline = await gpu.createComputePipelineAsync({ layout: 'auto', compute });
  const buffer = gpu.createBuffer({ size: 4, usage: GPUBufferUsage.STORAGE });
  const entries = [{ binding: 0, resource: { buffer } }];
  const group = gpu.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  const time = async (workgroups: number): Promise<number> => {
    const commands = gpu.createCommandEncoder();
    const pass = commands.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(Math.min(workgroups, ROW), Math.ceil(workgroups / ROW));
    pass.end();
    const start = performance.now();
    gpu.queue.submit([commands.finish()]);
    await gpu.queue.onSubmittedWorkDone();
    return performance.now() - start;
  };
  // The work grows until it shows above the browser's own delay.
  const delayMs = Math.min(await time(1), await time(1));
  let [workgroups, ms] = [1, delayMs];
  while (ms < 1.5 * delayMs + ENOUGH_MS && workgroups < MAX_WORKGROUPS) ms = await time((workgroups *= 4));
  buffer.destroy();
  return (workgroups * SUMS_PER_WORKGROUP * 1000) / Math.max(ms, 1);
}

/** Sums per second that a device does at least. It is measured once, on the wall clock, in some tens of milliseconds. */
export function arithmeticRate(device: Device): Promise<number> {
  if (!rates.has(device)) rates.set(device, measure(device));
  return rates.get(device)!;
}
