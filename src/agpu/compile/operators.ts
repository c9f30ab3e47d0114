import { type Type, boolType, matType, sameType, typeToString, u32Type, vecType } from 'wesl/core';
import type { Scalar } from '../../wgsl/layout';
import type { Register } from '../ir';
import type { OperationName } from '../operations';
import type { Builder } from './builder';
import { roundToHalf } from './halves';
import { type Concrete, type Value, componentwise, concrete, convert, scalarOf, unify, withScalar } from './values';

const OPERATIONS: Record<string, Partial<Record<Scalar, OperationName>>> = {
  '+': { u32: 'add', i32: 'add', f32: 'addFloat' },
  '-': { u32: 'subtract', i32: 'subtract', f32: 'subtractFloat' },
  '*': { u32: 'multiply', i32: 'multiply', f32: 'multiplyFloat' },
  '/': { u32: 'divideUnsigned', i32: 'divideSigned', f32: 'divideFloat' },
  '%': { u32: 'remainderUnsigned', i32: 'remainderSigned', f32: 'remainderFloat' },
  '&': { u32: 'and', i32: 'and', bool: 'and' },
  '|': { u32: 'or', i32: 'or', bool: 'or' },
  '^': { u32: 'xor', i32: 'xor' },
  '<<': { u32: 'shiftLeft', i32: 'shiftLeft' },
  '>>': { u32: 'shiftRightUnsigned', i32: 'shiftRightSigned' },
  '==': { u32: 'equal', i32: 'equal', bool: 'equal', f32: 'equalFloat' },
  '!=': { u32: 'unequal', i32: 'unequal', bool: 'unequal', f32: 'unequalFloat' },
  '<': { u32: 'lessUnsigned', i32: 'lessSigned', f32: 'lessFloat' },
  '<=': { u32: 'atMostUnsigned', i32: 'atMostSigned', f32: 'atMostFloat' },
  min: { u32: 'minUnsigned', i32: 'minSigned', f32: 'minFloat' },
  max: { u32: 'maxUnsigned', i32: 'maxSigned', f32: 'maxFloat' },
};
const MIRRORED: Record<string, string> = { '>': '<', '>=': '<=' };
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='];
const ARITHMETIC = ['+', '-', '*', '/', '%'];

export function operationFor(builder: Builder, operator: string, scalar: Scalar): OperationName {
  const name = OPERATIONS[MIRRORED[operator] ?? operator][scalar === 'f16' ? 'f32' : scalar];
  return name ?? builder.invalid(`there is no '${operator}' for ${scalar}`);
}

/** An operator, `min` or `max` on two scalars of one type. */
export function operate(builder: Builder, operator: string, scalar: Scalar, a: Register, b: Register): Register {
  const name = operationFor(builder, operator, scalar);
  const isFloat = scalar === 'f32' || scalar === 'f16';
  if (builder.options.validating && !isFloat && b.kind === 'constant') {
    const amount = b.bits >>> 0;
    if ((operator === '/' || operator === '%') && amount === 0) builder.invalid('this divides by zero');
    if ((operator === '<<' || operator === '>>') && amount > 31) builder.invalid('a shift must be by less than 32');
  }
  const out = operator in MIRRORED ? builder.compute(name, b, a) : builder.compute(name, a, b);
  if (!isFloat || !ARITHMETIC.includes(operator)) return out;
  builder.watchValue(operator, [a, b], out);
  return scalar === 'f16' ? roundToHalf(builder, out) : out;
}

export function dot(builder: Builder, scalar: Scalar, a: Register[], b: Register[]): Register {
  return a
    .map((component, k) => operate(builder, '*', scalar, component, b[k]))
    .reduce((sum, product) => operate(builder, '+', scalar, sum, product));
}

/** Cuts a matrix's registers into columns. */
export function columns<T>(registers: T[], rows: number): T[][] {
  return Array.from({ length: registers.length / rows }, (_, k) => registers.slice(k * rows, (k + 1) * rows));
}

export function transposed<T>(lists: T[][]): T[][] {
  return lists[0].map((_, k) => lists.map((list) => list[k]));
}

/** A vector is a row on the left of a matrix, and a column on its right. */
function matrixProduct(builder: Builder, left: Concrete, right: Concrete): Concrete | undefined {
  const [a, b] = [left.type, right.type];
  const rows = transposed(columns(left.registers, a.kind === 'matrix' ? a.rows : 1));
  const cols = columns(right.registers, b.kind === 'matrix' ? b.rows : right.registers.length);
  if (rows[0].length !== cols[0].length) return undefined;
  const scalar = scalarOf(builder, a);
  const registers = cols.flatMap((column) => rows.map((row) => dot(builder, scalar, row, column)));
  if (a.kind !== 'matrix') return b.kind === 'matrix' ? concrete(vecType(b.cols, b.elem), registers) : undefined;
  return concrete(b.kind === 'matrix' ? matType(b.cols, a.rows, a.elem) : vecType(a.rows, a.elem), registers);
}

function fits(operator: string, a: Type, b: Type): boolean {
  if (a.kind === 'matrix' || b.kind === 'matrix') {
    return operator === '*' || (sameType(a, b) && (operator === '+' || operator === '-'));
  }
  return sameType(a, b) || (a.kind !== b.kind && ARITHMETIC.includes(operator));
}

/** Every binary operator but `&&` and `||`. */
export function binary(builder: Builder, operator: string, first: Value, second: Value): Concrete {
  const shifts = operator === '<<' || operator === '>>';
  const [left, right] = shifts
    ? [convert(builder, first), convert(builder, second, withScalar(first.type, u32Type))]
    : unify(builder, [first, second]);
  const mismatch = (): never =>
    builder.invalid(`there is no '${typeToString(left.type)} ${operator} ${typeToString(right.type)}'`);
  if (!shifts && !fits(operator, left.type, right.type)) mismatch();
  const kinds = [left.type.kind, right.type.kind];
  if (operator === '*' && kinds.includes('matrix') && !kinds.includes('scalar')) {
    return matrixProduct(builder, left, right) ?? mismatch();
  }
  const scalar = scalarOf(builder, left.type);
  const registers = componentwise([left, right], (a, b) => operate(builder, operator, scalar, a, b));
  const shape = left.type.kind === 'scalar' ? right.type : left.type;
  if (!COMPARISONS.includes(operator)) return concrete(shifts ? left.type : shape, registers);
  const comparison = { left: left.registers[0], right: right.registers[0], scalar };
  return { ...concrete(withScalar(shape, boolType), registers), comparison };
}

/** `-`, `!` and `~`. */
export function unary(builder: Builder, operator: string, operand: Value): Concrete {
  const { type, registers } = convert(builder, operand);
  const scalar = scalarOf(builder, type);
  const flips: Record<string, number> = { '!bool': 1, '~u32': -1, '~i32': -1, '-f32': 1 << 31, '-f16': 1 << 31 };
  const flip = flips[operator + scalar];
  if (type.kind === 'matrix' || (!flip && operator + scalar !== '-i32')) {
    builder.invalid(`there is no '${operator}' for '${typeToString(type)}'`);
  }
  const apply = (a: Register): Register =>
    flip ? builder.compute('xor', a, builder.constant(flip)) : builder.compute('subtract', builder.constant(0), a);
  return concrete(type, registers.map(apply));
}
