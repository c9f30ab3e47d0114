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
  /** Queues `count` steps from `first` on, and ends with the read of a small summary. */
  queue(first: number, count: number): Promise<Summary>;
}

/**
 * Runs steps in slices of about 30 ms, several in flight so that the GPU never waits for the host.
 * Slices that are in flight when the caller stops still run, so the GPU must latch the step at which a run ends.
 * On the model a slice is one step and none runs ahead, which keeps its counts the same on every computer.
 */
export async function* slices<Summary>(
  job: Pick<Job<unknown>, 'machine' | 'stepping'>,
  plan: SlicePlan<Summary>,
): AsyncGenerator<{ done: number; summary: Summary }> {
  const pending: Promise<{ done: number; summary: Summary }>[] = [];
  let queued = 0;
  let length = 1;
  let lastEnd = 0;
  while (queued < plan.steps || pending.length) {
    const single = job.stepping || job.machine.info.kind === 'model';
    while (queued < plan.steps && pending.length < (single ? 1 : IN_FLIGHT)) {
      const count = Math.min(single ? 1 : length, plan.longest ?? Infinity, plan.steps - queued);
      const queuedAt = performance.now();
      const done = queued + count;
      const slice = plan.queue(queued, count).then((summary) => {
        const now = performance.now();
        const fitting = (count * (plan.milliseconds ?? SLICE_MS)) / Math.max(0.1, now - Math.max(queuedAt, lastEnd));
        // Slices often report in bursts, so one measurement moves the length by a bounded factor.
        length = Math.max(1, Math.round(Math.min(4 * count, Math.max(length / 2, fitting))));
        lastEnd = now;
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
