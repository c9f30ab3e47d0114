import { fromHalf, roundToHalf, toHalf } from './half';

// WGSL's built-in functions on single numbers. An integer arrives as its type reads it, and a result is rounded or wrapped as it is stored.

type Apply = (a: number, b: number, c: number, d: number) => number;

const clamp = (x: number, low: number, high: number): number => Math.min(Math.max(x, low), high);

function roundToEven(x: number): number {
  const rounded = Math.round(x);
  return rounded - x === 0.5 && rounded % 2 ? rounded - 1 : rounded;
}

/** The e for which |x| / 2 ** e lies in [0.5, 1). */
export function exponentOf(x: number): number {
  if (x === 0 || !Number.isFinite(x)) return 0;
  const guess = Math.floor(Math.log2(Math.abs(x)));
  return Math.abs(x) < 2 ** guess ? guess : Math.abs(x) < 2 ** (guess + 1) ? guess + 1 : guess + 2;
}

export const FLOAT_FUNCTIONS: Record<string, Apply> = {
  abs: Math.abs,
  acos: Math.acos,
  acosh: Math.acosh,
  asin: Math.asin,
  asinh: Math.asinh,
  atan: Math.atan,
  atan2: Math.atan2,
  atanh: Math.atanh,
  ceil: Math.ceil,
  cos: Math.cos,
  cosh: Math.cosh,
  degrees: (x) => (x * 180) / Math.PI,
  exp: Math.exp,
  exp2: (x) => 2 ** x,
  floor: Math.floor,
  fma: (a, b, c) => a * b + c,
  fract: (x) => x - Math.floor(x),
  inverseSqrt: (x) => 1 / Math.sqrt(x),
  log: Math.log,
  log2: Math.log2,
  mix: (a, b, t) => a * (1 - t) + b * t,
  // WGSL's pow is exp2(y * log2(x)), which has no value for a negative x.
  pow: (x, y) => (x < 0 ? NaN : x ** y),
  quantizeToF16: roundToHalf,
  radians: (x) => (x * Math.PI) / 180,
  round: roundToEven,
  saturate: (x) => clamp(x, 0, 1),
  sign: Math.sign,
  sin: Math.sin,
  sinh: Math.sinh,
  smoothstep(low, high, x) {
    const t = clamp((x - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
  },
  sqrt: Math.sqrt,
  step: (edge, x) => +(edge <= x),
  tan: Math.tan,
  tanh: Math.tanh,
  trunc: Math.trunc,
};

function countOneBits(x: number): number {
  const pairs = (x | 0) - ((x >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function reverseBits(x: number): number {
  let reversed = 0;
  for (let bit = 0; bit < 32; bit++) reversed = (reversed << 1) | ((x >>> bit) & 1);
  return reversed;
}

/** The bits of a field, as far as they lie within the word. */
function field(offset: number, count: number): number {
  return offset > 31 ? 0 : (2 ** Math.min(count, 32 - offset) - 1) << offset;
}

export function integerFunctions(signed: boolean): Record<string, Apply> {
  return {
    abs: Math.abs,
    sign: Math.sign,
    countLeadingZeros: Math.clz32,
    countOneBits,
    countTrailingZeros: (x) => (x ? 31 - Math.clz32(x & -x) : 32),
    firstLeadingBit: (x) => 31 - Math.clz32(x < 0 ? ~x : x),
    firstTrailingBit: (x) => 31 - Math.clz32(x & -x),
    reverseBits,
    extractBits(x, offset, count) {
      const mask = field(offset, count);
      const above = Math.clz32(mask);
      const raised = (x & mask) << above;
      return signed ? raised >> (above + offset) : raised >>> (above + offset);
    },
    insertBits(x, bits, offset, count) {
      const mask = field(offset, count);
      return (x & ~mask) | ((bits << offset) & mask);
    },
  };
}

/** How one of the `parts` numbers in a packed word is encoded. `decode` gets the field with its sign extended. */
export interface Packing {
  parts: number;
  encode(x: number): number;
  decode(field: number): number;
}

function normalized(parts: number, low: number, scale: number): Packing {
  return {
    parts,
    encode: (x) => Math.floor(0.5 + scale * clamp(x, low, 1)),
    decode: (bits) => Math.max((low ? bits : bits & scale) / scale, -1),
  };
}

export const PACKINGS: Record<string, Packing> = {
  '4x8snorm': normalized(4, -1, 127),
  '4x8unorm': normalized(4, 0, 255),
  '2x16snorm': normalized(2, -1, 32767),
  '2x16unorm': normalized(2, 0, 65535),
  '2x16float': { parts: 2, encode: toHalf, decode: fromHalf },
  '4xI8': { parts: 4, encode: (x) => x, decode: (bits) => bits },
  '4xU8': { parts: 4, encode: (x) => x, decode: (bits) => bits & 255 },
  '4xI8Clamp': { parts: 4, encode: (x) => clamp(x, -128, 127), decode: (bits) => bits },
  '4xU8Clamp': { parts: 4, encode: (x) => clamp(x, 0, 255), decode: (bits) => bits & 255 },
  // Only texels are packed in these two ways.
  '2xI16Clamp': { parts: 2, encode: (x) => clamp(x, -32768, 32767), decode: (bits) => bits },
  '2xU16Clamp': { parts: 2, encode: (x) => clamp(x, 0, 65535), decode: (bits) => bits & 65535 },
};

/** A word of two parts ignores `c` and `d`. */
export function packWord({ parts, encode }: Packing, a: number, b: number, c: number, d: number): number {
  if (parts === 2) return (encode(a) & 0xffff) | (encode(b) << 16);
  return (encode(a) & 255) | ((encode(b) & 255) << 8) | ((encode(c) & 255) << 16) | (encode(d) << 24);
}

export function unpackPart({ parts, decode }: Packing, word: number, part: number): number {
  const bits = 32 / parts;
  return decode((word << (32 - bits * (part + 1))) >> (32 - bits));
}
