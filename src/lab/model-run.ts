import { BudgetError, UnsupportedError } from '../agpu/errors';
import { ModelMachine, type ModelOptions, WORK_PER_SECOND } from '../agpu/model-machine';
import type { Hazard, Profile } from '../agpu/report';
import type { Device } from '../gpu/device';
import { EndlessLoopError } from '../gpu/loop-watch';
import { DEFAULT_LIMITS } from '../gpu/machine';
import { attributeNumbers, parseModule, specialize } from '../wgsl/module';
import { entryFunctions } from '../wgsl/reflect';
import { KernelError } from '../wgsl/source';
import type { Check, Outcome, Program, Progress } from '../workloads/workload';
import { type Control, Stopped } from './control';
import { drive, setUp } from './host';
import { type Plan, sourceOf, tabsOf } from './plan';
import type { Timing } from './result';

/** The model's look at a kernel delays its run on the GPU by no more than this. */
const INSPECTION_BUDGET = 5 * WORK_PER_SECOND;

/** Options for a model that hears this device's compiler. */
export function validatedBy(device: Device | undefined): ModelOptions {
  return device ? { validate: async (source) => (await device.validate(source)).diagnostics } : {};
}

/** Options for a model that takes whatever this device takes. */
export function standInFor(device: Device | undefined): ModelOptions {
  return { ...validatedBy(device), limits: device?.info.limits, subgroups: !device || !!device.info.subgroups };
}

function largestWorkgroup({ tabs }: Plan): number {
  try {
    const module = specialize(parseModule(sourceOf(tabs)), {});
    const sizes = entryFunctions(module).map((entry) => attributeNumbers(module, entry, 'workgroup_size') ?? []);
    return Math.max(1, ...sizes.map((sides) => sides.reduce((a, b) => a * b, 1)));
  } catch (error) {
    // The host program gives the size, or the text has a fault that compiling will name.
    if (error instanceof KernelError) return DEFAULT_LIMITS.lanes;
    throw error;
  }
}

/** The size at which a plan has at least three workgroups and a ragged tail. */
export function smallSize(plan: Plan): number {
  return plan.workload.small.size(plan.problem, plan.variant.id, largestWorkgroup(plan));
}

/** A plan made small enough for the model. It has a `modelSize` unless it was small enough already. */
export function shrink(plan: Plan, options: ModelOptions, size = smallSize(plan)): Plan & { modelSize?: string } {
  const { problem, label } = plan.workload.small.shrink(plan.problem, size);
  const tabs = tabsOf({ ...plan, problem }, new ModelMachine(options).info);
  return { ...plan, problem, tabs, modelSize: problem === plan.problem ? undefined : label };
}

/** A plan set up on the model. Like a `GpuRun`, it keeps its buffers until it is disposed of. */
export class ModelRun {
  readonly machine: ModelMachine;
  private readonly started = performance.now();
  private program?: Program<unknown>;
  private setUpMs = 0;

  constructor(
    private readonly plan: Plan,
    private readonly control: Control,
    private readonly options: ModelOptions = {},
  ) {
    const firstWorkgroups = plan.workload.small.firstWorkgroups?.(plan.problem);
    this.machine = new ModelMachine({ firstWorkgroups, ...options, breathe: () => control.breathe() });
  }

  async setUp(): Promise<void> {
    this.program = await setUp(this.plan, this.machine, this.control, this.options.screen !== undefined);
    await this.machine.finish();
    this.setUpMs = performance.now() - this.started;
  }

  /** The timing is the wall time of the simulation, which says nothing about any GPU. */
  async run(onProgress?: (progress: Progress) => void): Promise<{ outcome: Outcome<unknown>; timing: Timing }> {
    const start = performance.now() - this.control.pausedMs;
    this.machine.startClock();
    const outcome = await drive(this.program!, this.control, onProgress);
    await this.machine.stopClock();
    const kernelMs = performance.now() - this.control.pausedMs - start;
    const timing: Timing = {
      totalMs: performance.now() - this.control.pausedMs - this.started,
      kernelMs,
      rate: kernelMs ? (outcome.work / kernelMs) * 1000 : 0,
      unit: this.plan.workload.unit,
      clock: 'wall',
      compileMs: this.setUpMs,
      uploadMs: 0,
      readbackMs: 0,
      spreadMs: [kernelMs, kernelMs],
      samples: 1,
    };
    return { outcome, timing };
  }

  dispose(): void {
    this.machine.dispose();
  }
}

/** What the model found in a run that nobody watched. */
export interface Inspection {
  /** Only of a run that ended. */
  profile?: Profile;
  hazards: Hazard[];
  modelSize?: string;
  outcome?: Outcome<unknown>;
  check?: Check;
  /** What ended the run early. */
  error?: Error;
}

/** Runs a plan on the model as it stands, and checks its answer. Only `Stopped` is thrown. */
export async function inspect(
  plan: Plan & { modelSize?: string },
  control: Control,
  options: ModelOptions,
): Promise<Inspection> {
  // The view's messages are for the run that the user watches.
  const quiet: Control = Object.create(control, { take: { value: () => [] }, stepping: { value: false } });
  quiet.breathe = () => control.breathe();
  const run = new ModelRun(plan, quiet, { budget: INSPECTION_BUDGET, ...options, screen: undefined });
  const { modelSize } = plan;
  try {
    await run.setUp();
    const { outcome } = await run.run();
    const check = outcome.failure ? undefined : await outcome.check();
    return { ...run.machine.report(), modelSize, outcome, check };
  } catch (error) {
    if (error instanceof Stopped) throw error;
    return { hazards: run.machine.report().hazards, modelSize, error: error as Error };
  } finally {
    run.dispose();
  }
}

/** What the user should know of an inspection beside its counts and hazards. */
export function remarksOn({ error, check, modelSize }: Inspection): string[] {
  const size = modelSize ? ` at ${modelSize}` : '';
  if (error instanceof BudgetError) return [`The model gave up${size}: hazards later in the run would be missed.`];
  if (error instanceof UnsupportedError) return [`Not checked for hazards. ${error.message}`];
  if (error instanceof KernelError || error instanceof EndlessLoopError) return [];
  if (error) return [`The model could not finish${size}, so hazards may be missed: ${error.message}`];
  return check?.right === false ? [`On the model the answer is wrong${size}. ${check.message ?? ''}`.trim()] : [];
}
