// The building blocks of WebAssembly's binary format.

export const VALUE_TYPES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b };
export type ValueType = keyof typeof VALUE_TYPES;

/** What a module takes from outside or defines once. Its index is known only when the module is complete. */
export type Linked = { name: string } & (
  | { kind: 'global'; type: ValueType }
  | { kind: 'function'; params: readonly ValueType[]; result?: ValueType; write?(): FunctionBody }
);

/** Bytes, nested so that joining them copies nothing. */
export type Code = number | Linked | readonly Code[];

export interface FunctionBody {
  locals: ValueType[];
  code: Code[];
}

/** LEB128. */
export function unsigned(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

export function signed(value: number): Code {
  const rest = value >> 7;
  return rest === (value & 0x40 ? -1 : 0) ? value & 0x7f : [(value & 0x7f) | 0x80, signed(rest)];
}

export function list(items: readonly Code[]): Code {
  return [unsigned(items.length), items];
}

const encoder = new TextEncoder();

export function text(name: string): Code {
  return list([...encoder.encode(name)]);
}

export function simd(opcode: number): Code {
  return [0xfd, unsigned(opcode)];
}

/** The operand of a load or a store: no promise of alignment, and a constant that is added to the address. */
export function memoryOperand(offset: number): Code {
  return [0, unsigned(offset)];
}
