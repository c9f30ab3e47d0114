import { afterEach, describe, expect, test, vi } from 'vitest';
import { testDevice } from '../../../test/device';
import { makePlan } from '../experiment/plan';
import { Control } from '../host/control';
import { modelInfo } from '../inspect/model-session';
import { createRun } from './run';

const gpu = await testDevice();
let edits = 0;
afterEach(() => vi.restoreAllMocks());

/** The plan with one more line in the last function of its first tab, such as no cache has seen. */
function edited(plan, machine, line = `var mark = ${++edits}u; mark++;`) {
  const [{ file, text }] = plan.tabs;
  const kernels = { [file]: text.replace(/^[^]*\nfn [^{]*\{/, `$& ${line}`) };
  return makePlan({ ...plan.experiment, kernels }, machine, plan);
}

function spies() {
  const { Module } = WebAssembly;
  return {
    pipelines: vi.spyOn(gpu.gpu, 'createComputePipelineAsync'),
    modules: vi.spyOn(WebAssembly, 'Module').mockImplementation(function (bytes) {
      return new Module(bytes);
    }),
    submits: vi.spyOn(gpu.gpu.queue, 'submit'),
  };
}

describe.each([
  ['a GPU', gpu],
  ['the model', undefined],
])('on %s', (_, device) => {
  const machine = device?.info ?? modelInfo();

  async function firstRun(experiment) {
    const run = createRun(await makePlan({ version: 1, ...experiment }, machine), { device });
    await run.start();
    for await (const revised of run.reviews(new Control())) expect(revised.status).toBe('right');
    return run;
  }

  test.each([
    { workload: 'reduction', variant: 'strided', params: { n: 5000 } },
    { workload: 'matrix-chain', variant: 'diagonals', params: { n: 9 } },
    { workload: 'transpose', variant: 'tile', params: { n: 40 } },
  ])('an edit of $workload that was compiled ahead runs with nothing left to compile', async (experiment) => {
    const first = await firstRun(experiment);
    const next = await edited(first.plan, machine);
    const { pipelines, modules, submits } = spies();
    await first.compileAhead(next, new Control());
    first.dispose();
    expect([pipelines.mock.calls.length > 0, modules.mock.calls.length > 0]).toEqual([!!device, true]);
    expect(submits).not.toHaveBeenCalled();

    vi.clearAllMocks();
    const run = createRun(next, { device });
    expect((await run.start()).status).toBe('right');
    run.dispose();
    const entries = pipelines.mock.calls.map(([{ compute }]) => compute.entryPoint);
    expect([entries, modules.mock.calls.length]).toEqual([[], 0]);
  });

  test('a fault is left for the run to name', async () => {
    const first = await firstRun({ workload: 'reduction', variant: 'strided', params: { n: 5000 } });
    const next = await edited(first.plan, machine, 'let mark: u32 = 1.5;');
    await first.compileAhead(next, new Control());
    first.dispose();
    const run = createRun(next, { device });
    expect(await run.start()).toMatchObject({ status: 'failed', diagnostics: [{ severity: 'error' }] });
    run.dispose();
  });
});

test('the CPU is timed once for a problem, however often its kernel is edited', async () => {
  const cpuOf = async (plan) => (await createRun(plan, { device: gpu, timing: 'compare' }).start()).comparison.cpu;
  const first = await makePlan({ version: 1, workload: 'reduction', params: { n: 5000 } }, gpu.info);
  const larger = await makePlan({ ...first.experiment, params: { n: 6000 } }, gpu.info, first);
  const cpu = await cpuOf(first);
  expect(cpu.rate).toBeGreaterThan(0);
  expect(await cpuOf(await edited(first, gpu.info))).toBe(cpu);
  expect(await cpuOf(larger)).not.toBe(cpu);
});
