import { formatCount, formatNumber } from '../../format/units';
import { type Buffer, type Kernel } from '../../gpu/machine';
import type { Check } from '../check';
import { slices } from '../common/slices';
import type { Job, Program } from '../workload';
import { type BufferPlan, initialContents, scalarsOf } from './buffers';
import { type Comparison, compare, fingerprintOf } from './check';
import type { Params } from './params';
import { type Declarations, type Problem, type Reflection, declarationsOf, writes } from './problem';
import type { Renaming, Schedule, Step } from './schedule';

const FRAME_MS = 60;

export interface Answer {
  buffers: Record<string, number[]>;
}

export interface Output {
  name: string;
  /** The scalars of each element, and whether they are floats. */
  channels: number;
  float: boolean;
  values: Float64Array;
}

export interface Picture {
  declarations?: Declarations;
  names?: [string, number][];
  outputs?: Output[];
}

export function pictureOf(problem: Problem): Picture {
  return { declarations: problem.main.fault ? undefined : declarationsOf(problem), names: [...problem.names] };
}

/** One tab's kernels with buffers of their own. */
class Bench {
  private readonly kernels = new Map<string, Kernel>();
  private readonly buffers = new Map<string, Buffer>();

  constructor(private readonly job: Job<Problem>) {}

  async compile({ file, fault }: Reflection, { steps }: Pick<Schedule, 'steps'>): Promise<void> {
    // A real compiler describes a fault better than the parser, and meets it before it looks for the entry point.
    if (fault) throw await this.job.compile('main', { alone: file }).then(() => fault);
    for (const { kernel } of steps) {
      if (!this.kernels.has(kernel.entry))
        this.kernels.set(kernel.entry, await this.job.compile(kernel.entry, { alone: file }));
    }
  }

  fill(prefix: string): void {
    const { machine, problem } = this.job;
    for (const plan of problem.buffers) {
      const buffer = machine.allocate(prefix + plan.name, plan.bytes);
      machine.write(buffer, initialContents(plan, problem.seed));
      this.buffers.set(plan.name, buffer);
    }
  }

  buffer(name: string, renaming?: Renaming): Buffer {
    return this.buffers.get(renaming?.get(name) ?? name)!;
  }

  dispatch({ kernel, grid, uniforms, renaming }: Step): void {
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

  free(): void {
    for (const buffer of this.buffers.values()) this.job.machine.free(buffer);
  }
}

function summarize(outputs: Output[], { show }: Params): string {
  const parts = outputs.slice(0, 2).map(({ name, values, float }) => {
    if (show?.as === 'image' && show.buffer === name)
      return `${name}: an image of ${formatCount(values.length)} values`;
    const first = Array.from(values.subarray(0, 4), (value) =>
      float ? formatNumber(value, 4).replaceAll(',', '') : value,
    );
    return `${name} = [${first.join(', ')}${values.length > 4 ? ', …' : ''}]`;
  });
  return parts.join('; ') || 'No buffer is written';
}

export async function setUp(job: Job<Problem>): Promise<Program<Answer, Picture>> {
  const { machine, problem } = job;
  const { params, main, reference, schedule, referenceSchedule } = problem;
  const [bench, referee] = [new Bench(job), new Bench(job)];
  await bench.compile(main, schedule);
  await referee.compile(reference, referenceSchedule ?? { steps: [] });
  bench.fill('');
  const originals = problem.buffers
    .filter(({ name }) => writes(main, schedule, name))
    .map(({ name, bytes }) => [machine.allocate(`original ${name}`, bytes), bench.buffer(name)]);
  for (const [original, buffer] of originals) machine.copy(buffer, original);
  const marker = machine.allocate('marker', 4);
  const bytesOf = ({ kernel }: Step): number =>
    kernel.bindings.reduce((sum, { name, access }) => sum + (access === 'uniform' ? 0 : bench.buffer(name).bytes), 0);
  const live =
    job.watched && params.show?.as !== 'table' && problem.outputs.find(({ name }) => name === params.show?.buffer);

  async function check(outputs: Output[]): Promise<Check> {
    const comparisons: Comparison[] = [];
    if (referenceSchedule) {
      referee.fill('reference ');
      for (const step of referenceSchedule.steps) referee.dispatch(step);
    }
    for (const [index, plan] of problem.outputs.entries()) {
      const ours = { plan, actual: outputs[index].values, label: bench.buffer(plan.name, schedule.renaming).label };
      if (plan.spec.expected)
        comparisons.push({ ...ours, expected: plan.spec.expected, against: 'the expected values' });
      else if (referenceSchedule && writes(reference, referenceSchedule, plan.name)) {
        const { values } = await referee.read(plan, referenceSchedule.renaming);
        comparisons.push({ ...ours, expected: values, against: 'the reference kernel' });
      }
    }
    referee.free();
    return compare(comparisons, params.tolerance);
  }

  return async function* () {
    const { steps } = schedule;
    machine.untimed(() => originals.forEach(([original, buffer]) => machine.copy(original, buffer)));
    let work = 0;
    let shownAt = performance.now();
    const queue = async (first: number, count: number): Promise<{ bytes: number; frame?: Output }> => {
      const slice = steps.slice(first, first + count);
      for (const step of slice) bench.dispatch(step);
      const bytes = slice.reduce((sum, step) => sum + bytesOf(step), 0);
      const next = steps[first + count];
      if (!live || !next || (!job.stepping && performance.now() - shownAt < FRAME_MS))
        return machine.read(marker).then(() => ({ bytes }));
      shownAt = performance.now();
      return { bytes, frame: await bench.read(live, next.renaming) };
    };
    for await (const { done, summary } of slices(job, { steps: steps.length, queue })) {
      work += summary.bytes;
      const label = `Pass ${formatCount(done)} of ${formatCount(steps.length)}`;
      yield {
        label,
        fraction: done / steps.length,
        work,
        picture: summary.frame && { ...pictureOf(problem), outputs: [summary.frame] },
      };
    }
    const outputs = await Promise.all(problem.outputs.map((plan) => bench.read(plan, schedule.renaming)));
    return {
      answer: { buffers: Object.fromEntries(outputs.map(({ name, values }) => [name, Array.from(values)])) },
      summary: summarize(outputs, params),
      work,
      traffic: problem.operations ? { bytes: work, operations: problem.operations } : undefined,
      fingerprint: fingerprintOf(
        outputs.map(({ values }, index) => ({ plan: problem.outputs[index], values })),
        params.tolerance,
      ),
      picture: { ...pictureOf(problem), outputs },
      check: () => check(outputs),
    };
  };
}
