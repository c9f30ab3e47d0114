import type { CpuRecurrence } from '../template/compare';
import type { TracedInterval } from '../template/solver';

/** What the table holds for a cost that does not fit. */
export const TOO_COSTLY = 2n ** 64n - 1n;

export function costOf([low, high = 0]: number[]): bigint {
  return (BigInt(high >>> 0) << 32n) + BigInt(low >>> 0);
}

export function chainReference(dimensions: number[]): CpuRecurrence<bigint> {
  const sizes = dimensions.map(BigInt);
  return {
    reach: 320,
    decode: costOf,
    agree: (expected, actual) => expected === actual,
    solve(i, j, cell) {
      const area = sizes[i] * sizes[j];
      let best = j === i + 1 ? 0n : TOO_COSTLY;
      for (let k = i + 1; k < j; k++) {
        const cost = cell(i, k) + cell(k, j) + area * sizes[k];
        if (cost < best) best = cost;
      }
      return best;
    },
  };
}

/** The cost of multiplying as the triples (i, k, j) say. */
export function priceOf(dimensions: number[], products: number[][]): bigint {
  return products.reduce((sum, triple) => sum + triple.reduce((cost, at) => cost * BigInt(dimensions[at]), 1n), 0n);
}

export function leftToRight(dimensions: number[]): bigint {
  return priceOf(
    dimensions,
    dimensions.slice(2).map((_, index) => [0, index + 1, index + 2]),
  );
}

/** `((A1 A2) A3)`. */
export function parenthesise(matrices: number, steps: TracedInterval[]): string {
  const names = Array.from({ length: matrices }, (_, index) => `A${index + 1}`);
  for (const { i, j } of steps) {
    names[i] = `(${names[i]}`;
    names[j - 1] += ')';
  }
  return names.join(' ');
}
