import { expect, onTestFinished, test, vi } from 'vitest';
import { testDevice } from '../../../test/device';
import { Control } from '../host/control';
import { ClockWarmer } from './clock-warmer';

/** A clock that behaves like an H100's: six times slower at rest, and up again after 300 ms of heavy work. */
function governed() {
  const gpu = { now: 0, busyMs: 0, slowdown: () => (gpu.busyMs < 150 ? 6 : gpu.busyMs < 300 ? 5 : 1) };
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => gpu.now);
  onTestFinished(() => clock.mockRestore());
  const pulse = new ClockWarmer(async (workgroups, times) => {
    const ms = times * (0.006 + workgroups / 30_000) * gpu.slowdown();
    gpu.now += ms;
    if (workgroups > 1) gpu.busyMs += ms;
    return ms;
  });
  return { gpu, pulse, control: new Control() };
}

test('waking outlasts the steps of a rising clock, and costs next to nothing once it is up', async () => {
  const { gpu, pulse, control } = governed();
  const [resting, awake] = [await pulse.take(), await pulse.wake(control)];
  expect(resting / awake).toBeCloseTo(6);
  const before = gpu.now;
  await pulse.wake(control);
  expect(gpu.now - before).toBeLessThan(100);
  gpu.busyMs = 0;
  expect(await pulse.wake(control)).toBe(awake);
});

test('a measurement during which the clock fell is made again', async () => {
  const { gpu, pulse, control } = governed();
  let turns = 0;
  const slowdown = await pulse.awake(control, async () => {
    if (turns++ === 0) gpu.busyMs = 0;
    return gpu.slowdown();
  });
  expect([slowdown, turns]).toEqual([1, 2]);
});

test('a pulse can be taken on a real adapter', async () => {
  expect(await (await ClockWarmer.on(await testDevice())).take()).toBeGreaterThan(0);
});
