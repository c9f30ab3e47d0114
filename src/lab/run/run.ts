import type { ModelOptions } from '../../agpu/model-machine';
import type { Coverage } from '../../agpu/report';
import { formatCount } from '../../format/units';
import type { Device } from '../../gpu/device';
import { LoopBudgets } from '../../gpu/loop-budgets';
import { EndlessLoopError } from '../../gpu/loop-watch';
import type { Screen } from '../../gpu/machine';
import type { Outcome, Progress } from '../../workloads/workload';
import { withWorkFactor, workFactor } from './bytes-touched';
import { Control, Stopped } from '../host/control';
import type { Experiment } from '../experiment/experiment';
import { type Forecast, describeForecast, forecastLongRun } from '../inspect/forecast';
import { GpuSession } from './gpu-session';
import { ModelSession, modelInfo, standInFor } from '../inspect/model-session';
import { peaksOf } from '../timing/peaks';
import { type Plan, editedFiles, makePlan, referenceFiles } from '../experiment/plan';
import { tryOtherWays } from '../inspect/reruns';
import {
  type Answered,
  type Findings,
  type Result,
  type Success,
  type Timing,
  digestOf,
  noFindings,
  resultOfError,
  succeeded,
} from '../verdict/result';
import { type Review, compareMachines, racesInReference, reviewMiniature, reviewWholeRun } from '../inspect/review';
import type { Effort } from '../timing/timing';
import { type Observations, judge } from '../verdict/verdict';

/** A run that would keep the model busy for longer is announced first. */
const LONG_RUN_SECONDS = 120;
/** While one step of a host program takes longer than this on the model, its workgroups are reported. */
const MODEL_REPORT_MS = 300;

export type RunEvent =
  | { type: 'stage'; stage: 'modelling' | 'compiling' | 'running' }
  /** The model is about to start on a problem that will take it minutes. */
  | { type: 'long-run'; forecast: Forecast }
  | { type: 'progress'; progress: Progress; elapsedMs: number }
  /** The answer is there, and is being checked. */
  | { type: 'answer'; answered: Omit<Answered, 'digest'>; picture?: unknown }
  /** The first verdict is known. The timing of a run that succeeded is still being refined. */
  | { type: 'verdict'; result: Result };

export interface RunOptions {
  /** Without one, the run is on the model. */
  device?: Device;
  /** For the model, whether it runs the experiment or reviews the GPU's run. */
  model?: ModelOptions;
  /** Reviews unedited kernels before the run too, so that the result has a profile. */
  explain?: boolean;
  /** What to do with a problem that would take the model minutes. By default it just runs. */
  longRun?: 'announce' | 'refuse';
  /** `once` reports the first run's time. `compare` repeats short runs and measures the CPU and the copy rate. `bench` repeats longer runs too. */
  timing?: 'once' | Effort;
  screen?: Screen;
  onEvent?(event: RunEvent): void;
}

/** What the run itself gave, apart from the model's review of it. */
interface Ending extends Pick<Observations, 'check' | 'failure'>, Pick<Success, 'comparison'> {
  answered: Answered;
  notes: string[];
}

/** One experiment on one machine. It never rejects: whatever goes wrong is a result. */
export class Run {
  readonly control = new Control();
  private plan?: Plan;
  private gpu?: GpuSession;
  private model?: ModelSession;
  private progress?: Progress;
  private reportedAt = performance.now();
  private ending?: Ending;
  private review?: Review;
  private triedWholeRun = false;

  constructor(
    private readonly experiment: Experiment,
    private readonly options: RunOptions,
  ) {}

  /** `plan` saves reading the input again, where the caller has done so already. */
  start(plan?: Plan): Promise<Result> {
    return this.attempt(async () => {
      const { device, model } = this.options;
      this.plan = plan ?? (await makePlan(this.experiment, device?.info ?? modelInfo(model)));
      return device ? this.startOnGpu(this.plan, device) : this.startOnModel(this.plan);
    });
  }

  /** Runs a finished or resumable program again, so that it takes up the messages that were sent since. */
  resume(): Promise<Result> {
    const { device } = this.options;
    this.ending = undefined;
    this.control.restart();
    return this.attempt(() =>
      device ? this.runOnGpu(this.plan!, this.gpu!, device) : this.runOnModel(this.plan!, this.model!),
    );
  }

  /** Whether the model has looked at the kernels of a run on the GPU. */
  get reviewed(): boolean {
    return this.review !== undefined;
  }

  /**
   * Has the model look further at a run that has ended on the GPU: at a miniature if it has not yet, and otherwise at
   * the whole run. Gives the result judged anew, or nothing once there is no more to see. Rejects if `control` stops it.
   */
  async reviewFurther(control: Control): Promise<Result | undefined> {
    const { plan, ending, review, options } = this;
    if (!plan || !ending || !options.device || ending.failure) return undefined;
    const further = review
      ? await this.reviewBeyond(review, plan, ending, control)
      : await reviewMiniature(plan, control, this.reviewOptions);
    if (!further) return undefined;
    this.review = further;
    return this.ending === ending ? this.result() : undefined;
  }

  dispose(): void {
    this.gpu?.dispose();
    this.model?.dispose();
  }

  private get reviewOptions(): ModelOptions {
    return { ...standInFor(this.options.device), ...this.options.model };
  }

  private async startOnModel(plan: Plan): Promise<Result> {
    const { model = {}, longRun, screen, onEvent } = this.options;
    const forecast = longRun && (await forecastLongRun(LONG_RUN_SECONDS, plan, this.control, model));
    if (forecast && longRun === 'refuse')
      return { ...noFindings(), status: 'refused', message: describeForecast(forecast), forecast };
    if (forecast) onEvent?.({ type: 'long-run', forecast });
    onEvent?.({ type: 'stage', stage: 'compiling' });
    this.model = new ModelSession(plan, this.control, { ...model, screen }, (coverage) =>
      this.reportWorkgroups(coverage),
    );
    await this.model.setUp();
    return this.runOnModel(plan, this.model);
  }

  private async startOnGpu(plan: Plan, device: Device): Promise<Result> {
    const { explain, screen, onEvent } = this.options;
    // Where kernels are right at their own size only, a change of size is as good as an edit.
    const doubted = explain || editedFiles(plan.tabs).length > 0 || plan.workload.small.sample !== undefined;
    const reviewed = doubted ? this.reviewBeforeRun(plan) : Promise.resolve();
    const cleared = reviewed.then(() => onEvent?.({ type: 'stage', stage: 'compiling' }));
    const budgets = new LoopBudgets();
    for (;;) {
      // The driver compiles while the model works.
      this.gpu = new GpuSession(plan, device, this.control, screen, cleared, budgets);
      try {
        for (const step of await Promise.allSettled([cleared, this.gpu.setUp()]))
          if (step.status === 'rejected') throw step.reason;
        return await this.runOnGpu(plan, this.gpu, device);
      } catch (error) {
        // A loop that spent its budget in a short time gets a larger one, and the run begins again.
        if (this.control.steered || !budgets.raise(error)) throw error;
        this.gpu.dispose();
        this.ending = undefined;
      }
    }
  }

  /** A loop that does not end on the model never reaches the GPU. Other faults do, to show what they do there. */
  private async reviewBeforeRun(plan: Plan): Promise<void> {
    this.options.onEvent?.({ type: 'stage', stage: 'modelling' });
    this.review = await reviewMiniature(plan, this.control, this.reviewOptions);
    if (this.review.error instanceof EndlessLoopError) throw this.review.error;
  }

  /** What the model can add to its review of a miniature. */
  private async reviewBeyond(first: Review, plan: Plan, ending: Ending, control: Control): Promise<Review | undefined> {
    const { modelSize, hazards, modelCheck } = first.findings;
    // What the view did to a steered run cannot be done again.
    if (!modelSize || hazards.length || this.triedWholeRun || this.control.steered) return undefined;
    this.triedWholeRun = true;
    const whole = await reviewWholeRun(plan, ending.answered.reached, control, this.reviewOptions);
    // A wrong answer at the miniature's ragged size stands, unless the whole run shows its cause.
    if (whole) return modelCheck && !whole.findings.hazards.length ? undefined : whole;
    const races = ending.check?.kind === 'failed' ? await racesInReference(plan, control, this.reviewOptions) : [];
    return races.length ? { findings: { ...first.findings, hazards: races } } : undefined;
  }

  private get findings(): Findings {
    if (!this.model) return this.review?.findings ?? noFindings();
    const { profile, hazards, warnings } = this.model.machine.report();
    return { profile, hazards, warnings, notes: [], modelShare: 1 };
  }

  private get workFactor(): number {
    return workFactor(this.plan!, this.findings.profile);
  }

  private async attempt(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof Stopped) {
        const { reached, resumable } = this.progress ?? {};
        const message = this.progress ? `Stopped at: ${this.progress.label}` : 'Stopped.';
        return { ...noFindings(), status: 'stopped', message, reached, resumable };
      }
      const result = resultOfError(error);
      const { hazards, warnings, modelSize } = this.findings;
      const unseen = result.hazards.filter(({ kind }) => !hazards.some((hazard) => hazard.kind === kind));
      return { ...result, hazards: [...hazards, ...unseen], warnings, modelSize };
    }
  }

  /** A listener for one pass of the host program. */
  private reporter(): (progress: Progress) => void {
    const start = performance.now() - this.control.pausedMs;
    this.options.onEvent?.({ type: 'stage', stage: 'running' });
    return (progress) => {
      this.progress = progress;
      this.reportedAt = performance.now();
      const elapsedMs = this.reportedAt - this.control.pausedMs - start;
      const work = this.model ? progress.work : progress.work * this.workFactor;
      this.options.onEvent?.({ type: 'progress', progress: { ...progress, work }, elapsedMs });
    };
  }

  private reportWorkgroups({ workgroupsRun, workgroupsDispatched }: Coverage): void {
    if (this.ending || performance.now() - this.reportedAt < MODEL_REPORT_MS) return;
    this.reportedAt = performance.now();
    const counted = `${formatCount(workgroupsRun)} of ${formatCount(workgroupsDispatched)} workgroups so far`;
    const { label, fraction, work } = this.progress ?? { fraction: workgroupsRun / workgroupsDispatched, work: 0 };
    const progress = { label: label ? `${label}; ${counted}` : counted, fraction, work };
    this.options.onEvent?.({ type: 'progress', progress, elapsedMs: 0 });
  }

  private async end(plan: Plan, machine: string, outcome: Outcome<unknown>, timing: Timing): Promise<void> {
    const { answer, summary, fingerprint, reached, traffic, picture, failure } = outcome;
    const drawn = { answer, summary, fingerprint, reached, traffic, machine, variant: plan.variant.id, timing };
    this.options.onEvent?.({ type: 'answer', answered: withWorkFactor(drawn, this.workFactor), picture });
    await this.control.yieldToEventLoop();
    const notes = [...plan.notes, ...(plan.workload.describe(plan.problem).notes ?? [])];
    this.ending = { answered: { ...drawn, digest: digestOf(answer) }, failure, notes };
    if (!failure) this.ending.check = await outcome.check();
  }

  private result(): Result {
    const { answered, failure, check, comparison, notes } = this.ending!;
    const { findings, review } = this;
    const differences = review && !this.control.steered ? compareMachines(review, answered) : [];
    const verdict = judge({ ...findings, failure, check }, referenceFiles(this.plan!.tabs));
    return {
      ...verdict,
      ...withWorkFactor(answered, this.workFactor),
      check,
      comparison: verdict.status === 'right' || verdict.status === 'unchecked' ? comparison : undefined,
      ...findings,
      warnings: [...findings.warnings, ...differences],
      notes: [...notes, ...findings.notes],
    } as Result;
  }

  private async runOnModel(plan: Plan, model: ModelSession): Promise<Result> {
    const { outcome, timing } = await model.run(this.reporter());
    await this.end(plan, model.machine.info.name, outcome, timing);
    await tryOtherWays(model, { outcome, check: this.ending!.check }, plan, this.control, this.options.model ?? {});
    return this.result();
  }

  private async runOnGpu(plan: Plan, gpu: GpuSession, device: Device): Promise<Result> {
    const { timing: effort = 'once', onEvent } = this.options;
    const { outcome, timing } = await gpu.run(this.reporter());
    await this.end(plan, device.info.name, outcome, timing);
    const result = this.result();
    if (!succeeded(result) || effort === 'once') return result;
    onEvent?.({ type: 'verdict', result });
    const ending = this.ending!;
    // A fault in timing never changes a verdict: the figures so far stand.
    try {
      // Repeats have no loop guard, and a wait that ended once may not end again.
      if (!result.warnings.some(({ kind }) => kind === 'unbounded-wait'))
        ending.answered.timing = await gpu.refine(timing, effort);
      ending.comparison = { copyRate: (await peaksOf(device)).copyRate };
      await this.control.yieldToEventLoop();
      ending.comparison.cpu = plan.workload.baseline?.(plan.problem);
      gpu.anticipateEdit();
    } catch (error) {
      if (!(error instanceof Stopped)) ending.notes.push(`The timing is incomplete. ${resultOfError(error).message}`);
    }
    return this.result();
  }
}

/** Runs an experiment to its last verdict. */
export async function runExperiment(experiment: Experiment, options: RunOptions): Promise<Result> {
  const run = new Run(experiment, options);
  try {
    const result = await run.start();
    return (run.reviewed && (await run.reviewFurther(run.control))) || result;
  } finally {
    run.dispose();
  }
}
