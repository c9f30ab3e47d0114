import { local } from '../../wasm/statements';
import type { V128 } from '../../wasm/values';
import { f32x4, f64x2, i32x4, v128 } from '../../wasm/vectors';
import { MAX_HALF } from '../../wgsl/values/half';
import { PACKINGS } from '../../wgsl/values/scalar-functions';
import { float, inDoubles } from '../runtime/elementary';
import { type SimdOperation, type SimdOperations, derived, shiftLeft } from './simd-bits';

// Halves, and numbers that are packed into parts of a word, for four lanes at once.

export function clamp(x: V128, low: number, high: number): V128 {
  return f32x4.min(f32x4.max(x, float(low)), float(high));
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

/** As in `PACKINGS`: `decode` gets a part with its sign extended. */
interface Codec {
  encode(x: V128): V128;
  decode(part: V128): V128;
}

const same = (x: V128): V128 => x;

function masked(bits: V128, mask: number): V128 {
  return v128.and(bits, i32x4.splat(mask));
}

function normalized(low: number, scale: number): Codec {
  const round = inDoubles((x) => f64x2.floor(f64x2.add(f64x2.mul(x, f64x2.of(scale)), f64x2.of(0.5))));
  const fraction = (part: V128): V128 => f32x4.div(f32x4.fromSigned(part), float(scale));
  return {
    encode: (x) => i32x4.fromF32(round(local(clamp(x, low, 1)))),
    decode: (part) => (low ? f32x4.max(fraction(part), float(-1)) : fraction(masked(part, scale))),
  };
}

function signedUpTo(high: number): Codec {
  return { encode: (x) => i32x4.min(i32x4.max(x, i32x4.splat(~high)), i32x4.splat(high)), decode: same };
}

function unsignedUpTo(high: number): Codec {
  return { encode: (x) => i32x4.minUnsigned(x, i32x4.splat(high)), decode: (part) => masked(part, high) };
}

const CODECS: Record<string, Codec> = {
  '4x8snorm': normalized(-1, 127),
  '4x8unorm': normalized(0, 255),
  '2x16snorm': normalized(-1, 32767),
  '2x16unorm': normalized(0, 65535),
  '2x16float': { encode: toHalf, decode: fromHalf },
  '4xI8': { ...signedUpTo(127), encode: same },
  '4xU8': { ...unsignedUpTo(255), encode: same },
  '4xI8Clamp': signedUpTo(127),
  '4xU8Clamp': unsignedUpTo(255),
  '2xI16Clamp': signedUpTo(32767),
  '2xU16Clamp': unsignedUpTo(65535),
};

function operationsOf([format, { encode, decode }]: [string, Codec]): [string, SimdOperation][] {
  const { parts } = PACKINGS[format];
  const bits = 32 / parts;
  const place = (x: V128, part: number): V128 => i32x4.shl(masked(encode(x), 2 ** bits - 1), bits * part);
  const unpack: SimdOperation = (word, part) => {
    const above = derived(i32x4.sub(i32x4.splat(32 - bits), i32x4.shl(part, Math.log2(bits))), part);
    return decode(local(i32x4.shrSigned(shiftLeft(word, above), 32 - bits)));
  };
  return [
    [`pack${format}`, (...numbers) => numbers.slice(0, parts).map(place).reduce(v128.or)],
    [`unpack${format}`, unpack],
  ];
}

export const PACKING_OPERATIONS: SimdOperations = {
  quantizeToF16Float: roundToHalf,
  ...Object.fromEntries(Object.entries(CODECS).flatMap(operationsOf)),
};
