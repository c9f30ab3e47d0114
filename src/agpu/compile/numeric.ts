import { type ScalarType, type Type, elemScalar, f32Type, i32Type, scalarType, u32Type } from 'wesl/core';
import { PACKINGS } from '../../wgsl/values/scalar-functions';
import type { Register } from '../ir';
import { OPERATIONS, type OperationName } from '../operations';
import { PARTIAL_FUNCTION } from '../undefined-values';
import type { Builder } from './builder';
import { roundToHalf } from './halves';
import { columns, dot, operate, transposed } from './operators';
import { type Concrete, type Value, componentwise, convert, scalarOf, unify } from './values';

type Vector = Register[];

/** The functions of whole vectors and matrices of floats, spelled out in scalar operations. */
function geometry(builder: Builder, name: string, args: Concrete[]): Vector | undefined {
  const [a, b, c] = args.map(({ registers }) => registers);
  const scalar = scalarOf(builder, args[0].type);
  const sqrt = (x: Register): Register => {
    const root = builder.compute('sqrtFloat', x);
    return scalar === 'f16' ? roundToHalf(builder, root) : root;
  };
  const number = (value: number): Register => builder.constant(value, 'f32');
  const op = (operator: string, x: Register, y: Register): Register => operate(builder, operator, scalar, x, y);
  const map = (operation: OperationName, x: Vector): Vector => x.map((each) => builder.compute(operation, each));
  const inner = (x: Vector, y: Vector): Register => dot(builder, scalar, x, y);
  const scaled = (x: Vector, factor: Register): Vector => x.map((component) => op('*', component, factor));
  const minus = (x: Vector, y: Vector): Vector => x.map((component, k) => op('-', component, y[k]));
  const length = (x: Vector): Register => (x.length > 1 ? sqrt(inner(x, x)) : builder.compute('absFloat', x[0]));
  const determinant = (matrix: Vector[]): Register =>
    matrix.length === 1
      ? matrix[0][0]
      : matrix
          .map(([top], k) => op('*', top, determinant(matrix.toSpliced(k, 1).map((column) => column.slice(1)))))
          .reduce((sum, term, k) => op(k % 2 ? '-' : '+', sum, term));
  const rows = args[0].type.kind === 'matrix' ? args[0].type.rows : 1;

  switch (name) {
    case 'length':
      return [length(a)];
    case 'distance':
      return [length(minus(a, b))];
    case 'normalize':
      return scaled(a, op('/', number(1), length(a)));
    case 'cross':
      return a.map((_, k) => op('-', op('*', a[(k + 1) % 3], b[(k + 2) % 3]), op('*', a[(k + 2) % 3], b[(k + 1) % 3])));
    case 'reflect':
      return minus(a, scaled(b, op('*', number(2), inner(b, a))));
    case 'faceForward':
      return scaled(a, builder.compute('select', number(-1), number(1), op('<', inner(b, c), number(0))));
    case 'refract': {
      const [ratio, cosine] = [c[0], inner(b, a)];
      const k = op('-', number(1), op('*', op('*', ratio, ratio), op('-', number(1), op('*', cosine, cosine))));
      const reflected = op('<', k, number(0));
      if (reflected === builder.constant(1)) return a.map(() => number(0));
      const bent = minus(scaled(a, ratio), scaled(b, op('+', op('*', ratio, cosine), sqrt(k))));
      return bent.map((component) => builder.compute('select', component, number(0), reflected));
    }
    case 'transpose':
      return transposed(columns(a, rows)).flat();
    case 'determinant':
      return a.length === rows * rows ? [determinant(columns(a, rows))] : builder.invalid('the matrix must be square');
    case 'modf':
      return [...map('modfFraction', a), ...map('truncFloat', a)];
    case 'frexp':
      return [...map('frexpFraction', a), ...map('frexpExponent', a)];
    default:
      return undefined;
  }
}

function unpack(builder: Builder, format: string, word: Value): Vector {
  const [source] = convert(builder, word, u32Type).registers;
  const { parts } = PACKINGS[format];
  return Array.from({ length: parts }, (_, k) => builder.compute(`unpack${format}`, source, builder.constant(k)));
}

function pack(builder: Builder, format: string, vector: Value): Register {
  const name: OperationName = `pack${format}`;
  return builder.compute(name, ...unify(builder, [vector], scalarType(OPERATIONS[name].from[0]))[0].registers);
}

/** The arguments at the end that do not share the function's type of scalar, and the type that they have. */
const TRAILING: Record<string, [number, ScalarType]> = {
  select: [1, scalarType('bool')],
  ldexp: [1, i32Type],
  extractBits: [2, u32Type],
  insertBits: [2, u32Type],
};

/** A built-in function that depends on its arguments alone. `result` is the concrete type that it gives. */
export function numeric(builder: Builder, name: string, values: Value[], result: Type): Vector {
  if (name.startsWith('pack')) return [pack(builder, name.slice(4), values[0])];
  if (name.startsWith('unpack')) return unpack(builder, name.slice(6), values[0]);
  if (name.startsWith('dot4')) {
    const [a, b] = values.map((word) => unpack(builder, `4x${name.slice(4, 6)}`, word));
    return [dot(builder, 'i32', a, b)];
  }
  const [trailing, trailingType] = TRAILING[name] ?? [0, u32Type];
  const leading = values.length - trailing;
  const args = [
    ...unify(
      builder,
      values.slice(0, leading),
      elemScalar(result.kind === 'struct' ? result.members[0].type : result) ?? f32Type,
    ),
    ...unify(builder, values.slice(leading), trailingType),
  ];
  const scalar = scalarOf(builder, args[0].type);
  const op = (operator: string, a: Register, b: Register): Register => operate(builder, operator, scalar, a, b);
  const each = (apply: (...components: Register[]) => Register): Vector => componentwise(args, apply);

  if (name === 'select') return each((no, yes, condition) => builder.compute('select', no, yes, condition));
  if (name === 'min' || name === 'max') return each((a, b) => op(name, a, b));
  if (name === 'clamp') return each((x, low, high) => op('min', op('max', x, low), high));
  if (name === 'all' || name === 'any')
    return [args[0].registers.reduce((a, b) => op(name === 'all' ? '&' : '|', a, b))];
  if (name === 'dot') return [dot(builder, scalar, args[0].registers, args[1].registers)];

  const operation: OperationName = `${name}${scalar === 'u32' ? 'Unsigned' : scalar === 'i32' ? 'Signed' : 'Float'}`;
  if (!(operation in OPERATIONS))
    return geometry(builder, name, args) ?? builder.invalid(`'${name}' cannot be used in a compute shader`);
  return each((...components) => {
    const out = builder.compute(operation, ...components);
    if (PARTIAL_FUNCTION.test(name)) builder.watchValue(name, components, out);
    return scalar === 'f16' ? roundToHalf(builder, out) : out;
  });
}
