import type { ModelOptions } from '../agpu/model-machine';
import type { Device } from '../gpu/device';
import { EndlessLoopError } from '../gpu/loop-watch';
import type { Screen } from '../gpu/machine';
import type { Outcome, Progress } from '../workloads/workload';
import { Control, Stopped } from './control';
import type { Experiment } from './experiment';
import { GpuRun } from './gpu-run';
import { inspectSmall, remarksOn } from './inspection';
import { ModelRun, modelInfo, shrink, standInFor } from './model-run';
import { peaksOf } from './peaks';
import { type Plan, editedFiles, makePlan } from './plan';
import { type Answered, type Findings, type Result, type Timing, digestOf, resultOfError } from './result';
import type { Effort } from './timing';

export type RunEvent =
  | { type: 'stage'; stage: 'modelling' | 'compiling' | 'running' }
  | { type: 'progress'; progress: Progress; elapsedMs: number }
  /** The answer is there, and is being checked. */
  | { type: 'answer'; answered: Omit<Answered, 'digest'>; picture?: unknown }
  /** The verdict is known. A right answer's timing is still being refined. */
  | { type: 'verdict'; result: Result };

export interface RunOptions {
  /** Without one, the run is on the model. */
  device?: Device;
  /** For the model, whether it runs the experiment or inspects a kernel before the GPU does. */
  model?: ModelOptions;
  /** Inspects unedited kernels too, so that the result has a profile. */
  explain?: boolean;
  /** Shrinks the problem where the run is on the model. */
  small?: boolean;
  /** `once` reports the first run's time. `compare` repeats short runs and measures the CPU and the copy rate. `bench` repeats longer runs too. */
  timing?: 'once' | Effort;
  screen?: Screen;
  onEvent?(event: RunEvent): void;
}

/** One experiment on one machine. It never rejects: whatever goes wrong is a result. */
export class Run {
  readonly control = new Control();
  private plan?: Plan;
  private gpu?: GpuRun;
  private model?: ModelRun;
  private progress?: Progress;
  /** What the model has found out before the run proper. */
  private inspected: Findings = { hazards: [], notes: [] };

  constructor(
    private readonly experiment: Experiment,
    private readonly options: RunOptions,
  ) {}

  /** `plan` saves reading the input again, where the caller has done so already. */
  start(plan?: Plan): Promise<Result> {
    return this.attempt(async () => {
      const { device, model = {}, small, explain, screen, onEvent } = this.options;
      this.plan = plan ?? (await makePlan(this.experiment, device?.info ?? modelInfo(model)));
      if (!device) {
        if (small) this.shrinkPlan(this.plan, model);
        onEvent?.({ type: 'stage', stage: 'compiling' });
        this.model = new ModelRun(this.plan, this.control, { ...model, screen });
        await this.model.setUp();
        return this.runOnModel(this.plan, this.model);
      }
      const inspected =
        explain || editedFiles(this.plan.tabs).length
          ? this.inspect(this.plan, { ...standInFor(device), ...model })
          : Promise.resolve();
      const cleared = inspected.then(() => onEvent?.({ type: 'stage', stage: 'compiling' }));
      // The driver compiles while the model works.
      this.gpu = new GpuRun(this.plan, device, this.control, screen, cleared);
      for (const step of await Promise.allSettled([cleared, this.gpu.setUp()]))
        if (step.status === 'rejected') throw step.reason;
      return this.runOnGpu(this.plan, this.gpu, device);
    });
  }

  /** Runs a finished program again, so that it takes up the messages that were sent since. */
  goOn(): Promise<Result> {
    const { device } = this.options;
    return this.attempt(() =>
      device ? this.runOnGpu(this.plan!, this.gpu!, device) : this.runOnModel(this.plan!, this.model!),
    );
  }

  dispose(): void {
    this.gpu?.dispose();
    this.model?.dispose();
  }

  private shrinkPlan(plan: Plan, model: ModelOptions): void {
    const { modelSize } = (this.plan = shrink(plan, model));
    if (modelSize)
      this.inspected = {
        hazards: [],
        modelSize,
        shrunk: true,
        notes: [`With no GPU, the model ran this at ${modelSize}.`],
      };
  }

  /** A loop that does not end on the model never reaches the GPU. Other faults do, to show what they do there. */
  private async inspect(plan: Plan, model: ModelOptions): Promise<void> {
    this.options.onEvent?.({ type: 'stage', stage: 'modelling' });
    const inspection = await inspectSmall(plan, this.control, model);
    const { profile, hazards, modelSize, error } = inspection;
    this.inspected = { profile, hazards, modelSize, notes: remarksOn(inspection) };
    if (error instanceof EndlessLoopError) throw error;
  }

  private async attempt(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Stopped)) {
        const result = resultOfError(error);
        const { hazards } = this.model?.machine.report() ?? this.inspected;
        const unseen = result.hazards.filter(({ kind }) => !hazards.some((hazard) => hazard.kind === kind));
        return { ...result, hazards: [...hazards, ...unseen], modelSize: this.inspected.modelSize };
      }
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
    const drawn = { answer, summary, fingerprint, reached, traffic, machine, variant, timing };
    const notes = [...plan.notes, ...(plan.workload.describe(plan.problem).notes ?? []), ...this.inspected.notes];
    const findings = { ...this.inspected, ...this.model?.machine.report(), notes };
    this.options.onEvent?.({ type: 'answer', answered: drawn, picture });
    await this.control.breathe();
    const answered = { ...drawn, digest: digestOf(answer) };
    if (outcome.failure) return { status: 'failed', message: outcome.failure, ...answered, ...findings };
    const check = await outcome.check();
    const [hazard] = findings.hazards;
    const message = hazard?.message ?? (check.kind === 'failed' ? check.message : undefined);
    if (!message) return { status: 'right', ...answered, check, ...findings };
    return { status: 'wrong', message, ...answered, check, ...findings };
  }

  private async runOnModel(plan: Plan, model: ModelRun): Promise<Result> {
    const { outcome, timing } = await model.run(this.reporter());
    return this.judge(plan, model.machine.info.name, outcome, timing);
  }

  private async runOnGpu(plan: Plan, gpu: GpuRun, device: Device): Promise<Result> {
    const { timing: effort = 'once', onEvent } = this.options;
    const { outcome, timing } = await gpu.run(this.reporter());
    const result = await this.judge(plan, device.info.name, outcome, timing);
    if (result.status !== 'right' || effort === 'once') return result;
    onEvent?.({ type: 'verdict', result });
    try {
      const refined = await gpu.refine(timing, effort);
      const { copyRate } = await peaksOf(device);
      await this.control.breathe();
      const cpu = plan.workload.baseline?.(plan.problem);
      gpu.anticipateEdit();
      return { ...result, timing: refined, comparison: { cpu, copyRate } };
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
