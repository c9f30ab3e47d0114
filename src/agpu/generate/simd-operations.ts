import { local } from '../../wasm/statements';
import { type I32, type V128, int } from '../../wasm/values';
import { f32x4, f64x2, i32x4, v128 } from '../../wasm/vectors';
import { MAX_HALF } from '../../wgsl/values/half';
import type { OperationName } from '../operations';
import { ELEMENTARY, float, inDoubles } from '../runtime/elementary';

// The scalar operations for four lanes at once. Each gives what its definition in operations.ts does.
// One that is missing here is left to that definition, which is many times slower.

/** It is in a local, and so may be used more than once. `bits` are those of a constant. */
export type Argument = V128 & { bits?: number; isUniform?: boolean };
type SimdOperation = (...args: Argument[]) => V128;

function comparison(compare: (a: V128, b: V128) => V128): SimdOperation {
  return (a, b) => i32x4.shr(compare(a, b), 31);
}

function laneByLane(operate: (...words: I32[]) => I32): SimdOperation {
  return (...args) => {
    const result = (lane: number): I32 => operate(...args.map((arg) => i32x4.lane(arg, lane)));
    return [1, 2, 3].reduce((four, lane) => i32x4.withLane(four, lane, result(lane)), i32x4.splat(result(0)));
  };
}

/** SIMD shifts all lanes by the same amount. */
function shift(together: (a: V128, by: I32) => V128, apart: (a: I32, by: I32) => I32): SimdOperation {
  return (a, by) => {
    if (!by.isUniform) return laneByLane(apart)(a, by);
    return together(a, by.bits === undefined ? i32x4.lane(by, 0) : int(by.bits));
  };
}

function isPowerOfTwo(bits: number | undefined): bits is number {
  return !!bits && (bits & (bits - 1)) === 0;
}

function oneIfZero(divisor: V128): V128 {
  return i32x4.maxUnsigned(divisor, i32x4.splat(1));
}

function divideUnsigned(a: V128, b: Argument): V128 {
  if (isPowerOfTwo(b.bits)) return i32x4.shr(a, 31 - Math.clz32(b.bits));
  return inDoubles(f64x2.div, f64x2.fromUnsigned, i32x4.unsignedFromF64)(a, local(oneIfZero(b)));
}

function remainderUnsigned(a: V128, b: Argument): V128 {
  if (isPowerOfTwo(b.bits)) return v128.and(a, i32x4.splat(b.bits - 1));
  return i32x4.sub(a, i32x4.mul(divideUnsigned(a, b), oneIfZero(b)));
}

/** Divides the sizes, and gives the result the sign of `signed`. */
function signedDivision(divide: SimdOperation, signed: (a: V128, b: V128) => V128): SimdOperation {
  return (a, b) => {
    const sign = local(i32x4.shrSigned(signed(a, b), 31));
    const divisor = Object.assign(local(i32x4.abs(b)), { bits: b.bits && Math.abs(b.bits) });
    return i32x4.sub(v128.xor(divide(local(i32x4.abs(a)), divisor), sign), sign);
  };
}

function clamp(x: V128, low: number, high: number): V128 {
  return f32x4.min(f32x4.max(x, float(low)), float(high));
}

const leadingZeros = laneByLane((x) => x.leadingZeros());
const trailingZeros = laneByLane((x) => x.trailingZeros());
const countOnes = laneByLane((x) => x.countOnes());
const firstLeadingBit: SimdOperation = (x) => i32x4.sub(i32x4.splat(31), leadingZeros(x));
const firstTrailingBit: SimdOperation = (x) => v128.or(trailingZeros(x), i32x4.eq(x, i32x4.splat(0)));

/** Swaps neighbouring bits, then pairs, and so on up to the halves. */
function reverseBits(x: V128): V128 {
  return [0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff].reduce(
    (bits, low, level) =>
      local(v128.select(i32x4.splat(low), i32x4.shr(bits, 2 ** level), i32x4.shl(bits, 2 ** level))),
    x,
  );
}

const SIGN_BIT = 1 << 31;
/** An f32 has this many more bits of fraction than an f16, and a bias that makes the same bits this many times smaller. */
const EXTRA_BITS = 13;
const HALF_SCALE = 2 ** 112;

function signOf(x: V128): V128 {
  return v128.and(x, i32x4.splat(SIGN_BIT));
}

/** A sum with a number 2 ** 13 times as large keeps just the bits that an f16 has. */
function roundToHalf(x: V128): V128 {
  const exponent = i32x4.min(i32x4.max(v128.and(x, float(Infinity)), float(2 ** -14)), float(2 ** 16));
  const large = local(i32x4.add(exponent, i32x4.splat(EXTRA_BITS << 23)));
  const size = local(f32x4.sub(f32x4.add(f32x4.abs(x), large), large));
  return v128.or(v128.select(f32x4.lt(float(MAX_HALF), size), float(Infinity), size), signOf(x));
}

function toHalf(x: V128): V128 {
  const size = i32x4.shr(f32x4.mul(f32x4.abs(roundToHalf(x)), float(1 / HALF_SCALE)), EXTRA_BITS);
  const bits = v128.or(i32x4.min(size, i32x4.splat(0x7c00)), i32x4.shr(signOf(x), 16));
  return v128.select(f32x4.ne(x, x), i32x4.splat(0x7e00), bits);
}

function fromHalf(bits: V128): V128 {
  const size = local(f32x4.mul(i32x4.shl(v128.and(bits, i32x4.splat(0x7fff)), EXTRA_BITS), float(HALF_SCALE)));
  const special = v128.and(f32x4.lt(float(MAX_HALF), size), float(Infinity));
  return v128.or(v128.or(size, special), signOf(i32x4.shl(bits, 16)));
}

/** A word, moved down to one of its parts. */
function partOf(word: V128, part: Argument, bits: number): V128 {
  const down = shift(
    (a, by) => i32x4.shr(a, by.mul(bits)),
    (a, by) => a.shr(by.mul(bits)),
  );
  return local(down(word, part));
}

const toUnorm8 = inDoubles((x) => f64x2.floor(f64x2.add(f64x2.mul(x, f64x2.of(255)), f64x2.of(0.5))));

const [ZERO, ONE, TWO, THREE] = [0, 1, 2, 3].map(f64x2.of);

export const SIMD_OPERATIONS: Partial<Record<OperationName, SimdOperation>> = {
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
  shiftLeft: shift(i32x4.shl, (a, by) => a.shl(by)),
  shiftRightUnsigned: shift(i32x4.shr, (a, by) => a.shr(by)),
  shiftRightSigned: shift(i32x4.shrSigned, (a, by) => a.shrSigned(by)),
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
  countLeadingZerosSigned: leadingZeros,
  countLeadingZerosUnsigned: leadingZeros,
  countTrailingZerosSigned: trailingZeros,
  countTrailingZerosUnsigned: trailingZeros,
  countOneBitsSigned: countOnes,
  countOneBitsUnsigned: countOnes,
  firstLeadingBitSigned: (x) => firstLeadingBit(local(v128.xor(x, i32x4.shrSigned(x, 31)))),
  firstLeadingBitUnsigned: firstLeadingBit,
  firstTrailingBitSigned: firstTrailingBit,
  firstTrailingBitUnsigned: firstTrailingBit,
  reverseBitsSigned: reverseBits,
  reverseBitsUnsigned: reverseBits,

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
  fmaFloat: inDoubles((a, b, c) => f64x2.add(f64x2.mul(a, b), c)),
  mixFloat: inDoubles((a, b, t) => f64x2.add(f64x2.mul(a, f64x2.sub(ONE, t)), f64x2.mul(b, t))),
  inverseSqrtFloat: inDoubles((x) => f64x2.div(ONE, f64x2.sqrt(x))),
  smoothstepFloat: inDoubles((low, high, x) => {
    const t = local(f64x2.min(f64x2.max(f64x2.div(f64x2.sub(x, low), f64x2.sub(high, low)), ZERO), ONE));
    return f64x2.mul(f64x2.mul(t, t), f64x2.sub(THREE, f64x2.mul(TWO, t)));
  }),

  ...ELEMENTARY,
  quantizeToF16Float: roundToHalf,
  pack2x16float: (low, high) => v128.or(toHalf(low), i32x4.shl(toHalf(high), 16)),
  unpack2x16float: (word, part) => fromHalf(partOf(word, part, 16)),
  pack4x8unorm: (...parts) =>
    parts.map((x, k) => i32x4.shl(i32x4.fromF32(toUnorm8(local(clamp(x, 0, 1)))), 8 * k)).reduce(v128.or),
  unpack4x8unorm: (word, part) =>
    f32x4.div(f32x4.fromSigned(v128.and(partOf(word, part, 8), i32x4.splat(255))), float(255)),

  signedToFloat: f32x4.fromSigned,
  unsignedToFloat: f32x4.fromUnsigned,
  floatToSigned: (x) => i32x4.min(i32x4.fromF32(x), i32x4.splat(2 ** 31 - 128)),
  floatToUnsigned: (x) => i32x4.minUnsigned(i32x4.unsignedFromF32(x), i32x4.splat(2 ** 32 - 256)),
};
