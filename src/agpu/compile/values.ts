import {
  type ConstValue,
  type ScalarType,
  type Type,
  commonType,
  concretize,
  convertValue,
  convertible,
  elemScalar,
  sameType,
  typeToString,
} from 'wesl/core';
import type { Scalar } from '../../wgsl/layout';
import { partCount, partTypes } from '../../wgsl/values/parts';
import type { Comparison, Register } from '../ir';
import type { Builder } from './builder';

const MAX_VALUE_WORDS = 2 ** 16;

/** A value of a concrete type: a register for each of its scalars, in order and without padding. */
export interface Concrete {
  kind: 'concrete';
  type: Type;
  registers: Register[];
  /** What a bool was compared from, where it was. */
  comparison?: Comparison;
}

/** A constant of an abstract type stays exact until its use gives it a concrete one. */
export type Value = Concrete | { kind: 'abstract'; type: Type; constant: ConstValue };

export function concrete(type: Type, registers: Register[]): Concrete {
  return { kind: 'concrete', type, registers };
}

/** How many registers a value of this type takes. */
export function widthOf(builder: Builder, type: Type): number {
  if (type.kind === 'scalar') return 1;
  if (type.kind === 'unknown') builder.invalid('this type is not known');
  const count = partCount(type) ?? builder.invalid(`a value of type '${typeToString(type)}' cannot be made or copied`);
  const parts = partTypes(type).reduce((sum, part) => sum + widthOf(builder, part), 0);
  const width = type.kind === 'struct' ? parts : parts * count;
  return width > MAX_VALUE_WORDS ? builder.unsupported(`a value of ${width} words`) : width;
}

export function scalarOf(builder: Builder, type: Type): Scalar {
  const scalar = elemScalar(concretize(type))?.scalar;
  if (!scalar) builder.invalid(`expected numbers or bools, and found '${typeToString(type)}'`);
  return scalar as Scalar;
}

/** The same shape with another type of scalar. */
export function withScalar(type: Type, elem: ScalarType): Type {
  return type.kind === 'vector' || type.kind === 'matrix' ? { ...type, elem } : elem;
}

export function constantRegisters(builder: Builder, constant: ConstValue): Register[] {
  if (constant.kind === 'composite') return constant.elements.flatMap((part) => constantRegisters(builder, part));
  return [builder.constant(Number(constant.value), scalarOf(builder, constant.type))];
}

/** The value as `type`, to which it must convert by itself. Without one, an abstract number becomes i32 or f32. */
export function convert(builder: Builder, value: Value, type = concretize(value.type)): Concrete {
  if (value.kind === 'concrete' && sameType(value.type, type)) return value;
  if (type.kind === 'unknown') builder.invalid('this type is not known');
  if (value.kind === 'concrete' || !convertible(value.type, type)) {
    builder.invalid(`expected '${typeToString(type)}', and found '${typeToString(value.type)}'`);
  }
  const converted = convertValue(value.constant, type) ?? builder.invalid(`this does not fit '${typeToString(type)}'`);
  return concrete(type, constantRegisters(builder, converted));
}

/** Converts scalars, vectors and matrices to the one concrete type of scalar that all of them can take. */
export function unify(builder: Builder, values: Value[], wanted?: ScalarType): Concrete[] {
  const elements = values.map(({ type }): Type | undefined => elemScalar(type));
  const common = elements.reduce((a, b) => a && b && commonType(a, b), wanted ?? elements[0]);
  if (!common)
    builder.invalid(`${values.map(({ type }) => `'${typeToString(type)}'`).join(' and ')} do not go together`);
  return values.map((value) => convert(builder, value, withScalar(value.type, concretize(common) as ScalarType)));
}

/** Applies `apply` to each component. A scalar among vectors stands for all of its components. */
export function componentwise(values: Concrete[], apply: (...components: Register[]) => Register): Register[] {
  const widest = values.reduce((a, b) => (b.registers.length > a.registers.length ? b : a));
  return widest.registers.map((_, k) => apply(...values.map(({ registers }) => registers[k] ?? registers[0])));
}
