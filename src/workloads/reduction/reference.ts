import { generate } from './generated';
import { type Numbers, type Problem, numbersPerItem } from './problem';

// The built-in operators as plain loops. Each fold serves numbers and bigints alike, since JavaScript's operators do.

export type Exact = number | bigint;

export interface Fold {
  take(numbers: Numbers): void;
  /** The numbers that make up the answer, and for f32 the size against which rounding is judged. */
  result(): { values: Exact[]; scale: number };
}

function sum(zero: number): Fold {
  let total = zero;
  let size = 0;
  return {
    take(numbers) {
      let part = zero;
      for (let i = 0; i < numbers.length; i++) part += numbers[i] as number;
      total += part;
      if (numbers instanceof Float32Array) for (let i = 0; i < numbers.length; i++) size += Math.abs(numbers[i]);
    },
    result: () => ({ values: [total], scale: size }),
  };
}

function extreme(operator: 'min' | 'max' | 'argmax'): Fold {
  const largest = operator !== 'min';
  let best: Exact = largest ? -Infinity : Infinity;
  let [where, seen] = [-1, 0];
  return {
    take(numbers) {
      for (let i = 0; i < numbers.length; i++) {
        if (largest ? numbers[i] > best : numbers[i] < best) [best, where] = [numbers[i], seen + i];
      }
      seen += numbers.length;
    },
    result: () => ({ values: !seen ? [] : operator === 'argmax' ? [best, where] : [best], scale: 0 }),
  };
}

/** Kadane's algorithm, which has nothing in common with the kernels' four-part summary. */
function maxSegmentSum(zero: number): Fold {
  let state = [zero, zero, zero];
  return {
    take(numbers) {
      let [best, ending, deepest] = state;
      for (let i = 0; i < numbers.length; i++) {
        const value = numbers[i] as number;
        ending += value;
        if (ending < deepest) deepest = ending;
        if (ending < zero) ending = zero;
        if (ending > best) best = ending;
      }
      state = [best, ending, deepest];
    },
    result: () => ({ values: [state[0]], scale: Number(state[0] - state[2]) }),
  };
}

function matrixProduct({ type }: Problem): Fold {
  let product = (type === 'i64' ? [1n, 0n, 0n, 1n] : [1, 0, 0, 1]) as number[];
  const wrap = (value: number): number => (type === 'i64' ? (BigInt.asIntN(64, value as never) as never) : value);
  return {
    take(numbers) {
      let [a, b, c, d] = product;
      const m = numbers as Int32Array;
      if (type === 'i32' || type === 'u32') {
        for (let i = 0; i < m.length; i += 4) {
          const [top, bottom] = [a, c];
          a = (Math.imul(top, m[i]) + Math.imul(b, m[i + 2])) | 0;
          b = (Math.imul(top, m[i + 1]) + Math.imul(b, m[i + 3])) | 0;
          c = (Math.imul(bottom, m[i]) + Math.imul(d, m[i + 2])) | 0;
          d = (Math.imul(bottom, m[i + 1]) + Math.imul(d, m[i + 3])) | 0;
        }
      } else {
        for (let i = 0; i < m.length; i += 4) {
          [a, b] = [wrap(a * m[i] + b * m[i + 2]), wrap(a * m[i + 1] + b * m[i + 3])];
          [c, d] = [wrap(c * m[i] + d * m[i + 2]), wrap(c * m[i + 1] + d * m[i + 3])];
        }
      }
      product = [a, b, c, d];
    },
    result: () => ({
      values: type === 'u32' ? product.map((value) => value >>> 0) : product,
      scale: 16 * Math.max(...product.map((value) => Math.abs(Number(value)))),
    }),
  };
}

/** Nothing for the user's own operator, which only WGSL can run. */
export function foldOf(problem: Problem): Fold | undefined {
  const { operator, type } = problem;
  const zero = (type === 'i64' ? 0n : 0) as number;
  if (operator === 'sum') return sum(zero);
  if (operator === 'max-segment-sum') return maxSegmentSum(zero);
  if (operator === 'matrix-product') return matrixProduct(problem);
  return operator === 'custom' ? undefined : extreme(operator);
}

/** The numbers of `count` items from `first` on. */
export function itemsOf(problem: Problem, first: number, count: number): Numbers {
  const { data } = problem;
  const each = numbersPerItem(problem);
  return 'seed' in data
    ? generate(problem, data, first * each, count * each)
    : data.subarray(first * each, (first + count) * each);
}
