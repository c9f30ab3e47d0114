import { type ScalarType, type Type, elemScalar, f32Type, i32Type, scalarType, u32Type } from 'wesl/core';
import type { Scalar } from '../../wgsl/layout';
import { FLOAT_FUNCTIONS, PACKINGS, exponentOf, integerFunctions } from '../../wgsl/values/scalar-functions';
import { selectOp } from '../execute/alu';
import type { Register } from '../execute/core';
import { PARTIAL_FUNCTION } from '../execute/undefined-values';
import type { Builder } from './builder';
import { columns, dot, operate, transposed } from './operators';
import { type Concrete, type Value, componentwise, convert, scalarOf, unify } from './values';

type Vector = Register[];

function select(builder: Builder, no: Register, yes: Register, condition: Register): Register {
  return builder.pure([no, yes, condition], (out) => selectOp(builder.core, out, no, yes, condition));
}

/** The functions of whole f32 vectors and matrices, spelled out in scalar operations. */
function geometry(builder: Builder, name: string, args: Concrete[]): Vector | undefined {
  const [a, b, c] = args.map(({ registers }) => registers);
  const number = (value: number): Register => builder.constant(value, 'f32');
  const op = (operator: string, x: Register, y: Register): Register => operate(builder, operator, 'f32', x, y);
  const map = (apply: (x: number) => number, x: Register, to: Scalar = 'f32'): Register =>
    builder.map({ from: ['f32'], to, apply }, x);
  const inner = (x: Vector, y: Vector): Register => dot(builder, 'f32', x, y);
  const scaled = (x: Vector, factor: Register): Vector => x.map((component) => op('*', component, factor));
  const minus = (x: Vector, y: Vector): Vector => x.map((component, k) => op('-', component, y[k]));
  const length = (x: Vector): Register => (x.length > 1 ? map(Math.sqrt, inner(x, x)) : map(Math.abs, x[0]));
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
      return scaled(a, select(builder, number(-1), number(1), op('<', inner(b, c), number(0))));
    case 'refract': {
      const [ratio, cosine] = [c[0], inner(b, a)];
      const k = op('-', number(1), op('*', op('*', ratio, ratio), op('-', number(1), op('*', cosine, cosine))));
      const bent = minus(scaled(a, ratio), scaled(b, op('+', op('*', ratio, cosine), map(Math.sqrt, k))));
      const reflected = op('<', k, number(0));
      return bent.map((component) => select(builder, component, number(0), reflected));
    }
    case 'transpose':
      return transposed(columns(a, rows)).flat();
    case 'determinant':
      return a.length === rows * rows ? [determinant(columns(a, rows))] : builder.invalid('the matrix must be square');
    case 'modf':
      return [...a.map((x) => map((value) => value - Math.trunc(value), x)), ...a.map((x) => map(Math.trunc, x))];
    case 'frexp':
      return [
        ...a.map((x) => map((value) => value / 2 ** exponentOf(value), x)),
        ...a.map((x) => map(exponentOf, x, 'i32')),
      ];
    default:
      return undefined;
  }
}

function unpack(builder: Builder, format: string, word: Value, to: Scalar): Vector {
  const { parts, decode } = PACKINGS[format];
  const bits = 32 / parts;
  const [source] = convert(builder, word, u32Type).registers;
  return Array.from({ length: parts }, (_, k) =>
    builder.map({ from: ['i32'], to, apply: (x) => decode((x << (32 - bits * (k + 1))) >> (32 - bits)) }, source),
  );
}

function pack(builder: Builder, format: string, vector: Value): Register {
  const { parts, encode } = PACKINGS[format];
  const bits = 32 / parts;
  const from: Scalar = format.includes('I8') ? 'i32' : format.includes('U8') ? 'u32' : 'f32';
  const place = (x: number, k: number): number => (k < parts ? (encode(x) & (2 ** bits - 1)) << (bits * k) : 0);
  const apply = (a: number, b: number, c: number, d: number): number =>
    place(a, 0) | place(b, 1) | place(c, 2) | place(d, 3);
  return builder.map({ from: [from], to: 'u32', apply }, ...unify(builder, [vector], scalarType(from))[0].registers);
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
  if (name.startsWith('unpack')) return unpack(builder, name.slice(6), values[0], scalarOf(builder, result));
  if (name.startsWith('dot4')) {
    const [a, b] = values.map((word) => unpack(builder, `4x${name.slice(4, 6)}`, word, 'i32'));
    return [dot(builder, 'i32', a, b)];
  }
  const [trailing, trailingType] = TRAILING[name] ?? [0, u32Type];
  const leading = values.length - trailing;
  const args = [
    ...unify(builder, values.slice(0, leading), elemScalar(result) ?? f32Type),
    ...unify(builder, values.slice(leading), trailingType),
  ];
  const scalar = scalarOf(builder, args[0].type);
  const op = (operator: string, a: Register, b: Register): Register => operate(builder, operator, scalar, a, b);
  const each = (apply: (...components: Register[]) => Register): Vector => componentwise(args, apply);

  if (name === 'select') return each((no, yes, condition) => select(builder, no, yes, condition));
  if (name === 'min' || name === 'max') return each((a, b) => op(name, a, b));
  if (name === 'clamp') {
    return each((x, low, high) => {
      const crossed = builder.options.validating && op('>', low, high) === builder.constant(1);
      return crossed
        ? builder.invalid("the low end of 'clamp' is above its high end")
        : op('min', op('max', x, low), high);
    });
  }
  if (name === 'all' || name === 'any')
    return [args[0].registers.reduce((a, b) => op(name === 'all' ? '&' : '|', a, b))];
  if (name === 'dot') return [dot(builder, scalar, args[0].registers, args[1].registers)];

  const functions = scalar === 'f32' ? FLOAT_FUNCTIONS : integerFunctions(scalar === 'i32');
  const apply = name === 'ldexp' ? (x: number, exponent: number): number => x * 2 ** exponent : functions[name];
  if (!apply) return geometry(builder, name, args) ?? builder.invalid(`'${name}' cannot be used in a compute shader`);
  const from = args.map(({ type }) => scalarOf(builder, type));
  return each((...components) => {
    const out = builder.map({ from, to: scalar, apply }, ...components);
    return PARTIAL_FUNCTION.test(name) ? builder.watchValue(name, components, out) : out;
  });
}
