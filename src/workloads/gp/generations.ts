import { slices } from '../common/slices';
import type { Job } from '../workload';

export interface GenerationPlan<Summary> {
  /** Generations in all. May be `Infinity`. */
  count: number;
  longest: number;
  /** Once this says so, no further slice is queued. */
  enough(): boolean;
  queue(first: number, count: number): Promise<Summary>;
}

/** Slices of generations. Those in flight when the run has had enough are still reported, so that no work goes uncounted. */
export function generations<Summary>(
  job: Pick<Job<unknown>, 'machine' | 'stepping'>,
  plan: GenerationPlan<Summary>,
): AsyncGenerator<{ done: number; summary: Summary }> {
  return slices(job, {
    get steps() {
      return plan.enough() ? 0 : plan.count;
    },
    longest: plan.longest,
    queue: plan.queue,
  });
}
