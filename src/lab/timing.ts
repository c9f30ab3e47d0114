import type { GpuMachine } from '../gpu/gpu-machine';
import type { Outcome, Program, Progress } from '../workloads/workload';
import type { Control } from './control';
import { drive } from './host';

/** Runs shorter than this are repeated for timing. A longer one averages over itself. */
export const REPEAT_BELOW_MS = { compare: 100, bench: 3000 };
const SAMPLES = 7;
/** A sample spans this much device time where it can, since a browser's GPU clock ticks every 65.5 µs. */
const SAMPLE_MS = 2;
const MOST_REPLAYS = 400;
const SAMPLE_WALL_MS = 15;

export type Effort = keyof typeof REPEAT_BELOW_MS;

export interface Lap {
  outcome: Outcome<unknown>;
  /** The honest time of the algorithm, on `clock`. */
  ms: number;
  clock: 'device' | 'wall';
  wallMs: number;
  replay?: () => void;
}

/** Runs a host program once, on the clock. */
export async function lap(
  machine: GpuMachine,
  program: Program<unknown>,
  control: Control,
  onProgress?: (progress: Progress) => void,
): Promise<Lap> {
  const start = performance.now() - control.pausedMs;
  machine.startClock();
  const outcome = await drive(program, control, onProgress);
  const wallMs = performance.now() - control.pausedMs - start;
  const { deviceMs, replay } = await machine.stopClock();
  if (outcome.hostInLoop) return { outcome, wallMs, ms: wallMs, clock: 'wall' };
  return {
    outcome,
    wallMs,
    replay,
    ms: deviceMs ?? wallMs,
    clock: deviceMs === undefined ? 'wall' : 'device',
  };
}

export async function timeBatch(machine: GpuMachine, replay: () => void, times: number): Promise<number> {
  const start = performance.now();
  machine.startClock();
  for (let i = 0; i < times; i++) replay();
  const { deviceMs } = await machine.stopClock();
  if (deviceMs !== undefined) return deviceMs;
  await machine.finish();
  return performance.now() - start;
}

/** Times queued work in batches, each long enough to dwarf the clock's tick or, without a clock, a readback's delay. */
export async function timeReplays(machine: GpuMachine, replay: () => void): Promise<number[]> {
  const batch = (times: number): Promise<number> => timeBatch(machine, replay, times);
  await machine.finish();
  const delay = await batch(0);
  let times = 1;
  while (times < MOST_REPLAYS && (await batch(times)) < SAMPLE_MS + 3 * delay)
    times = Math.min(MOST_REPLAYS, times * 4);
  const samples = [];
  while (samples.length < SAMPLES) {
    const ms = await batch(times);
    samples.push(Math.max(ms - delay, ms / 2) / times);
  }
  return samples;
}

/** Timings of a program that has run once already, as its warm-up. */
export async function timeRepeats(
  machine: GpuMachine,
  program: Program<unknown>,
  control: Control,
  warmUp: Lap,
): Promise<number[]> {
  if (warmUp.replay) return timeReplays(machine, warmUp.replay);
  const samples = [];
  while (samples.length < SAMPLES - 2) {
    const start = performance.now();
    let [ms, times] = [0, 0];
    do {
      ms += (await lap(machine, program, control)).ms;
      times++;
    } while (ms < SAMPLE_MS && performance.now() - start < SAMPLE_WALL_MS);
    samples.push(ms / times);
  }
  return samples;
}

export function median(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1];
}
