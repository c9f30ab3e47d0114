import type { Device } from '../gpu/device';
import type { Screen } from '../gpu/machine';
import type { Outcome, Progress } from '../workloads/workload';
import { Control, Stopped } from './control';
import type { Experiment } from './experiment';
import { GpuRun } from './gpu-run';
import { peaksOf } from './peaks';
import { type Plan, makePlan } from './plan';
import { type Answered, type Result, type Timing, digestOf, resultOfError } from './result';

export type RunEvent =
  | { type: 'stage'; stage: 'modelling' | 'compiling' | 'running' }
  | { type: 'progress'; progress: Progress; elapsedMs: number }
  /** The answer is there, and is being checked. */
  | { type: 'answer'; answered: Answered; picture?: unknown }
  /** The verdict is known. A right answer's timing is still being refined. */
  | { type: 'verdict'; result: Result };

export interface RunOptions {
  device: Device;
  /** `once` reports the first run's time. `compare` repeats short runs and measures the CPU and the copy rate. `bench` repeats any run. */
  timing?: 'once' | 'compare' | 'bench';
  screen?: Screen;
  onEvent?(event: RunEvent): void;
}

/** One experiment on one machine. It never rejects: whatever goes wrong is a result. */
export class Run {
  readonly control = new Control();
  private plan?: Plan;
  private gpu?: GpuRun;
  private progress?: Progress;

  constructor(
    private readonly experiment: Experiment,
    private readonly options: RunOptions,
  ) {}

  /** `plan` saves reading the input again, where the caller has done so already. */
  start(plan?: Plan): Promise<Result> {
    return this.attempt(async () => {
      const { device, screen, onEvent } = this.options;
      this.plan = plan ?? (await makePlan(this.experiment, device.info));
      onEvent?.({ type: 'stage', stage: 'compiling' });
      this.gpu = new GpuRun(this.plan, device, this.control, screen);
      await this.gpu.setUp();
      return this.runOnGpu(this.plan, this.gpu);
    });
  }

  /** Runs a finished program again, so that it takes up the messages that were sent since. */
  goOn(): Promise<Result> {
    return this.attempt(() => this.runOnGpu(this.plan!, this.gpu!));
  }

  dispose(): void {
    this.gpu?.dispose();
  }

  private async attempt(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Stopped)) return resultOfError(error);
      const message = this.progress ? `Stopped at: ${this.progress.label}` : 'Stopped.';
      return { status: 'stopped', message, reached: this.progress?.reached, hazards: [], notes: [] };
    }
  }

  /** A listener for one pass of the host program. */
  private reporter(): (progress: Progress) => void {
    const start = performance.now() - this.control.pausedMs;
    this.options.onEvent?.({ type: 'stage', stage: 'running' });
    return (progress) => {
      this.progress = progress;
      this.options.onEvent?.({
        type: 'progress',
        progress,
        elapsedMs: performance.now() - this.control.pausedMs - start,
      });
    };
  }

  private async judge(plan: Plan, machine: string, outcome: Outcome<unknown>, timing: Timing): Promise<Result> {
    const { answer, summary, fingerprint, reached, traffic, picture } = outcome;
    const variant = plan.variant.id;
    const answered = {
      answer,
      summary,
      digest: digestOf(answer),
      fingerprint,
      reached,
      traffic,
      machine,
      variant,
      timing,
    };
    const findings = { hazards: [], notes: [...plan.notes, ...(plan.workload.describe(plan.problem).notes ?? [])] };
    this.options.onEvent?.({ type: 'answer', answered, picture });
    if (outcome.failure) return { status: 'failed', message: outcome.failure, ...answered, ...findings };
    await this.control.breathe();
    const check = await outcome.check();
    if (check.right) return { status: 'right', ...answered, check, ...findings };
    return {
      status: 'wrong',
      message: check.message ?? "The answer differs from the CPU's.",
      ...answered,
      check,
      ...findings,
    };
  }

  private async runOnGpu(plan: Plan, gpu: GpuRun): Promise<Result> {
    const { device, timing: effort = 'once', onEvent } = this.options;
    const { outcome, timing } = await gpu.run(this.reporter());
    const result = await this.judge(plan, device.info.name, outcome, timing);
    if (result.status !== 'right' || effort === 'once') return result;
    onEvent?.({ type: 'verdict', result });
    try {
      const refined = await gpu.refine(timing, effort === 'bench');
      const { copyRate } = await peaksOf(device);
      await this.control.breathe();
      return { ...result, timing: refined, comparison: { cpu: plan.workload.baseline?.(plan.problem), copyRate } };
    } catch (error) {
      if (error instanceof Stopped) return result;
      throw error;
    }
  }
}

export async function runExperiment(experiment: Experiment, options: RunOptions): Promise<Result> {
  const run = new Run(experiment, options);
  return run.start().finally(() => run.dispose());
}
