// IEEE 754 half precision, which JavaScript lacks in Node 20.

export const MAX_HALF = 65504;
const MIN_EXPONENT = -14;
const FRACTION_BITS = 10;
const INFINITY_BITS = 0x7c00;
const NAN_BITS = 0x7e00;
const SIGN_BIT = 0x8000;

const scratch = new DataView(new ArrayBuffer(8));
/** The distance between neighbouring halves, for each exponent from the least on. */
const STEPS = Array.from({ length: 30 }, (_, index) => 2 ** (index + MIN_EXPONENT - FRACTION_BITS));

/** The bits of the nearest half. A tie goes to the even one. */
export function toHalf(x: number): number {
  if (Number.isNaN(x)) return NAN_BITS;
  scratch.setFloat64(0, x);
  const top = scratch.getUint16(0);
  const index = Math.max(((top >> 4) & 0x7ff) - 1023 - MIN_EXPONENT, 0);
  if (index >= STEPS.length) return (top & SIGN_BIT) | INFINITY_BITS;
  // A double of this size has no fraction, so the sum is rounded to even.
  const steps = Math.abs(x) / STEPS[index] + 2 ** 52 - 2 ** 52;
  return (top & SIGN_BIT) | ((index << FRACTION_BITS) + steps);
}

/** The number that the low 16 bits stand for. */
export function fromHalf(bits: number): number {
  const exponent = (bits >> FRACTION_BITS) & 31;
  const fraction = bits & 1023;
  const sign = bits & SIGN_BIT ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * STEPS[exponent - 1] : fraction * STEPS[0]);
}

export function roundToHalf(x: number): number {
  return fromHalf(toHalf(x));
}
