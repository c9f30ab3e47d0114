import type { Buffer, Kernel } from '../../gpu/machine';
import { MissingEntryError } from '../../wgsl/reflect';
import type { Job } from '../workload';
import { type BufferPlan, initialContents, scalarsOf } from './buffers';
import type { Problem, Reflection } from './problem';
import type { Renaming, Schedule, ScheduledDispatch } from './schedule';

export interface Output {
  name: string;
  /** The scalars of each element, and whether they are floats. */
  channels: number;
  float: boolean;
  values: Float64Array;
}

/** Bytes by buffer name, for the buffers that do not start as their settings say. */
export type Contents = ReadonlyMap<string, Uint8Array>;

/** One tab's kernels with buffers of their own. */
export class TabRunner {
  private readonly buffers = new Map<string, Buffer>();

  private constructor(
    private readonly job: Job<Problem>,
    private readonly kernels: Map<string, Kernel>,
  ) {}

  static async compile(job: Job<Problem>, { file, fault }: Reflection, steps: ScheduledDispatch[]): Promise<TabRunner> {
    // A real compiler describes a fault better than the parser, and meets it before it looks for the entry point.
    if (fault)
      throw await job.compile('main', { alone: file }).then(
        () => fault,
        (error: Error) => (error instanceof MissingEntryError ? fault : error),
      );
    const kernels = new Map<string, Kernel>();
    for (const { kernel } of steps) {
      if (!kernels.has(kernel.entry)) kernels.set(kernel.entry, await job.compile(kernel.entry, { alone: file }));
    }
    return new TabRunner(job, kernels);
  }

  fill(prefix: string, contents?: Contents): void {
    const { machine, problem } = this.job;
    for (const plan of problem.buffers) {
      const buffer = machine.allocate(prefix + plan.name, plan.bytes);
      machine.write(buffer, contents?.get(plan.name) ?? initialContents(plan, problem.seed));
      this.buffers.set(plan.name, buffer);
    }
  }

  buffer(name: string, renaming?: Renaming): Buffer {
    return this.buffers.get(renaming?.get(name) ?? name)!;
  }

  dispatch({ kernel, grid, uniforms, renaming }: ScheduledDispatch): void {
    const bound = kernel.bindings.map(({ name }) => [
      name,
      Object.hasOwn(uniforms, name) ? uniforms[name] : this.buffer(name, renaming),
    ]);
    this.job.machine.dispatch(this.kernels.get(kernel.entry)!, Object.fromEntries(bound), grid);
  }

  async read(plan: BufferPlan, renaming: Renaming): Promise<Output> {
    const values = scalarsOf(plan, await this.job.machine.read(this.buffer(plan.name, renaming)));
    return { name: plan.name, channels: plan.element.length, float: plan.element[0].scalar === 'f32', values };
  }

  /** Runs a whole schedule on fresh buffers, whose labels start with `prefix`, and gives what `wanted` hold in the end. */
  async runAside(
    schedule: Schedule,
    wanted: BufferPlan[],
    prefix: string,
    contents?: Contents,
  ): Promise<Float64Array[]> {
    if (contents) this.job.machine.leaveUserData?.();
    const aside = new TabRunner(this.job, this.kernels);
    aside.fill(prefix, contents);
    for (const step of schedule.steps) aside.dispatch(step);
    const outputs = await Promise.all(wanted.map((plan) => aside.read(plan, schedule.renaming)));
    for (const buffer of aside.buffers.values()) this.job.machine.free(buffer);
    return outputs.map(({ values }) => values);
  }
}
