import { expect, onTestFinished, test, vi } from 'vitest';
import { testDevice } from '../../../test/device';
import { failWhen, pollEvery, zeroTimestamps } from '../../../test/quirks';
import { openDevice } from '../../cli/dawn';
import { slices } from '../../workloads/common/slices';
import { runExperiment } from '../run/run';

await testDevice();
const FILTER = { version: 1, workload: 'filter', variant: 'single-pass', params: { n: 20_000 } } as const;
const QUEENS = {
  version: 1,
  workload: 'exact-cover',
  variant: 'frontier',
  params: { puzzle: 'queens', n: 5 },
} as const;

/** A device that meets the quirks from its first moment. */
async function freshDevice(options?) {
  const device = await openDevice(options);
  onTestFinished(() => device.close());
  return device;
}

test('a GPU that skips empty passes is still timed on its own clock', async () => {
  zeroTimestamps('empty passes');
  const start = performance.now();
  const { timing } = await runExperiment(FILTER, { device: await freshDevice() });
  expect(timing.clock).toBe('device');
  expect(timing.kernelMs).toBeGreaterThan(0);
  expect(timing.kernelMs).toBeLessThan(performance.now() - start);
});

test('a GPU whose timestamps are all 0 is timed on the wall clock', async () => {
  zeroTimestamps('all');
  const device = await freshDevice();
  const { status, timing, comparison } = await runExperiment(FILTER, { device, timing: 'compare' });
  expect([status, timing.clock, device.clock.works]).toEqual(['right', 'wall', false]);
  expect(timing.kernelMs).toBeGreaterThan(0);
  expect(comparison.copyRate).toBeLessThan(Infinity);
});

test('timestamps that run backwards or outlast the wall clock are not believed', async () => {
  const { clock } = await freshDevice();
  const read = (...stamps) => clock.elapsedMs(BigUint64Array.from(stamps, BigInt), 10);
  expect([read(9e6, 5e6), read(1e6, 5e6), read(1e6, 5e9), read(0, 5e6)]).toEqual([undefined, 4, undefined, undefined]);
  expect(clock.works).toBe(true);
});

test('a browser that reports on a timer is nudged', async () => {
  pollEvery(500, { onSubmit: true });
  const device = await freshDevice();
  const submit = vi.spyOn(device.gpu.queue, 'submit');
  expect((await runExperiment(QUEENS, { device })).status).toBe('right');
  expect(submit).toHaveBeenCalledWith([]);
});

test('where nudging does not help, a wall time full of waiting is given as a bound', async () => {
  pollEvery(100);
  const { timing } = await runExperiment(QUEENS, { device: await freshDevice() });
  expect(timing).toMatchObject({ clock: 'wall', upperBound: true });
});

test.each([0, 100])('slices keep a GPU busy whose results are reported every %i ms', async (period) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [start, STEP_MS, STEPS] = [performance.now(), 0.05, 1e6];
  let freeAt = start;
  const queue = (_, count) => {
    freeAt = Math.max(freeAt, performance.now()) + count * STEP_MS;
    const reportedAt = period ? Math.ceil(freeAt / period) * period : freeAt;
    return new Promise((resolve) => setTimeout(resolve, reportedAt - performance.now()));
  };
  const job = { stepping: false, tuning: { runsAhead: true }, machine: { info: { readbackMs: period } } };
  const running = (async () => {
    for await (const _ of slices(job, { steps: STEPS, queue }));
  })();
  await vi.runAllTimersAsync();
  await running;
  expect((STEPS * STEP_MS) / (performance.now() - start)).toBeGreaterThan(0.93);
});

test('a fault while timing leaves the verdict as it was', async () => {
  let judged = false;
  failWhen('createBuffer', () => judged);
  const onEvent = ({ type }) => void (judged ||= type === 'verdict');
  const result = await runExperiment(FILTER, { device: await freshDevice(), timing: 'compare', onEvent });
  expect(result).toMatchObject({ status: 'right', notes: [expect.stringMatching(/timing is incomplete.*gave up/)] });
});
