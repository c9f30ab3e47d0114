import type { Scalar } from '../wgsl/layout';
import {
  FLOAT_FUNCTIONS,
  PACKINGS,
  exponentOf,
  integerFunctions,
  packWord,
  unpackPart,
} from '../wgsl/values/scalar-functions';

// What each scalar operation of the intermediate form means. Constants are folded by these definitions, and the
// executor uses them for any operation that `generate/simd-operations.ts` does not have.

/** A function of up to four scalars. The last type in `from` stands for any further arguments. */
export interface ScalarOperation {
  from: Scalar[];
  to: Scalar;
  /** The result is rounded or wrapped as it is stored. */
  apply(a: number, b: number, c: number, d: number): number;
}

type Apply = ScalarOperation['apply'];

function on(from: Scalar): (apply: Apply, to?: Scalar) => ScalarOperation {
  return (apply, to = from) => ({ from: [from], to, apply });
}

const [signed, unsigned, float] = [on('i32'), on('u32'), on('f32')];

const BASIC = {
  add: signed((a, b) => a + b),
  subtract: signed((a, b) => a - b),
  multiply: signed(Math.imul),
  // WGSL defines x / 0 as x, and x % 0 as 0, which is how NaN is stored.
  divideUnsigned: unsigned((a, b) => a / (b || 1)),
  divideSigned: signed((a, b) => a / (b || 1)),
  remainderUnsigned: unsigned((a, b) => a % b),
  remainderSigned: signed((a, b) => a % b),
  and: signed((a, b) => a & b),
  or: signed((a, b) => a | b),
  xor: signed((a, b) => a ^ b),
  shiftLeft: signed((a, b) => a << b),
  shiftRightUnsigned: signed((a, b) => a >>> b),
  shiftRightSigned: signed((a, b) => a >> b),
  equal: signed((a, b) => +(a === b), 'bool'),
  unequal: signed((a, b) => +(a !== b), 'bool'),
  lessUnsigned: unsigned((a, b) => +(a < b), 'bool'),
  lessSigned: signed((a, b) => +(a < b), 'bool'),
  atMostUnsigned: unsigned((a, b) => +(a <= b), 'bool'),
  atMostSigned: signed((a, b) => +(a <= b), 'bool'),
  minUnsigned: unsigned((a, b) => Math.min(a, b)),
  minSigned: signed((a, b) => Math.min(a, b)),
  maxUnsigned: unsigned((a, b) => Math.max(a, b)),
  maxSigned: signed((a, b) => Math.max(a, b)),
  select: signed((no, yes, condition) => (condition ? yes : no)),

  addFloat: float((a, b) => a + b),
  subtractFloat: float((a, b) => a - b),
  multiplyFloat: float((a, b) => a * b),
  divideFloat: float((a, b) => a / b),
  remainderFloat: float((a, b) => a % b),
  equalFloat: float((a, b) => +(a === b), 'bool'),
  unequalFloat: float((a, b) => +(a !== b), 'bool'),
  lessFloat: float((a, b) => +(a < b), 'bool'),
  atMostFloat: float((a, b) => +(a <= b), 'bool'),
  // Where one operand is NaN, WGSL's min and max give the other.
  minFloat: float((a, b) => (b < a || Number.isNaN(a) ? b : a)),
  maxFloat: float((a, b) => (b > a || Number.isNaN(a) ? b : a)),
  ldexpFloat: { from: ['f32', 'i32'], to: 'f32', apply: (x, exponent) => x * 2 ** exponent },
  modfFraction: float((x) => x - Math.trunc(x)),
  frexpFraction: float((x) => x / 2 ** exponentOf(x)),
  frexpExponent: float(exponentOf, 'i32'),

  signedToFloat: signed((x) => x, 'f32'),
  unsignedToFloat: unsigned((x) => x, 'f32'),
  // A float becomes the nearest integer, towards zero, that f32 can hold too.
  floatToSigned: float((x) => Math.min(Math.max(x, -(2 ** 31)), 2 ** 31 - 128), 'i32'),
  floatToUnsigned: float((x) => Math.min(Math.max(x, 0), 2 ** 32 - 256), 'u32'),
} satisfies Record<string, ScalarOperation>;

/** A built-in function is named with its type, as in `sqrtFloat` and `absSigned`. Packings are as in `pack4x8unorm`. */
export type OperationName =
  keyof typeof BASIC | `${string}${'Float' | 'Signed' | 'Unsigned'}` | `${'pack' | 'unpack'}${string}`;

function builtins(functions: Record<string, Apply>, suffix: string, scalar: Scalar): [string, ScalarOperation][] {
  return Object.entries(functions).map(([name, apply]) => {
    // The last two arguments of these are an offset and a count.
    const from = /^(extract|insert)Bits$/.test(name) ? [...Array(apply.length - 2).fill(scalar), 'u32'] : [scalar];
    return [name + suffix, { from, to: scalar, apply }];
  });
}

/** Unpacking takes the word, and the number of the part that is wanted. */
function packings(): [string, ScalarOperation][] {
  return Object.entries(PACKINGS).flatMap(([format, packing]): [string, ScalarOperation][] => {
    const scalar = format.includes('xI') ? 'i32' : format.includes('xU') ? 'u32' : 'f32';
    return [
      [`pack${format}`, on(scalar)((a, b, c, d) => packWord(packing, a, b, c, d), 'u32')],
      [`unpack${format}`, signed((word, part) => unpackPart(packing, word, part), scalar)],
    ];
  });
}

export const OPERATIONS = {
  ...BASIC,
  ...Object.fromEntries([
    ...builtins(FLOAT_FUNCTIONS, 'Float', 'f32'),
    ...builtins(integerFunctions(true), 'Signed', 'i32'),
    ...builtins(integerFunctions(false), 'Unsigned', 'u32'),
    ...packings(),
  ]),
} as Record<OperationName, ScalarOperation>;

/** Words, seen as each type of scalar. A register holds an f16 as the f32 of the same value. */
export function viewsOf(buffer: ArrayBuffer): Record<Scalar, Int32Array | Uint32Array | Float32Array> {
  const [i32, f32] = [new Int32Array(buffer), new Float32Array(buffer)];
  return { i32, bool: i32, u32: new Uint32Array(buffer), f32, f16: f32 };
}

const word = new Int32Array(1);
const views = viewsOf(word.buffer);

export function bitsOf(value: number, scalar: Scalar): number {
  views[scalar][0] = value;
  return word[0];
}

export function numberFrom(bits: number, scalar: Scalar): number {
  word[0] = bits;
  return views[scalar][0];
}

/** The bits of an operation's result, from those of its arguments. */
export function evaluate(name: OperationName, args: number[]): number {
  const { from, to, apply } = OPERATIONS[name];
  const [a, b, c, d] = args.map((bits, k) => numberFrom(bits, from[k] ?? from.at(-1)));
  return bitsOf(apply(a, b, c, d), to);
}
