import type { CpuRecurrence } from '../template/compare';
import type { TracedInterval } from '../template/solver';

function pair(values: number[], i: number, j: number): boolean {
  const letters = [values[i], values[j]].map((code) => String.fromCharCode(code & 0xdf));
  return j - i > 3 && /^(A[TU]|[TU]A|CG|GC)$/.test(letters.join(''));
}

/** The recurrence as shipped. */
export function nussinovReference(values: number[]): CpuRecurrence<number> {
  return {
    reach: 640,
    decode: ([value]) => value,
    agree: (expected, actual) => expected === actual,
    solve(i, j, cell) {
      let best = pair(values, i, j - 1) ? cell(i + 1, j - 1) + 1 : 0;
      for (let k = i + 1; k < j; k++) best = Math.max(best, cell(i, k) + cell(k, j));
      return best;
    },
  };
}

/** How many pairs a traced solution really has. The option after the splits is the pair. */
export function countPairs(values: number[], steps: TracedInterval[]): number {
  return steps.filter(({ i, j, option }) => option === j - i - 1 && pair(values, i, j - 1)).length;
}
