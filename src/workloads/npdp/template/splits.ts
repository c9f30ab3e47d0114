import type { TracedInterval } from './solver';

/** The triples (i, k, j) of a solution that splits the whole row down to single intervals, or nothing if it does not. */
export function splitsOf(points: number, steps: TracedInterval[]): [number, number, number][] | undefined {
  const open = points > 2 ? [[0, points - 1]] : [];
  const splits: [number, number, number][] = [];
  for (const { i, j, option } of steps) {
    const k = i + 1 + option;
    const next = open.pop();
    if (next?.[0] !== i || next[1] !== j || k >= j) return undefined;
    if (j - k > 1) open.push([k, j]);
    if (k - i > 1) open.push([i, k]);
    splits.push([i, k, j]);
  }
  return open.length ? undefined : splits;
}
