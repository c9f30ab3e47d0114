import { func, local, when } from '../../wasm/statements';
import type { V128 } from '../../wasm/values';
import { f32x4, f64x2, i32x4, v128 } from '../../wasm/vectors';
import { bitsOf } from '../operations';

// Exponentials, logarithms and sines of four f32 at once. They are worked out in f64, to about 14 digits, so the result
// differs from JavaScript's only where it lies next to halfway between two f32.

export function float(value: number): V128 {
  return i32x4.splat(bitsOf(value, 'f32'));
}

/** Computes in f64, two lanes at a time. */
export function inDoubles(operate: (...args: V128[]) => V128): (...args: V128[]) => V128 {
  const [widen, narrow] = [f64x2.fromF32, f32x4.fromF64];
  return (...args) => {
    const low = local(narrow(operate(...args.map((arg) => local(widen(arg))))));
    const high = narrow(operate(...args.map((arg) => local(widen(i32x4.shuffle(arg, arg, [2, 3, 2, 3]))))));
    return i32x4.shuffle(low, high, [0, 1, 4, 5]);
  };
}

const { add, sub, mul, div, of } = f64x2;
/** Added to a small whole number, it leaves that number in the low word. */
const SHIFTER = 1.5 * 2 ** 52;
const EXPONENT_BIAS = 1023;
/** The high word of the square root of 1/2. */
const ROOT_HALF = 0x3fe6a09e;
/** π in two parts. The first has so few bits that its product with a whole number below `MAX_ANGLE` is exact. */
const PI = [3.1415926534682512, 1.2154201013012384e-10];
const MAX_ANGLE = 2 ** 19;

function factorial(n: number): number {
  return n < 2 ? 1 : n * factorial(n - 1);
}

/** The even and the odd terms are summed apart, so that the processor can work on both at once. */
function series(x: V128, terms: number, coefficient: (power: number) => number): V128 {
  const square = local(mul(x, x));
  const from = (power: number): V128 =>
    power + 2 < terms ? add(mul(from(power + 2), square), of(coefficient(power))) : of(coefficient(power));
  return add(mul(from(1), x), from(0));
}

/** Puts the low words of two f64 where their high words are, and zeros below. */
function lowWordsRaised(x: V128): V128 {
  return i32x4.shuffle(x, i32x4.splat(0), [4, 0, 4, 2]);
}

function exp2(exponent: V128): V128 {
  const bounded = local(f64x2.lesser(f64x2.greater(exponent, of(-200)), of(200)));
  const shifted = local(add(bounded, of(SHIFTER + EXPONENT_BIAS)));
  const fraction = local(sub(bounded, sub(shifted, of(SHIFTER + EXPONENT_BIAS))));
  const power = series(fraction, 12, (k) => Math.LN2 ** k / factorial(k));
  return mul(power, i32x4.shl(lowWordsRaised(shifted), 20));
}

/** Of a positive, finite number, which is split into a power of 2 and a factor near 1. */
function ordinaryLog2(x: V128): V128 {
  const exponents = local(i32x4.shrSigned(i32x4.sub(x, i32x4.splat(ROOT_HALF)), 20));
  const factor = local(i32x4.sub(x, i32x4.shl(i32x4.shuffle(exponents, i32x4.splat(0), [4, 1, 4, 3]), 20)));
  const ratio = local(div(sub(factor, of(1)), add(factor, of(1))));
  const sum = series(local(mul(ratio, ratio)), 9, (k) => (2 * Math.LOG2E) / (2 * k + 1));
  return add(mul(sum, ratio), f64x2.fromSigned(i32x4.shuffle(exponents, exponents, [1, 3, 1, 3])));
}

function log2(x: V128): V128 {
  const isOrdinary = v128.and(f64x2.lt(of(0), x), f64x2.lt(x, of(Infinity)));
  const otherwise = v128.select(f64x2.eq(x, of(0)), of(-Infinity), v128.or(x, f64x2.lt(x, of(0))));
  return v128.select(isOrdinary, ordinaryLog2(x), otherwise);
}

/** The sine of `x + halfTurns * π`. */
function sine(x: V128, halfTurns: number): V128 {
  const shifted = local(add(add(mul(x, of(1 / Math.PI)), of(halfTurns)), of(SHIFTER)));
  const turns = local(sub(sub(shifted, of(SHIFTER)), of(halfTurns)));
  const rest = local(PI.reduce((angle, part) => sub(angle, mul(turns, of(part))), x));
  const sum = series(local(mul(rest, rest)), 10, (k) => (-1) ** k / factorial(2 * k + 1));
  return v128.xor(mul(sum, rest), i32x4.shl(lowWordsRaised(shifted), 31));
}

function routine(name: string, body: (x: V128) => V128): ReturnType<typeof func<['v128'], 'v128'>> {
  return func(name, ['v128'], 'v128', body);
}

/** Angles that are too large for `PI` are left to JavaScript's function of this name. */
function ofAngle(name: string, operate: (x: V128) => V128): ReturnType<typeof routine> {
  const exactly = func(name, ['f64'], 'f64');
  return routine(`${name} of four`, (x) => {
    const result = local(inDoubles(operate)(x));
    const lanes = (two: V128): V128 =>
      f64x2.withLane(f64x2.splat(exactly(f64x2.lane(two, 0))), 1, exactly(f64x2.lane(two, 1)));
    const isLarge = local(f32x4.lt(float(MAX_ANGLE), f32x4.abs(x)));
    when(v128.anyTrue(isLarge), () => result.set(v128.select(isLarge, inDoubles(lanes)(x), result)));
    return result;
  });
}

/** What the routines import. */
export const MATH_IMPORTS = { sin: Math.sin, cos: Math.cos, tan: Math.tan };

export const ELEMENTARY = {
  exp2Float: routine('exp2', inDoubles(exp2)),
  expFloat: routine(
    'exp',
    inDoubles((x) => exp2(mul(x, of(Math.LOG2E)))),
  ),
  log2Float: routine('log2', inDoubles(log2)),
  logFloat: routine(
    'log',
    inDoubles((x) => mul(log2(x), of(Math.LN2))),
  ),
  sinFloat: ofAngle('sin', (x) => sine(x, 0)),
  cosFloat: ofAngle('cos', (x) => sine(x, 0.5)),
  tanFloat: ofAngle('tan', (x) => div(sine(x, 0), sine(x, 0.5))),
  tanhFloat: routine('tanh', (x) => {
    const ordinary = inDoubles((two) => {
      const grown = local(exp2(mul(two, of(2 * Math.LOG2E))));
      return div(sub(grown, of(1)), add(grown, of(1)));
    });
    // Near 0 the difference loses its digits, and tanh x rounds to x.
    return v128.select(f32x4.lt(f32x4.abs(x), float(2 ** -12)), x, ordinary(x));
  }),
  powFloat: func('pow', ['v128', 'v128'], 'v128', (x, y) => {
    const isOne = v128.andNot(f32x4.eq(y, float(0)), f32x4.lt(x, float(0)));
    return v128.select(isOne, float(1), inDoubles((base, exponent) => exp2(mul(log2(base), exponent)))(x, y));
  }),
};
