import { BINDING_ALIGNMENT, type Buffer, DEFAULT_LIMITS } from '../../gpu/machine';
import { roundUp } from '../../wgsl/layout';
import type { Job } from '../workload';
import { type Problem, itemBytes, numbersPerItem } from './problem';
import { itemsOf } from './reference';
import type { ReductionJob } from './variants';

/** A stretch of the input that one binding holds and one dispatch covers. */
export interface Segment {
  input: Buffer;
  first: number;
  count: number;
  workgroups: number;
}

/** With this many workgroups to each segment but the last, the next one's partial results can be bound. */
const WORKGROUP_MULTIPLE = BINDING_ALIGNMENT / 4;
const FOUR_BYTES = 32;

/** Splits the input into segments, which are still empty. */
export function allocateSegments({ problem, machine, variant }: ReductionJob, lanes: number): Segment[] {
  const { n } = problem;
  const perWorkgroup = lanes * variant.itemsPerLane;
  const unit = WORKGROUP_MULTIPLE * perWorkgroup;
  const fitting = Math.min(2 ** 30, machine.info.limits.bindingBytes) / itemBytes(problem);
  const longest =
    Math.floor(Math.min(fitting, variant.cascade ? Infinity : DEFAULT_LIMITS.workgroups * perWorkgroup) / unit) * unit;

  const segments: Segment[] = [];
  for (let first = 0; first === 0 || first < n; first += longest) {
    const count = Math.min(longest, n - first);
    const input = machine.allocate('input', Math.max(FOUR_BYTES, roundUp(count * itemBytes(problem), FOUR_BYTES)));
    const covering = Math.max(1, Math.ceil(count / perWorkgroup));
    const wanted = variant.cascade ? (problem.workgroups ?? Math.min(variant.cascade, covering)) : covering;
    const workgroups = first + count < n ? Math.min(roundUp(wanted, WORKGROUP_MULTIPLE), 65472) : wanted;
    segments.push({ input, first, count, workgroups });
  }
  return segments;
}

/** Gives what fills the segments with the numbers of the run's problem, or of another one of its size and type. */
export async function loaderOf(job: Job<Problem>, segments: Segment[]): Promise<(problem: Problem) => void> {
  const { machine } = job;
  const generate = 'seed' in job.problem.data ? await job.compile('generate', { alone: 'generate.wgsl' }) : undefined;
  return (problem) => {
    const { data, type, operator } = problem;
    const each = numbersPerItem(problem);
    const kinds = { matrices: operator === 'matrix-product', float: type === 'f32', wide: type === 'i64' };
    for (const { input, first, count } of segments) {
      const recipe = { ...(data as object), ...kinds, first: first * each, count: count * each };
      if (generate)
        machine.dispatch(generate, { recipe, words: input }, Math.min(4096, Math.ceil(recipe.count / 4096)));
      else machine.write(input, itemsOf(problem, first, count));
    }
  };
}
