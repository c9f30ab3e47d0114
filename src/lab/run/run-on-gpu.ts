import type { ModelOptions } from '../../agpu/model-machine';
import type { Device } from '../../gpu/device';
import { LoopBudgets } from '../../gpu/loop-budgets';
import { EndlessLoopError } from '../../gpu/loop-watch';
import { type MachineInfo, NeedsModelError } from '../../gpu/machine';
import { type Source, nameLine } from '../../wgsl/source';
import type { Program } from '../../workloads/workload';
import { type Plan, editedFiles } from '../experiment/plan';
import { type Control, Stopped, ignoringFaults, nextTask } from '../host/control';
import type { KernelRequest } from '../host/host';
import { miniature } from '../inspect/inspection';
import { compileOnModel, modelOptionsFor, validatedBy } from '../inspect/model-session';
import { type Review, compareMachines, reviewFurther, reviewMiniature } from '../inspect/review';
import { peakRate, peaksOf } from '../timing/peaks';
import type { Effort } from '../timing/repeats';
import { type Findings, type Result, type Success, noFindings, resultOfError, succeeded } from '../verdict/result';
import { type Buffers, type Ending, Run } from './base-run';
import { workFactor } from './bytes-touched';
import type { RunOptions } from './events';
import { GpuSession } from './gpu-session';
import { RunOnModel } from './run-on-model';
import { type GpuProfile } from '../../explain/gpu-profile';
import { type Explanation } from '../explain/explain';
import { type ModelShape } from '../../agpu/report';

/** A watched run that lasts this long has a chart of its rate. */
const PEAK_AFTER_MS = 1000;

type Baseline = NonNullable<Success['comparison']>['cpu'];

/** By problem. Edits keep their problem, and the next edit would have to wait while the CPU is timed again. */
const baselines = new WeakMap<object, Baseline>();

function baselineOf({ workload, problem }: Plan): Baseline {
  const key = problem as object;
  if (workload.baseline && !baselines.has(key)) baselines.set(key, workload.baseline(problem));
  return baselines.get(key);
}

/** Whether the model has to see a plan before the GPU does. */
export function needsReview({ tabs, workload }: Plan, { explain }: RunOptions): boolean {
  // Where kernels are right at their own size only, a change of size is as good as an edit.
  return explain || editedFiles(tabs).length > 0 || workload.userProgram !== undefined;
}

/** A run on a WebGPU device, which the model reviews. Where the device cannot take a kernel, the model runs it instead. */
export class RunOnGpu extends Run {
  private readonly model: ModelOptions;
  private session!: GpuSession;
  private review?: Review;
  private miniatureRequests: KernelRequest[] = [];
  /** Of the latest pass, if it ended. */
  private ending?: Ending;
  private standIn?: RunOnModel;

  constructor(
    plan: Plan,
    options: RunOptions,
    private readonly device: Device,
  ) {
    super(plan, options);
    this.model = { ...modelOptionsFor(device), ...options.model };
  }

  get machine(): MachineInfo {
    return this.standIn?.machine ?? this.device.info;
  }

  override get buffers(): Buffers | undefined {
    return this.standIn?.buffers ?? super.buffers;
  }

  protected async firstPass(): Promise<Result> {
    try {
      return await this.firstPassOnGpu();
    } catch (error) {
      if (!(error instanceof NeedsModelError)) throw error;
      return this.moveToModel(error.reason);
    }
  }

  private moveToModel(reason: string): Promise<Result> {
    const { plan, options, device, control } = this;
    this.session.dispose();
    const model = { ...validatedBy(device), ...options.model };
    this.standIn = new RunOnModel(plan, { ...options, device: undefined, control, model }, reason);
    this.emit({ type: 'started', machine: this.machine });
    return this.standIn.start();
  }

  override resume(): Promise<Result> {
    return this.standIn?.resume() ?? super.resume();
  }

  private async firstPassOnGpu(): Promise<Result> {
    const reviewed = needsReview(this.plan, this.options) ? this.reviewFirst() : Promise.resolve();
    const cleared = reviewed.then(() => this.emit({ type: 'stage', stage: 'compiling' }));
    const budgets = new LoopBudgets();
    for (;;) {
      // The driver compiles while the model works.
      this.session = new GpuSession(this.plan, this.device, this.control, this.options.screen, cleared, {
        ...this.options,
        budgets,
      });
      try {
        for (const step of await Promise.allSettled([cleared, this.session.setUp()]))
          if (step.status === 'rejected') throw step.reason;
        return await this.nextPass();
      } catch (error) {
        // A loop that spent its budget in a short time gets a larger one, and the run begins again.
        if (!this.control.steered && budgets.raise(error)) this.session.dispose();
        // CUDA courses begin with one thread that does all the work.
        else if (this.plan.workload.cuda && budgets.isSerial(error))
          throw new NeedsModelError(`the loop at ${nameLine(error.place)} would keep the GPU busy for too long`);
        else throw error;
      }
    }
  }

  /** A loop that does not end on the model never reaches the GPU. Other faults do, to show what they do there. */
  private async reviewFirst(): Promise<void> {
    this.emit({ type: 'stage', stage: 'modelling' });
    // Both machines wait for the compiler's verdict. The driver has threads of its own, so it gets its kernels first.
    const validate = this.model.validate && (async (source: Source) => this.model.validate!(source).finally(nextTask));
    const { error } = await this.reviewMiniature(this.control, { ...this.model, validate });
    if (error instanceof EndlessLoopError) throw error;
  }

  private async reviewMiniature(control: Control, model = this.model): Promise<Review> {
    this.review = await reviewMiniature(this.plan, control, model);
    this.miniatureRequests = this.review.requests;
    return this.review;
  }

  protected async nextPass(program?: Program<unknown>): Promise<Result> {
    this.ending = undefined;
    const { timing: effort = 'once' } = this.options;
    const report = this.reporter(workFactor(this.plan, this.findings().profile));
    let peakAt = this.options.screen ? performance.now() + PEAK_AFTER_MS : Infinity;
    const { outcome, timing } = await this.session.run((progress) => {
      report(progress);
      if (performance.now() < peakAt) return;
      peakAt = Infinity;
      this.control.beforeNextStep(() => this.reportPeak());
    }, program);
    const ending = (this.ending = await this.check(outcome, timing));
    const result = this.resultOf(ending);
    if (!succeeded(result) || effort === 'once') return result;
    this.emit({ type: 'verdict', result });
    // A fault in timing never changes a verdict: the figures so far stand.
    await this.measure(ending, result, effort).catch((error) => {
      if (!(error instanceof Stopped)) ending.notes.push(`The timing is incomplete. ${resultOfError(error).message}`);
    });
    return this.resultOf(ending);
  }

  /** For the chart of a long run. The GPU is measured now, unless an earlier run has done that. */
  private async reportPeak(): Promise<void> {
    const { workload, problem, variant } = this.plan;
    const cost = workload.unitCost?.(problem, variant);
    const peaks = cost && (await ignoringFaults(() => this.session.interrupt(() => peaksOf(this.device))));
    if (peaks) this.emit({ type: 'peak', rate: peakRate(peaks, cost) });
  }

  /** Adds a better timing to an ending, and the rates that it is compared with. */
  private async measure(ending: Ending, { warnings }: Success, effort: Effort): Promise<void> {
    // Repeats have no loop guard, and a wait that ended once may not end again.
    if (!warnings.some(({ kind }) => kind === 'unbounded-wait'))
      ending.answered.timing = await this.session.refine(ending.answered.timing, effort);
    ending.comparison = { ...(await peaksOf(this.device)) };
    await this.control.yieldToEventLoop();
    ending.comparison.cpu = baselineOf(this.plan);
    await this.session.anticipateEdit();
  }

  protected findings(): Findings {
    const { review, ending } = this;
    if (!review) return noFindings();
    const differences = ending && !this.control.steered ? compareMachines(review, ending.answered) : [];
    return { ...review.findings, warnings: [...review.findings.warnings, ...differences] };
  }

  explain(gpu: GpuProfile, control: Control, shape?: ModelShape): Promise<Explanation | undefined> {
    if (this.standIn) return this.standIn.explain(gpu, control, shape);
    const { kernelMs, deviceMs, upperBound } = this.ending!.answered.timing;
    const isMeasured = this.machine.kind === 'gpu' && gpu.name === this.machine.name && !upperBound;
    const measured = deviceMs ? { deviceMs, wallMs: kernelMs } : { deviceMs: kernelMs };
    return this.explainFrom(
      this.session.journal,
      gpu,
      control,
      { ...this.model, ...shape },
      isMeasured ? measured : undefined,
    );
  }

  async *reviews(control: Control): AsyncGenerator<Result> {
    const { plan, ending, model } = this;
    if (!ending || ending.failure) return;
    try {
      if (!this.review) {
        await this.reviewMiniature(control);
        yield this.resultOf(ending);
      }
      // What the view did to a steered run cannot be done again.
      if (this.control.steered) return;
      const further = await reviewFurther(
        this.review!,
        plan,
        { ...ending.answered, check: ending.check },
        control,
        model,
      );
      if (!further) return;
      this.review = further;
      yield this.resultOf(ending);
    } catch (error) {
      if (error instanceof Stopped) return;
      // A fault in reviewing never changes a verdict: the findings so far stand.
      ending.notes.push(`The model's review is incomplete, so hazards may be missed. ${resultOfError(error).message}`);
      yield this.resultOf(ending);
    }
  }

  protected async compileKernels(next: Plan, control: Control): Promise<void> {
    if (this.standIn) return this.standIn.compileAhead(next, control);
    const [small, options] = miniature(next, this.model);
    await Promise.allSettled([
      this.session.compileAhead(next),
      compileOnModel(small, this.miniatureRequests, control, options),
    ]);
  }

  dispose(): void {
    this.session?.dispose();
    this.standIn?.dispose();
  }
}
