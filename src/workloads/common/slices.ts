import type { Job } from '../workload';

const SLICE_MS = 30;
const IN_FLIGHT = 3;

export interface SlicePlan<Summary> {
  /** Steps in all. May be `Infinity`. */
  steps: number;
  /** The most steps that one slice may hold. */
  longest?: number;
  /** How long a slice should take, where each ends in a frame for the display. */
  milliseconds?: number;
  /** Once this says so, no further slice is queued. Those in flight are still reported, so that no work goes uncounted. */
  enough?(): boolean;
  /** Queues `count` steps from `first` on, and ends with the read of a small summary. */
  queue(first: number, count: number): Promise<Summary>;
}

/**
 * Runs steps in slices of about 30 ms, several in flight so that the GPU never waits for the host.
 * Slices that are in flight when the caller stops still run, so the GPU must latch the step at which a run ends.
 */
export async function* slices<Summary>(
  job: Pick<Job<unknown>, 'machine' | 'tuning' | 'stepping'>,
  plan: SlicePlan<Summary>,
): AsyncGenerator<{ done: number; summary: Summary }> {
  const pending: Promise<{ done: number; summary: Summary }>[] = [];
  let queued = 0;
  let length = 1;
  let reported = 0;
  const sliceMs = plan.milliseconds ?? SLICE_MS;
  // Where results are reported late, enough must be queued to last until the next report.
  const inFlight = IN_FLIGHT + Math.floor((1.5 * (job.machine.info.readbackMs ?? 0)) / sliceMs);
  const hasMore = (): boolean => queued < plan.steps && !plan.enough?.();
  while (hasMore() || pending.length) {
    const single = job.stepping || !job.tuning.runsAhead;
    while (hasMore() && pending.length < (single ? 1 : inFlight)) {
      const count = Math.min(single ? 1 : length, plan.longest ?? Infinity, plan.steps - queued);
      const queuedAt = performance.now();
      const done = queued + count;
      const ahead = done - reported;
      const slice = plan.queue(queued, count).then((summary) => {
        // Slices often report in bursts, so the pace is taken over all the steps that this one waited for.
        const fitting = (ahead * sliceMs) / Math.max(0.1, performance.now() - queuedAt);
        length = Math.max(1, Math.round(Math.min(4 * count, Math.max(length / 2, fitting))));
        reported = done;
        return { done, summary };
      });
      // A failure surfaces when the slice is awaited; one that is never awaited must not end the process.
      slice.catch(() => undefined);
      pending.push(slice);
      queued = done;
    }
    yield await pending.shift()!;
  }
}

/** Runs steps that nobody watches to their end. */
export async function drain<Result>(
  steps: AsyncGenerator<unknown, Result>,
  job: Pick<Job<unknown>, 'yieldToEventLoop'>,
): Promise<Result> {
  for (;;) {
    const step = await steps.next();
    if (step.done) return step.value;
    await job.yieldToEventLoop();
  }
}
