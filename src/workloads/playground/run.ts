import { formatCount, formatNumber } from '../../format/units';
import { slices } from '../common/slices';
import type { Job, Program } from '../workload';
import { Checker } from './check';
import { fingerprintOf } from './compare';
import type { Params } from './params';
import { type Declarations, type Problem, declarationsOf, writes } from './problem';
import type { ScheduledDispatch } from './schedule';
import { TabRunner, type Output } from './tab-runner';

const FRAME_MS = 60;

export interface Answer {
  buffers: Record<string, Float64Array>;
}

export interface Picture {
  declarations?: Declarations;
  names?: [string, number][];
  outputs?: Output[];
}

export function pictureOf(problem: Problem): Picture {
  return { declarations: problem.main.fault ? undefined : declarationsOf(problem), names: [...problem.names] };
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
  const runner = await TabRunner.compile(job, main, schedule.steps);
  const referenceRunner = await TabRunner.compile(job, reference, referenceSchedule?.steps ?? []);
  runner.fill('');
  const originals = problem.buffers
    .filter(({ name }) => writes(main, schedule, name))
    .map(({ name, bytes }) => [machine.allocate(`original ${name}`, bytes), runner.buffer(name)]);
  for (const [original, buffer] of originals) machine.copy(buffer, original);
  const marker = machine.allocate('marker', 4);
  const bytesOf = ({ kernel }: ScheduledDispatch): number =>
    kernel.bindings.reduce((sum, { name, access }) => sum + (access === 'uniform' ? 0 : runner.buffer(name).bytes), 0);
  const live =
    job.watched && params.show?.as !== 'table' && problem.outputs.find(({ name }) => name === params.show?.buffer);

  return async function* () {
    const { steps } = schedule;
    machine.untimed(() => originals.forEach(([original, buffer]) => machine.copy(original, buffer)));
    let work = 0;
    let shownAt = performance.now();
    const queue = async (first: number, count: number): Promise<{ bytes: number; frame?: Output }> => {
      const slice = steps.slice(first, first + count);
      for (const step of slice) runner.dispatch(step);
      const bytes = slice.reduce((sum, step) => sum + bytesOf(step), 0);
      const next = steps[first + count];
      if (!live || !next || (!job.stepping && performance.now() - shownAt < FRAME_MS))
        return machine.read(marker).then(() => ({ bytes }));
      shownAt = performance.now();
      return { bytes, frame: await runner.read(live, next.renaming) };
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
    const outputs = await Promise.all(problem.outputs.map((plan) => runner.read(plan, schedule.renaming)));
    return {
      answer: { buffers: Object.fromEntries(outputs.map(({ name, values }) => [name, values])) },
      summary: summarize(outputs, params),
      work,
      traffic: problem.operations ? { bytes: work, operations: problem.operations } : undefined,
      fingerprint: fingerprintOf(
        outputs.map(({ values }, index) => ({ plan: problem.outputs[index], values })),
        params.tolerance,
      ),
      picture: { ...pictureOf(problem), outputs },
      check: () => new Checker(problem, { main: runner, reference: referenceRunner }).check(outputs),
    };
  };
}
