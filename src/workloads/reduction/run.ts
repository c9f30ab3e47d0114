import { type Buffer, range } from '../../gpu/machine';
import { type Layout, unpack } from '../../wgsl/layout';
import type { Program } from '../workload';
import { type Answer, answerOf, summarize, valuesOf } from './answer';
import { checkInOrder, checkOnCpu, relativeTolerance, scalarsOf } from './check';
import { type Problem, itemBytes } from './problem';
import { type Exact, foldOf } from './reference';
import { allocateSegments, loaderOf } from './segments';
import type { ReductionJob } from './variants';

/** How many partial results one workgroup of `finish` takes. */
const FINISH_FAN_IN = 4096;

export async function setUp(job: ReductionJob): Promise<Program<Answer>> {
  const { machine, problem } = job;
  const [reduce, finish] = await Promise.all([job.compile('main'), job.compile('finish')]);
  const { element: layout, stride } = finish.bindings.find(({ name }) => name === 'later')!.layout as Layout & {
    kind: 'array';
  };
  const segments = allocateSegments(job, reduce.lanes);
  const load = await loaderOf(job, segments);
  load(problem);

  const levels: { count: number; values: Buffer }[] = [];
  const addLevel = (label: string, count: number): void => {
    levels.push({ count, values: machine.allocate(label, count * stride) });
    if (count > 1) addLevel(`level ${levels.length}`, Math.ceil(count / FINISH_FAN_IN));
  };
  const partialCount = segments.reduce((sum, { workgroups }) => sum + workgroups, 0);
  addLevel('partials', partialCount);
  const result = levels[levels.length - 1].values;

  function reduceAll(): Promise<ArrayBuffer> {
    let done = 0;
    for (const { input, first, count, workgroups } of segments) {
      const partials = range(levels[0].values, done * stride, workgroups * stride);
      machine.dispatch(reduce, { segment: { first, count }, input, partials }, workgroups);
      done += workgroups;
    }
    for (let level = 1; level < levels.length; level++) {
      const [earlier, later] = [levels[level - 1], levels[level]];
      const bindings = { earlier_count: earlier.count, earlier: earlier.values, later: later.values };
      machine.dispatch(finish, bindings, later.count);
    }
    return machine.read(result);
  }

  async function reduceOther(other: Problem): Promise<Exact[]> {
    load(other);
    const bytes = await reduceAll();
    load(problem);
    return valuesOf(other, bytes);
  }

  return async function* () {
    const bytes = await reduceAll();
    const work = problem.n * itemBytes(problem);
    yield { label: 'Reduced', fraction: 1, work };

    const fold = foldOf(problem);
    const own = unpack(layout, new DataView(bytes));
    const scalars = fold ? [] : scalarsOf(layout, own);
    const values = fold ? valuesOf(problem, bytes) : scalars.map(({ value }) => value);
    const answer = fold ? answerOf(problem, values) : { value: own };
    const rounds = fold ? problem.type === 'f32' : scalars.some(({ float }) => float);
    const floats = values.slice(0, 64).map(Number);
    const tolerance = 16 * relativeTolerance({ ...problem, type: 'f32' }) * Math.max(0, ...floats.map(Math.abs));
    return {
      answer,
      summary: summarize(problem, answer),
      work,
      traffic: { bytes: work, operations: problem.n * (problem.operator === 'matrix-product' ? 12 : 1) },
      fingerprint: rounds && Number.isFinite(tolerance) ? { values: floats, tolerance } : undefined,
      check: () =>
        fold ? checkOnCpu(job, values, result.label, reduceOther) : checkInOrder(job, segments, layout, stride, own),
    };
  };
}
