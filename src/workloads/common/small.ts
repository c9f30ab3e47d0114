import { formatCount } from '../../format/units';
import type { Shrinker, Variant } from '../workload';

/** `small` for a problem that shrinks by its `n` alone. By default, each lane takes one item. */
export function smallByN<Problem extends { n: number }, OwnVariant = Variant<Problem>>(
  itemsPerLane: (variant: OwnVariant) => number = () => 1,
): Shrinker<Problem, OwnVariant> {
  return {
    minSize: 1,
    effort: ({ n }) => n,
    size: (_, variant, lanes) => lanes() * (2 * itemsPerLane(variant) + 1) + 37,
    shrink: (problem, size) => ({
      problem: problem.n > size ? { ...problem, n: size } : problem,
      label: `n = ${formatCount(Math.min(problem.n, size))}`,
    }),
  };
}
