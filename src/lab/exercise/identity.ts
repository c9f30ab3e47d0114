import type { Experiment } from '../experiment/experiment';
import { digestOf } from '../verdict/result';

/** The playground's expected values, wherever they are among a case's parameters. */
function expectedIn(params: unknown): unknown[] {
  if (!params || typeof params !== 'object' || Array.isArray(params)) return [];
  return Object.entries(params)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([name, value]) => (name === 'expected' ? [value] : expectedIn(value)));
}

/**
 * Tells one exercise from another by what a students' copy asks: its starter, its cases with their answers, and its points.
 * The title, the prompt and the hints may change, and it is still the same exercise.
 */
export function exerciseDigest({ workload, exercise }: Pick<Experiment, 'workload' | 'exercise'>): string {
  const { digest, starter, cases, points, goals, b } = exercise!;
  if (digest) return digest;
  const answers = cases.map(({ label, seed, answer, params }) => [label, seed, answer?.digest, expectedIn(params)]);
  const budgets = goals.map((goal) => [goal.count, goal.atMost, Object.entries(goal.within ?? {}).sort(), goal.points]);
  return digestOf([workload, Object.entries(starter).sort(), answers, points, budgets, b]);
}
