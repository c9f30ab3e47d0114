import { func, local } from '../../wasm/statements';
import { type I32, type V128, f32, f64 } from '../../wasm/values';
import { f32x4, f64x2, i32x4, v128 } from '../../wasm/vectors';
import type { Scalar } from '../../wgsl/layout';
import { OPERATIONS, type OperationName } from '../operations';
import { ELEMENTARY, float, inDoubles } from '../runtime/elementary';
import {
  type Argument,
  BIT_OPERATIONS,
  type SimdOperation,
  type SimdOperations,
  derived,
  laneByLane,
} from './simd-bits';
import { PACKING_OPERATIONS, clamp } from './simd-packings';

// The scalar operations for four lanes at once. Each gives what its definition in operations.ts does.
// One that is missing here is left to that definition, which is many times slower.

const [ZERO, HALF, ONE, TWO, THREE] = [0, 0.5, 1, 2, 3].map(f64x2.of);

function comparison(compare: (a: V128, b: V128) => V128): SimdOperation {
  return (a, b) => i32x4.shr(compare(a, b), 31);
}

function isPowerOfTwo(bits: number | undefined): bits is number {
  return !!bits && (bits & (bits - 1)) === 0;
}

function oneIfZero(divisor: V128): V128 {
  return i32x4.maxUnsigned(divisor, i32x4.splat(1));
}

/** The low and the high two lanes. A word below the high word of 2 ** 52 is added to that. */
function asDoubles(words: V128): V128[] {
  const large = f64x2.of(2 ** 52);
  return [0, 2].map((lane) => f64x2.sub(i32x4.shuffle(words, i32x4.splat(0x43300000), [lane, 4, lane + 1, 5]), large));
}

function divideUnsigned(a: V128, b: Argument): V128 {
  if (isPowerOfTwo(b.bits)) return i32x4.shr(a, 31 - Math.clz32(b.bits));
  // With a half added, no quotient lies near a whole number, so it may be a little off and still round down rightly.
  const [dividends, divisors] = [asDoubles(a), asDoubles(local(oneIfZero(b)))];
  const [low, high] = dividends.map((dividend, half) => {
    const raised = f64x2.add(dividend, HALF);
    const quotient = b.isUniform ? f64x2.mul(raised, f64x2.div(ONE, divisors[0])) : f64x2.div(raised, divisors[half]);
    return f64x2.add(f64x2.sub(quotient, HALF), f64x2.of(1.5 * 2 ** 52));
  });
  return i32x4.shuffle(low, high, [0, 2, 4, 6]);
}

function remainderUnsigned(a: V128, b: Argument): V128 {
  if (isPowerOfTwo(b.bits)) return v128.and(a, i32x4.splat(b.bits - 1));
  return i32x4.sub(a, i32x4.mul(divideUnsigned(a, b), oneIfZero(b)));
}

/** Divides the sizes, and gives the result the sign of `signed`. */
function signedDivision(divide: SimdOperation, signed: (a: V128, b: V128) => V128): SimdOperation {
  return (a, b) => {
    const sign = local(i32x4.shrSigned(signed(a, b), 31));
    const divisor = Object.assign(derived(i32x4.abs(b), b), { bits: b.bits && Math.abs(b.bits) });
    return i32x4.sub(v128.xor(divide(local(i32x4.abs(a)), divisor), sign), sign);
  };
}

export const SIMD_OPERATIONS: SimdOperations = {
  ...BIT_OPERATIONS,
  ...PACKING_OPERATIONS,
  ...ELEMENTARY,

  add: i32x4.add,
  subtract: i32x4.sub,
  multiply: i32x4.mul,
  divideUnsigned,
  divideSigned: signedDivision(divideUnsigned, v128.xor),
  remainderUnsigned,
  remainderSigned: signedDivision(remainderUnsigned, (a) => a),
  and: v128.and,
  or: v128.or,
  xor: v128.xor,
  equal: comparison(i32x4.eq),
  unequal: comparison(i32x4.ne),
  lessUnsigned: comparison(i32x4.ltUnsigned),
  lessSigned: comparison(i32x4.lt),
  atMostUnsigned: comparison(i32x4.leUnsigned),
  atMostSigned: comparison(i32x4.le),
  minUnsigned: i32x4.minUnsigned,
  minSigned: i32x4.min,
  maxUnsigned: i32x4.maxUnsigned,
  maxSigned: i32x4.max,
  select: (no, yes, condition) => v128.select(i32x4.neg(condition), yes, no),

  absSigned: i32x4.abs,
  absUnsigned: (x) => x,
  signSigned: (x) => i32x4.min(i32x4.max(x, i32x4.splat(-1)), i32x4.splat(1)),

  addFloat: f32x4.add,
  subtractFloat: f32x4.sub,
  multiplyFloat: f32x4.mul,
  divideFloat: f32x4.div,
  equalFloat: comparison(f32x4.eq),
  unequalFloat: comparison(f32x4.ne),
  lessFloat: comparison(f32x4.lt),
  atMostFloat: comparison(f32x4.le),
  minFloat: (a, b) => v128.select(v128.or(f32x4.lt(b, a), f32x4.ne(a, a)), b, a),
  maxFloat: (a, b) => v128.select(v128.or(f32x4.lt(a, b), f32x4.ne(a, a)), b, a),
  absFloat: f32x4.abs,
  ceilFloat: f32x4.ceil,
  floorFloat: f32x4.floor,
  truncFloat: f32x4.trunc,
  roundFloat: f32x4.nearest,
  sqrtFloat: f32x4.sqrt,
  fractFloat: (x) => f32x4.sub(x, f32x4.floor(x)),
  saturateFloat: (x) => clamp(x, 0, 1),
  signFloat: (x) => v128.select(f32x4.lt(float(0), f32x4.abs(x)), v128.or(v128.and(x, float(-0)), float(1)), x),
  stepFloat: (edge, x) => v128.and(f32x4.le(edge, x), float(1)),
  modfFraction: (x) => f32x4.sub(x, f32x4.trunc(x)),
  degreesFloat: inDoubles((x) => f64x2.div(f64x2.mul(x, f64x2.of(180)), f64x2.of(Math.PI))),
  radiansFloat: inDoubles((x) => f64x2.div(f64x2.mul(x, f64x2.of(Math.PI)), f64x2.of(180))),
  fmaFloat: inDoubles((a, b, c) => f64x2.add(f64x2.mul(a, b), c)),
  mixFloat: inDoubles((a, b, t) => f64x2.add(f64x2.mul(a, f64x2.sub(ONE, t)), f64x2.mul(b, t))),
  inverseSqrtFloat: inDoubles((x) => f64x2.div(ONE, f64x2.sqrt(x))),
  smoothstepFloat: inDoubles((low, high, x) => {
    const t = local(f64x2.min(f64x2.max(f64x2.div(f64x2.sub(x, low), f64x2.sub(high, low)), ZERO), ONE));
    return f64x2.mul(f64x2.mul(t, t), f64x2.sub(THREE, f64x2.mul(TWO, t)));
  }),

  signedToFloat: f32x4.fromSigned,
  unsignedToFloat: f32x4.fromUnsigned,
  floatToSigned: (x) => i32x4.min(i32x4.fromF32(x), i32x4.splat(2 ** 31 - 128)),
  floatToUnsigned: (x) => i32x4.minUnsigned(i32x4.unsignedFromF32(x), i32x4.splat(2 ** 32 - 256)),
};

function widened(word: I32, scalar: Scalar): ReturnType<typeof f64.of> {
  if (scalar === 'f32' || scalar === 'f16') return f64.fromF32(f32.fromBits(word));
  return scalar === 'u32' ? f64.fromUnsigned(word) : f64.fromSigned(word);
}

const definitions = new Map<OperationName, SimdOperation>();

/** Calls the definition for each lane. It is imported by the operation's name, and the call rounds or wraps its result. */
function byDefinition(name: OperationName, arity: number): SimdOperation {
  const { from, to } = OPERATIONS[name];
  const apply = func(name, Array<'f64'>(arity).fill('f64'), to === 'f32' ? 'f32' : 'i32');
  return laneByLane((...words) => {
    const result = apply(...words.map((word, k) => widened(word, from[k] ?? from.at(-1))));
    return result.type === 'f32' ? f32.toBits(result) : result;
  });
}

/** What kernels import for the operations that have no SIMD. */
export const DEFINITIONS = Object.fromEntries(
  Object.entries(OPERATIONS).flatMap(([name, { apply }]) => (name in SIMD_OPERATIONS ? [] : [[name, apply]])),
);

export function operateOnFour(name: OperationName, args: Argument[]): V128 {
  if (!(name in SIMD_OPERATIONS || definitions.has(name))) definitions.set(name, byDefinition(name, args.length));
  return (SIMD_OPERATIONS[name] ?? definitions.get(name)!)(...args);
}
