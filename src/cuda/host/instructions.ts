import { type Code, VALUE_TYPES, memoryOperand } from '../../wasm/encoding';
import { type Type, isBool, sizeOf } from '../tree/types';

// C's scalars and operators as WebAssembly's. An integer narrower than 32 bits is kept extended to 32.

export type Scalar = 'i32' | 'i64' | 'f32' | 'f64';

export function scalarOf(type: Type): Scalar {
  return `${type.kind === 'float' ? 'f' : 'i'}${sizeOf(type) === 8 ? 64 : 32}`;
}

function isSigned(type: Type): boolean {
  return type.kind === 'integer' && type.signed;
}

function signedLeb(value: bigint): Code {
  const [low, rest] = [Number(value & 0x7fn), value >> 7n];
  return rest === (low & 0x40 ? -1n : 0n) ? low : [low | 0x80, signedLeb(rest)];
}

export function constant(scalar: Scalar, value: bigint | number): Code {
  if (scalar === 'f32') return [0x43, ...new Uint8Array(Float32Array.of(Number(value)).buffer)];
  if (scalar === 'f64') return [0x44, ...new Uint8Array(Float64Array.of(Number(value)).buffer)];
  return scalar === 'i32'
    ? [0x41, signedLeb(BigInt.asIntN(32, BigInt(value)))]
    : [0x42, signedLeb(BigInt.asIntN(64, BigInt(value)))];
}

/** Opcodes follow one another in these orders. An `u` marks the unsigned form. */
const INTEGER_COMPARISONS = ['==', '!=', '<', '<u', '>', '>u', '<=', '<=u', '>=', '>=u'];
const INTEGER_ARITHMETIC = ['+', '-', '*', '/', '/u', '%', '%u', '&', '|', '^', '<<', '>>', '>>u'];
const FLOAT_COMPARISONS = ['==', '!=', '<', '>', '<=', '>='];
const FLOAT_ARITHMETIC = [
  'fabs',
  'negate',
  'ceil',
  'floor',
  'trunc',
  'rint',
  'sqrt',
  '+',
  '-',
  '*',
  '/',
  '',
  '',
  'copysign',
];
const OPCODES: Record<Scalar, [string[], number][]> = {
  i32: [
    [INTEGER_COMPARISONS, 0x46],
    [INTEGER_ARITHMETIC, 0x6a],
  ],
  i64: [
    [INTEGER_COMPARISONS, 0x51],
    [INTEGER_ARITHMETIC, 0x7c],
  ],
  f32: [
    [FLOAT_COMPARISONS, 0x5b],
    [FLOAT_ARITHMETIC, 0x8b],
  ],
  f64: [
    [FLOAT_COMPARISONS, 0x61],
    [FLOAT_ARITHMETIC, 0x99],
  ],
};

export function findOpcode(scalar: Scalar, name: string): number | undefined {
  const [names, first] = OPCODES[scalar].find(([each]) => each.includes(name)) ?? [];
  return names && first! + names.indexOf(name);
}

export function operate(scalar: Scalar, name: string, ...operands: Code[]): Code {
  return [operands, findOpcode(scalar, name)!];
}

/** One of C's operators on operands of a type. */
export function operateOn(type: Type, operator: string, ...operands: Code[]): Code {
  const scalar = scalarOf(type);
  return [operands, (isSigned(type) ? undefined : findOpcode(scalar, `${operator}u`)) ?? findOpcode(scalar, operator)!];
}

export const UNREACHABLE = 0x00;
export const CALL = 0x10;
export const DROP = 0x1a;
export const IS_ZERO = 0x45;
export const BITS_OF_FLOAT = 0xbc;
export const FLOAT_OF_BITS = 0xbe;
export const WRAP = 0xa7;
export const EXTEND_UNSIGNED = 0xad;

/** Evaluates only the side that is chosen. With no `scalar`, the sides give no value. */
export function either(scalar: Scalar | undefined, condition: Code, yes: Code, no: Code = []): Code {
  return [condition, 0x04, scalar ? VALUE_TYPES[scalar] : 0x40, yes, 0x05, no, 0x0b];
}

/** From each kind of scalar to each other: signed, then unsigned. Floats saturate. */
const CONVERSIONS: Record<string, [Code, Code]> = {
  'i64 i32': [WRAP, WRAP],
  'i32 i64': [0xac, EXTEND_UNSIGNED],
  'f32 i32': [
    [0xfc, 0],
    [0xfc, 1],
  ],
  'f64 i32': [
    [0xfc, 2],
    [0xfc, 3],
  ],
  'f32 i64': [
    [0xfc, 4],
    [0xfc, 5],
  ],
  'f64 i64': [
    [0xfc, 6],
    [0xfc, 7],
  ],
  'i32 f32': [0xb2, 0xb3],
  'i64 f32': [0xb4, 0xb5],
  'i32 f64': [0xb7, 0xb8],
  'i64 f64': [0xb9, 0xba],
  'f64 f32': [0xb6, 0xb6],
  'f32 f64': [0xbb, 0xbb],
};

export function convert(code: Code, from: Type, to: Type): Code {
  const [source, target] = [scalarOf(from), scalarOf(to)];
  if (isBool(to)) return operate(source, '!=', code, constant(source, 0));
  const signed = from.kind === 'float' ? isSigned(to) || sizeOf(to) < 4 : isSigned(from);
  const converted = [code, CONVERSIONS[`${source} ${target}`]?.[signed ? 0 : 1] ?? []];
  const size = sizeOf(to);
  if (size >= 4) return converted;
  return isSigned(to)
    ? [converted, size === 1 ? 0xc0 : 0xc1]
    : operate('i32', '&', converted, constant('i32', 256 ** size - 1));
}

const LOADS = { i32: 0x28, i64: 0x29, f32: 0x2a, f64: 0x2b };
const STORES = { i32: 0x36, i64: 0x37, f32: 0x38, f64: 0x39 };

export function load(type: Type | Scalar, address: Code, offset = 0): Code {
  if (typeof type === 'string') return [address, LOADS[type], memoryOperand(offset)];
  if (sizeOf(type) >= 4) return load(scalarOf(type), address, offset);
  return [address, (sizeOf(type) === 1 ? 0x2c : 0x2e) + Number(!isSigned(type)), memoryOperand(offset)];
}

export function store(type: Type | Scalar, address: Code, value: Code, offset = 0): Code {
  if (typeof type === 'string') return [address, value, STORES[type], memoryOperand(offset)];
  if (sizeOf(type) >= 4) return store(scalarOf(type), address, value, offset);
  return [address, value, sizeOf(type) === 1 ? 0x3a : 0x3b, memoryOperand(offset)];
}

export function copyBytes(target: Code, source: Code, bytes: number): Code {
  return [target, source, constant('i32', bytes), 0xfc, 0x0a, 0, 0];
}

export function zeroBytes(target: Code, bytes: number): Code {
  return [target, constant('i32', 0), constant('i32', bytes), 0xfc, 0x0b, 0];
}
