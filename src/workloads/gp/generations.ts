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

/** Breeding a tree costs about as much as this many steps of scoring it. */
const BREEDING_STEPS = 500;
/** When evolution will succeed cannot be told, so its effort is that of no more generations than show it at work. */
const FORECAST_GENERATIONS = 20;

export function evolutionEffort(population: number, count: number, scoringSteps: number): number {
  return population * (1 + Math.min(count, FORECAST_GENERATIONS)) * (BREEDING_STEPS + scoringSteps);
}
