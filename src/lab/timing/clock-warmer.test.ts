import { expect, onTestFinished, test, vi } from 'vitest';
import { testDevice } from '../../../test/device';
import { Control } from '../host/control';
import { ClockWarmer } from './clock-warmer';

/** A clock that behaves like an H100's: six times slower at rest, and up again after 300 ms of heavy work. */
function governed() {
  const gpu = { now: 0, busyMs: 0, slowdown: () => (gpu.busyMs < 150 ? 6 : gpu.busyMs < 300 ? 5 : 1) };
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => gpu.now);
  onTestFinished(() => clock.mockRestore());
  const warmer = new ClockWarmer(async (workgroups, times) => {
    const ms = times * (0.006 + workgroups / 30_000) * gpu.slowdown();
    gpu.now += ms;
    if (workgroups > 1) gpu.busyMs += ms;
    return ms;
  });
  return { gpu, warmer, control: new Control() };
}

test('a warm-up outlasts the steps of a rising clock, and costs next to nothing once it is up', async () => {
  const { gpu, warmer, control } = governed();
  const [resting, warm] = [await warmer.probeMs(), await warmer.warmUp(control)];
  expect(resting / warm).toBeCloseTo(6);
  const before = gpu.now;
  await warmer.warmUp(control);
  expect(gpu.now - before).toBeLessThan(100);
  gpu.busyMs = 0;
  expect(await warmer.warmUp(control)).toBe(warm);
});

test('a measurement during which the clock fell is made again', async () => {
  const { gpu, warmer, control } = governed();
  let turns = 0;
  const slowdown = await warmer.atFullSpeed(control, async () => {
    if (turns++ === 0) gpu.busyMs = 0;
    return gpu.slowdown();
  });
  expect([slowdown, turns]).toEqual([1, 2]);
});

test('a probe runs on a real adapter', async () => {
  expect(await (await ClockWarmer.on(await testDevice())).probeMs()).toBeGreaterThan(0);
});
