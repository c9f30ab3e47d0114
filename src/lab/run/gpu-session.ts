import type { Device } from '../../gpu/device';
import { GpuMachine } from '../../gpu/gpu-machine';
import type { LoopBudgets } from '../../gpu/loop-budgets';
import type { Screen } from '../../gpu/machine';
import type { Outcome, Program, Progress } from '../../workloads/workload';
import type { Control } from '../host/control';
import { setUp } from '../host/host';
import { type Plan, editedFiles } from '../experiment/plan';
import { ClockWarmer } from '../timing/clock-warmer';
import type { Timing } from '../verdict/result';
import { type Effort, type Lap, REPEAT_BELOW_MS, type Samples, lap, median, timeRepeats } from '../timing/timing';

/** The ratio of a GPU's highest clock to its lowest. */
const MAX_SLOWDOWN = 6;

/** A plan set up on the GPU. It keeps its buffers until it is disposed of, so that a finished run can go on. */
export class GpuSession {
  private readonly started = performance.now();
  private readonly guarded: boolean;
  private readonly machine: GpuMachine;
  private program?: Program<unknown>;
  private last?: Lap;
  private unfinished = false;
  private pulseAtStart?: number;

  /** No kernel runs before `cleared` is fulfilled. */
  constructor(
    private readonly plan: Plan,
    private readonly device: Device,
    private readonly control: Control,
    private readonly screen?: Screen,
    cleared?: Promise<void>,
    budgets?: LoopBudgets,
  ) {
    this.guarded = editedFiles(plan.tabs).length > 0;
    this.machine = new GpuMachine(device, { guarded: this.guarded, budgets, cleared, screen });
  }

  async setUp(): Promise<void> {
    const settingUp = setUp(this.plan, this.machine, this.control, this.screen !== undefined);
    const [program, pulse] = await Promise.all([settingUp, ClockWarmer.of(this.device)]);
    this.program = program;
    await this.machine.compiled();
    const start = performance.now();
    [this.pulseAtStart] = await Promise.all([pulse?.take(), this.machine.finish()]);
    this.machine.spent.uploadMs += performance.now() - start;
  }

  async run(
    onProgress: (progress: Progress) => void,
    program = this.program!,
  ): Promise<{ outcome: Outcome<unknown>; timing: Timing }> {
    // The time of a pass that was stopped is no part of the next.
    if (this.unfinished) await this.machine.stopClock();
    this.unfinished = true;
    const last = await lap(this.machine, program, this.control, onProgress);
    this.unfinished = false;
    this.last = last;
    const timing: Timing = {
      totalMs: performance.now() - this.started - this.control.pausedMs,
      ...this.summarize({ ...last, samples: [last.ms] }, last),
      unit: this.plan.workload.unit,
      ...this.machine.spent,
      readbackMs: Math.max(0, last.wallMs - last.ms),
      guarded: this.guarded || undefined,
    };
    return { outcome: last.outcome, timing };
  }

  private summarize(
    { samples, clock, upperBound }: Samples,
    { outcome }: Lap,
  ): Pick<Timing, 'kernelMs' | 'rate' | 'spreadMs' | 'samples' | 'clock' | 'upperBound'> {
    const kernelMs = median(samples);
    const spreadMs: Timing['spreadMs'] = [Math.min(...samples), Math.max(...samples)];
    return {
      kernelMs,
      rate: kernelMs ? (outcome.work / kernelMs) * 1000 : 0,
      spreadMs,
      samples: samples.length,
      clock,
      upperBound,
    };
  }

  /**
   * Repeats a short run for a median and a spread. Call it only for a right answer
   * with no hazard: that is what allows an edited kernel to be timed without its loop guard.
   */
  async refine(timing: Timing, effort: Effort): Promise<Timing> {
    const { plan, control } = this;
    const last = this.last!;
    // A browser's delay in reporting results must not pass for the length of the run.
    const delayMs = last.clock === 'wall' || !last.replay ? 4 * (this.device.info.readbackMs ?? 0) : 0;
    const ms = (last.replay ? last.ms : last.wallMs) - delayMs;
    if (control.steered || ms >= MAX_SLOWDOWN * REPEAT_BELOW_MS[effort]) return timing;
    const pulse = await ClockWarmer.of(this.device);
    if (ms >= REPEAT_BELOW_MS[effort]) {
      // A run that began on a lowered clock is short if it would have been so at the full one.
      const slowdown = pulse ? this.pulseAtStart! / (await pulse.wake(control)) : 1;
      if (ms / slowdown >= REPEAT_BELOW_MS[effort]) return timing;
    }
    const repeat = async (machine: GpuMachine, program: Program<unknown>, warmUp: Lap): Promise<Timing> => {
      const measure = (): Promise<Samples> => timeRepeats(machine, program, control, warmUp);
      const samples = await (pulse ? pulse.awake(control, measure) : measure());
      return { ...timing, ...this.summarize(samples, last), guarded: undefined };
    };
    if (!this.guarded) return repeat(this.machine, this.program!, last);
    const machine = new GpuMachine(this.device);
    try {
      const program = await setUp(plan, machine, control);
      await machine.compiled();
      return await repeat(machine, program, await lap(machine, program, control));
    } finally {
      machine.dispose();
    }
  }

  /** For a user who may edit next. A software adapter has better uses for its processor. */
  anticipateEdit(): void {
    if (this.screen && !this.guarded && this.device.info.kind === 'gpu') this.machine.anticipateEdit();
  }

  dispose(): void {
    this.machine.dispose();
  }
}
