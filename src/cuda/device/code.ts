import { type Type, isBool, sizeOf } from '../tree/types';

// Pieces of WGSL text, with no more brackets than it needs.

/** How a C scalar is held. A `vec2u` is a 64-bit integer, low word first. A `double` is an `f32`. */
export type WgslType = 'bool' | 'i32' | 'u32' | 'f32' | 'vec2u';
export type Word = 'i32' | 'u32' | 'f32';

export function wgslType(type: Type): WgslType {
  if (type.kind === 'float') return 'f32';
  if (type.kind !== 'integer') return 'i32';
  return isBool(type) ? 'bool' : sizeOf(type) === 8 ? 'vec2u' : type.signed ? 'i32' : 'u32';
}

const LEVELS = { single: 0, product: 1, sum: 2, other: 3 };

function levelOf(operator: string): number {
  return '*/%'.includes(operator) ? LEVELS.product : '+-'.includes(operator) ? LEVELS.sum : LEVELS.other;
}

/** The operators that stand outside all brackets. Each has a space on both sides. */
function outerOperators(code: string): string[] {
  const found: string[] = [];
  for (let at = 0, depth = 0; at < code.length; at++) {
    depth += Number('(['.includes(code[at])) - Number(')]'.includes(code[at]));
    if (depth || code[at] !== ' ') continue;
    const end = code.indexOf(' ', at + 1);
    found.push(code.slice(at + 1, end));
    at = end;
  }
  return found;
}

function looseness(code: string): number {
  return outerOperators(code).reduce((level, operator) => Math.max(level, levelOf(operator)), LEVELS.single);
}

/** Safe to put after a sign or before a dot. */
export function single(code: string): string {
  return looseness(code) || /^[-!~]/.test(code) ? `(${code})` : code;
}

export function infix(left: string, operator: string, right: string): string {
  const level = levelOf(operator);
  const isComparison = /^([<>]=?|[=!]=)$/.test(operator);
  const [leftLimit, rightLimit] =
    level < LEVELS.other ? [level, level - 1] : isComparison ? [LEVELS.sum, LEVELS.sum] : [0, 0];
  const chained = /^(&&|\|\|)$/.test(operator) && outerOperators(left).every((each) => each === operator);
  const bracket = (code: string, limit: number): string => (looseness(code) > limit ? `(${code})` : code);
  return `${chained ? left : bracket(left, leftLimit)} ${operator} ${bracket(right, rightLimit)}`;
}

/** WGSL would take `f(a < b, c > d)` for a template, so such arguments get brackets. */
export function apply(name: string, ...args: string[]): string {
  const safe = (code: string, index: number): string =>
    index < args.length - 1 && outerOperators(code).includes('<') ? `(${code})` : code;
  return `${name}(${args.map(safe).join(', ')})`;
}

/** `i++` and `sum += x` where that is what it comes to. The loop guard knows a counted loop by its `++`. */
export function assignmentCode(target: string, value: string): string {
  const [operator, ...others] = outerOperators(value);
  const isCompound =
    /^([-+*/%&|^]|<<|>>)$/.test(operator ?? '') && others.every((other) => levelOf(other) < levelOf(operator));
  if (!isCompound || !value.startsWith(`${target} ${operator} `)) return `${target} = ${value}`;
  const operand = value.slice(`${target} ${operator} `.length);
  return /^[+-] 1u?$/.test(`${operator} ${operand}`)
    ? target + operator.repeat(2)
    : `${target} ${operator}= ${operand}`;
}

const WHOLE_NUMBER = /^-?\d+$/;

/** Arithmetic on indices, which folds what is constant. */
export function plus(left: string, right: string): string {
  if (WHOLE_NUMBER.test(left) && WHOLE_NUMBER.test(right)) return String((Number(left) + Number(right)) | 0);
  return left === '0' ? right : right === '0' ? left : infix(left, '+', right);
}

export function times(code: string, factor: number): string {
  if (WHOLE_NUMBER.test(code)) return String(Math.imul(Number(code), factor));
  return factor === 1 ? code : infix(code, '*', String(factor));
}

/** An index divided by 4, where its text shows that it is a multiple of that. */
export function quarterOf(code: string): string | undefined {
  if (WHOLE_NUMBER.test(code)) return Number(code) % 4 ? undefined : String(Number(code) / 4);
  return code.endsWith(' * 4') && looseness(code) === LEVELS.product ? code.slice(0, -' * 4'.length) : undefined;
}

/** Whether the form of an integer's code shows that a number divides it. */
export function isMultipleOf(code: string, factor: number): boolean {
  const last = WHOLE_NUMBER.test(code) ? code : looseness(code) === LEVELS.product && / \* (\d+)$/.exec(code)?.[1];
  return typeof last === 'string' && Number(last) % factor === 0;
}

export function reinterpret(code: string, from: Word, to: Word): string {
  if (from === to) return code;
  const concrete = /^-?[\d.e+-]+$/.test(code) ? apply(from, code) : code;
  return from === 'f32' || to === 'f32' || concrete !== code ? apply(`bitcast<${to}>`, concrete) : apply(to, code);
}

function floatLiteral(value: number): string {
  const rounded = Math.fround(value);
  if (!Number.isFinite(rounded))
    return `float_of_bits(0x${new Uint32Array(Float32Array.of(rounded).buffer)[0].toString(16)}u)`;
  // The largest float's short form lies just past it, which WGSL refuses.
  const candidates = Array.from({ length: 17 }, (_, index) => Number(rounded.toPrecision(index + 1)));
  const text = String(
    candidates.find((each) => Math.fround(each) === rounded && Math.abs(each) <= 3.4028234663852886e38),
  );
  return Object.is(rounded, -0) ? '-0.0' : /[.e]/.test(text) ? text : `${text}.0`;
}

export function literal(value: bigint | number, type: WgslType): string {
  if (type === 'f32') return floatLiteral(Number(value));
  if (type === 'bool') return String(Boolean(value));
  const [low, high] = [0n, 32n].map((shift) => BigInt.asUintN(32, BigInt(value) >> shift));
  return type === 'vec2u' ? `vec2u(${low}u, ${high}u)` : type === 'u32' ? `${low}u` : String(BigInt.asIntN(32, low));
}
