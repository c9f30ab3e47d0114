import { local } from '../../wasm/statements';
import { type I32, type V128, int } from '../../wasm/values';
import { i32x4, v128 } from '../../wasm/vectors';
import type { OperationName } from '../operations';

// Shifts, counts of bits and bit fields, for four lanes at once.

/** It is in a local, and so may be used more than once. `bits` are those of a constant. */
export type Argument = V128 & { bits?: number; isUniform?: boolean };
export type SimdOperation = (...args: Argument[]) => V128;
export type SimdOperations = Partial<Record<OperationName, SimdOperation>>;

export function laneByLane(operate: (...words: I32[]) => I32): SimdOperation {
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

export const shiftLeft = shift(i32x4.shl, (a, by) => a.shl(by));
const shiftRightUnsigned = shift(i32x4.shr, (a, by) => a.shr(by));
const shiftRightSigned = shift(i32x4.shrSigned, (a, by) => a.shrSigned(by));

/** Keeps a value that is worked out from these arguments alone. */
export function derived(value: V128, ...sources: Argument[]): Argument {
  return Object.assign(local(value), { isUniform: sources.every(({ isUniform }) => isUniform) });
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

/** The bits of a word that are outside a field, and those above it. A field that lies past the word is empty. */
function fieldOf(offset: Argument, count: Argument): { outside: Argument; above: Argument; isEmpty: V128 } {
  const word = local(i32x4.splat(32));
  const room = local(i32x4.sub(word, i32x4.minUnsigned(offset, word)));
  const size = local(i32x4.minUnsigned(count, room));
  const [outside, above] = [word, room].map((whole) => derived(i32x4.sub(whole, size), offset, count));
  return { outside, above, isEmpty: i32x4.eq(size, i32x4.splat(0)) };
}

function extractBits(shiftRight: SimdOperation): SimdOperation {
  return (x, offset, count) => {
    const { outside, above, isEmpty } = fieldOf(offset, count);
    return v128.andNot(shiftRight(local(shiftLeft(x, above)), outside), isEmpty);
  };
}

const insertBits: SimdOperation = (x, bits, offset, count) => {
  const { outside, isEmpty } = fieldOf(offset, count);
  const mask = shiftLeft(local(shiftRightUnsigned(local(i32x4.splat(-1)), outside)), offset);
  return v128.select(local(v128.andNot(mask, isEmpty)), shiftLeft(bits, offset), x);
};

export const BIT_OPERATIONS: SimdOperations = {
  shiftLeft,
  shiftRightUnsigned,
  shiftRightSigned,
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
  extractBitsSigned: extractBits(shiftRightSigned),
  extractBitsUnsigned: extractBits(shiftRightUnsigned),
  insertBitsSigned: insertBits,
  insertBitsUnsigned: insertBits,
};
