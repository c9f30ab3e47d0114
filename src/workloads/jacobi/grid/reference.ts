import { cpuRate } from '../../common/cpu-rate';
import type { Problem } from './params';
import { FIXED } from './strokes';

/** One sweep in f64 over all rows but the first and the last. */
export function sweep(
  before: Float64Array,
  after: Float64Array,
  source: Float64Array,
  pitch: number,
  weight: number,
): void {
  for (let at = pitch; at < before.length - pitch; at++) {
    const own = before[at];
    const mean = (before[at - pitch] + before[at + pitch] + before[at - 1] + before[at + 1] + source[at]) / 4;
    after[at] = source[at] === FIXED ? own : own + weight * (mean - own);
  }
}

export function baseline({ n, weight }: Problem): { name: string; rate: number } {
  const rows = Math.min(n, Math.ceil(2 ** 20 / n));
  const [before, after, source] = [0, 0, 1].map((value) => new Float64Array((rows + 2) * (n + 2)).fill(value));
  const rate = cpuRate(() => {
    sweep(before, after, source, n + 2, weight);
    return rows * n;
  });
  return { name: 'a loop over the cells', rate };
}
