import { randomWords } from '../common/random';
import type { Params } from './params';
import { ARRAYS, type Numbers, type Problem, type Recipe } from './problem';

/** A problem on generated numbers, drawn from a range in which the answer cannot overflow. */
export function generatedProblem({ n, operator, workgroups, type: given }: Params, seed: number): Problem {
  const signed = operator === 'max-segment-sum';
  const type = given ?? (signed ? 'i32' : 'u32');
  const room = { i32: 2 ** 31 - 1, u32: 2 ** 32 - 1, f32: Infinity, i64: Infinity }[type];
  const widest = type === 'f32' ? 2 ** 23 : operator === 'custom' ? 1000 : 2 ** 30;
  const largest =
    operator === 'sum' || signed ? Math.min(type === 'i64' ? widest : 1000, Math.floor(room / n)) : widest;
  const lowest = signed && type !== 'u32' ? -largest : 0;
  const data =
    type === 'f32'
      ? { seed, lowest: signed ? -widest / 2 : 0, span: widest }
      : { seed, lowest, span: largest - lowest + 1 };
  const modular = operator === 'matrix-product' && type !== 'f32';
  const notes = modular ? [`The product is taken modulo 2^${type === 'i64' ? 64 : 32}.`] : [];
  return { operator, type, n, workgroups, data, notes };
}

/** The numbers from `first` on, as generate.wgsl makes them. */
export function generate(
  { operator, type }: Problem,
  { seed, lowest, span }: Recipe,
  first: number,
  count: number,
): Numbers {
  const words = randomWords(seed, 0, first, count);
  const integers = new Int32Array(count);
  // Marked as unsigned, the remainder is an integer division and not a floating-point one.
  const unsignedSpan = span >>> 0;
  if (operator !== 'matrix-product') {
    for (let i = 0; i < count; i++) integers[i] = lowest + ((words[i] % unsignedSpan) >>> 0);
  } else if (type !== 'f32') {
    for (let i = 0; i < count; i++) integers[i] = (i & 3) === 1 ? words[i] & ~1 : words[i] | 1;
  } else {
    for (let i = 0; i < count; i++) {
      const diagonal = words[i - (i & 3)] % 2 === 0;
      integers[i] = diagonal === ((i & 3) % 3 === 0) ? 1 - (words[i] & 2) : 0;
    }
  }
  if (type === 'i32' || type === 'u32') return new ARRAYS[type](integers.buffer);
  const numbers = new ARRAYS[type](count);
  const divisor = operator === 'matrix-product' ? 1 : span;
  for (let i = 0; i < count; i++) numbers[i] = type === 'i64' ? BigInt(integers[i]) : integers[i] / divisor;
  return numbers;
}
