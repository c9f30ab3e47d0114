const BUDGET_MS = 100;

/** The best rate, per second, that `sample` reaches in about 100 ms of calls. It returns the work that it did. */
export function cpuRate(sample: () => number): number {
  const deadline = performance.now() + BUDGET_MS;
  let best = 0;
  do {
    const start = performance.now();
    let work = 0;
    // A browser's clock is coarse, so short samples are timed together.
    do work += sample();
    while (performance.now() - start < 10);
    best = Math.max(best, (work / (performance.now() - start)) * 1000);
  } while (performance.now() < deadline);
  return best;
}
