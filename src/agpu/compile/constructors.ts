import {
  type ScalarType,
  type Type,
  arrayType,
  commonType,
  concretize,
  convertValue,
  convertible,
  elemScalar,
  f32Type,
  i32Type,
  matType,
  sameType,
  scalarType,
  typeToString,
  vecType,
} from 'wesl/core';
import type { Scalar } from '../../wgsl/layout';
import { partCount, partTypes } from '../../wgsl/values/parts';
import type { Register } from '../ir';
import { numberFrom } from '../operations';
import type { Builder } from './builder';
import { packHalves, roundToHalf, unpackHalf } from './halves';
import { columns, operate } from './operators';
import { type Concrete, type Value, concrete, convert, scalarOf, unify, widthOf, withScalar } from './values';

type Size = 2 | 3 | 4;

const SUFFIXES: Record<string, ScalarType> = {
  f: f32Type,
  i: i32Type,
  u: scalarType('u32'),
  h: scalarType('f16'),
};

function cast(builder: Builder, register: Register, from: Scalar, to: Scalar): Register {
  if (from === to) return register;
  if (to === 'bool') return operate(builder, '!=', from, register, builder.constant(0));
  const isFloat = from === 'f32' || from === 'f16';
  if (to === 'i32' || to === 'u32')
    return isFloat ? builder.compute(to === 'u32' ? 'floatToUnsigned' : 'floatToSigned', register) : register;
  const float = isFloat ? register : builder.compute(from === 'u32' ? 'unsignedToFloat' : 'signedToFloat', register);
  return to === 'f16' ? roundToHalf(builder, float) : float;
}

/** The type that a predeclared name without a template constructs from these arguments, if it is a type's name. */
export function inferredType(builder: Builder, name: string, args: Value[]): Type | undefined {
  if (/^(bool|[iuf]32|f16)$/.test(name)) return scalarType(name as Scalar);
  const common = (types: (Type | undefined)[]): Type =>
    concretize(
      types.reduce((a, b) => a && b && commonType(a, b), types[0]) ??
        builder.invalid(`the arguments of '${name}' must have one type`),
    );
  if (name === 'array') return arrayType(common(args.map(({ type }) => type)), args.length);
  const [, size, cols, rows, suffix] = /^(?:vec([234])|mat([234])x([234]))([fiuh])?$/.exec(name) ?? [];
  const inferred = args.some(({ type }) => elemScalar(type)?.scalar === 'f16') ? SUFFIXES.h : f32Type;
  if (cols) return matType(Number(cols) as Size, Number(rows) as Size, SUFFIXES[suffix] ?? inferred);
  if (!size) return undefined;
  const elem = SUFFIXES[suffix] ?? (args.length ? common(args.map(({ type }) => elemScalar(type))) : i32Type);
  return vecType(Number(size) as Size, elem);
}

/** To WGSL, no part of a value is constant unless all of it is. */
export function construct(builder: Builder, type: Type, args: Value[]): Concrete {
  const value = assemble(builder, type, args);
  const isPartlyKnown = builder.options.validating && value.registers.some(({ kind }) => kind !== 'constant');
  return isPartlyKnown ? concrete(type, builder.registers(value.registers.length)) : value;
}

function assemble(builder: Builder, type: Type, args: Value[]): Concrete {
  const width = widthOf(builder, type);
  const repeated = (register: Register): Concrete => concrete(type, Array<Register>(width).fill(register));
  if (args.length === 0) return repeated(builder.constant(0));
  const mismatch = (): never => builder.invalid(`these arguments do not make a '${typeToString(type)}'`);

  const elem = elemScalar(type);
  if (!elem) {
    if (args.length !== partCount(type)) mismatch();
    const parts = partTypes(type);
    return concrete(
      type,
      args.flatMap((arg, k) => convert(builder, arg, parts[k] ?? parts[0]).registers),
    );
  }
  if (args.length === 1 && args[0].type.kind === type.kind) {
    const [arg] = args;
    const exact = withScalar(arg.type, elem);
    const source = convert(builder, arg, convertible(arg.type, exact) ? exact : undefined);
    if (!sameType(withScalar(source.type, elem), type)) mismatch();
    const [from, to] = [source.type, type].map((each) => scalarOf(builder, each));
    return concrete(
      type,
      source.registers.map((register) => cast(builder, register, from, to)),
    );
  }
  const columnType = type.kind === 'matrix' && vecType(type.rows, elem);
  const fits = ({ type: given }: Value): boolean =>
    columnType
      ? given.kind === args[0].type.kind && (given.kind === 'scalar' || convertible(given, columnType))
      : given.kind !== 'matrix';
  if (!args.every(fits)) mismatch();
  const registers = unify(builder, args, elem).flatMap((arg) => arg.registers);
  if (type.kind === 'vector' && registers.length === 1) return repeated(registers[0]);
  return registers.length === width ? concrete(type, registers) : mismatch();
}

export function bitcast(builder: Builder, type: Type, args: Value[]): Concrete {
  if (args.length !== 1) builder.invalid("'bitcast' takes one argument");
  const [arg] = args;
  // An abstract integer is taken as u32 where it fits, which gives the same bits wherever i32 fits too.
  const unsigned = withScalar(arg.type, SUFFIXES.u);
  const keeps = arg.kind === 'abstract' && convertible(arg.type, unsigned) && convertValue(arg.constant, unsigned);
  const source = convert(builder, arg, keeps ? unsigned : undefined);
  const [from, to] = [source.type, type].map((each) => scalarOf(builder, each));
  const wordsOf = (each: Type, scalar: Scalar): number => widthOf(builder, each) / (scalar === 'f16' ? 2 : 1);
  const isMatrix = [source.type, type].some(({ kind }) => kind === 'matrix');
  if (isMatrix || from === 'bool' || to === 'bool' || wordsOf(source.type, from) !== wordsOf(type, to)) {
    builder.invalid(`'${typeToString(source.type)}' cannot be bitcast to '${typeToString(type)}'`);
  }
  if (from === to) return source;
  const { registers } = source;
  const words = from === 'f16' ? columns(registers, 2).map(([low, high]) => packHalves(builder, low, high)) : registers;
  const outs = to === 'f16' ? words.flatMap((word) => [0, 1].map((part) => unpackHalf(builder, word, part))) : words;
  const isUndefined = (out: Register): boolean => out.kind === 'constant' && !Number.isFinite(numberFrom(out.bits, to));
  if (builder.options.validating && outs.some(isUndefined))
    builder.invalid("this constant 'bitcast' has no finite value");
  return concrete(type, outs);
}
