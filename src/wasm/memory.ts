import { type Code, type ValueType, memoryOperand, simd } from './encoding';
import { type Cell, emit } from './statements';
import { type F64, I32, type Int, type V128, Value, codeOf, f64, valueOf } from './values';

/** Gives the place in memory at `address + offset`. */
type Access<Type extends ValueType> = (address: Int, offset?: number) => Cell<Type>;

function access<Type extends ValueType>(type: Type, load: Code, store: Code): Access<Type> {
  return (address, offset = 0) => {
    const cell = valueOf(type, [codeOf(address), load, memoryOperand(offset)]) as Cell<Type>;
    cell.set = (value) => emit(codeOf(address), codeOf(value), store, memoryOperand(offset));
    return cell;
  };
}

export const byteAt = access('i32', 0x2d, 0x3a);
export const wordAt = access('i32', 0x28, 0x36);
export const doubleAt = access('f64', 0x2b, 0x39);
export const vectorAt = access('v128', simd(0x00), simd(0x0b));

/** The word at an address, in all four lanes. */
export function splatAt(address: Int, offset = 0): V128 {
  return new Value('v128', [codeOf(address), simd(0x09), memoryOperand(offset)]);
}

export function withLaneAt(vector: V128, lane: number, address: Int): V128 {
  return new Value('v128', [codeOf(address), vector.code, simd(0x56), memoryOperand(0), lane]);
}

export function fill(address: Int, byte: Int, bytes: Int): void {
  emit(codeOf(address), codeOf(byte), codeOf(bytes), 0xfc, 0x0b, 0);
}

/** Adds to a count that may pass 32 bits. */
export function increase(count: Cell<'f64'>, amount: I32 | F64 | number): void {
  const added = typeof amount === 'number' || amount instanceof I32 ? f64.fromUnsigned(amount) : amount;
  count.set(f64.add(count, added));
}
