// The values that the tracer computes with, and WGSL's operations on them.
import { Polynomial } from './polynomial';
import type { Fact, KernelUsage, Reference } from './usage';

export interface Condition {
  kind: 'condition';
  ifTrue: Fact[];
  ifFalse: Fact[];
}

/** A number, a vector, a struct, and so on. Nothing is known of an `undefined` one. */
export type Value = Polynomial | Value[] | Map<string, Value> | Reference | Condition | undefined;

export function isKind<Kind extends 'condition' | 'reference'>(
  value: Value,
  kind: Kind,
): value is Extract<Value, { kind: Kind }> {
  return value !== undefined && 'kind' in value && value.kind === kind;
}

export function conditionOf(value: Value): Condition {
  return isKind(value, 'condition') ? value : { kind: 'condition', ifTrue: [], ifFalse: [] };
}

export function negation(value: Value): Condition {
  const { ifTrue, ifFalse } = conditionOf(value);
  return { kind: 'condition', ifTrue: ifFalse, ifFalse: ifTrue };
}

export function conjunction(values: Value[]): Condition {
  return { kind: 'condition', ifTrue: values.flatMap((value) => conditionOf(value).ifTrue), ifFalse: [] };
}

export function disjunction(values: Value[]): Condition {
  return negation(conjunction(values.map(negation)));
}

/** Applies an operation to each component of vectors, among which scalars may stand. */
export function componentwise(args: Value[], apply: (...scalars: Value[]) => Value): Value {
  const vector = args.find((arg) => Array.isArray(arg));
  return vector
    ? vector.map((_, k) => apply(...args.map((arg) => (Array.isArray(arg) ? arg[k] : arg))))
    : apply(...args);
}

export function numberIn(value: Value): Polynomial | undefined {
  return value instanceof Polynomial ? value : undefined;
}

/** A number of which only a bound may be known. */
export function opaque(usage: KernelUsage, operands: Value[], max?: Polynomial): Polynomial {
  return usage.add({ kind: 'opaque', from: operands.flat().flatMap((operand) => numberIn(operand)?.names ?? []), max });
}

function comparison(operator: string, a: Polynomial, b: Polynomial): Value {
  const [below, atMost] = [a.minus(b), a.minus(b).plus(-1)];
  const [above, atLeast] = [b.minus(a), b.minus(a).plus(-1)];
  const facts = {
    '<': [[below], [atLeast]],
    '<=': [[atMost], [above]],
    '>': [[above], [atMost]],
    '>=': [[atLeast], [below]],
  };
  const [ifTrue, ifFalse] = { ...facts, '==': [[atMost], []], '!=': [[], [atMost]] }[operator]!;
  return { kind: 'condition', ifTrue, ifFalse };
}

function arithmetic(
  usage: KernelUsage,
  operator: string,
  a: Polynomial,
  b: Polynomial,
  isInteger: boolean,
): Polynomial {
  const shift = b.constant === undefined ? undefined : Polynomial.of(2 ** b.constant);
  const quotient = (divisor: Polynomial | undefined): Polynomial => {
    const exact = divisor && !usage.hasVariables(divisor) ? a.over(divisor) : undefined;
    if (!exact) return opaque(usage, [a, b], a);
    return isInteger && exact.constant !== undefined ? Polynomial.of(Math.trunc(exact.constant)) : exact;
  };
  switch (operator) {
    case '+':
    case '|':
      return a.plus(b);
    case '-':
      return a.minus(b);
    case '*':
      return a.times(b);
    case '/':
      return quotient(b);
    case '>>':
      return quotient(shift);
    case '<<':
      return shift ? a.times(shift) : opaque(usage, [a, b], a);
    case '%':
      return opaque(usage, [a, b], b.plus(-1));
    case '&': {
      // A mask that clears low bits leaves a number about as it is.
      const [value, mask] = usage.hasVariables(b) ? [b, a] : [a, b];
      return (mask.constant ?? 0) > 2 ** 30 || (mask.constant ?? 0) < 0 ? value : opaque(usage, [a, b], mask);
    }
    default:
      return opaque(usage, [a, b], a);
  }
}

export function binary(usage: KernelUsage, operator: string, left: Value, right: Value, isInteger: boolean): Value {
  if (operator === '&&' || (operator === '&' && isKind(left, 'condition'))) return conjunction([left, right]);
  if (operator === '||' || (operator === '|' && isKind(left, 'condition'))) return disjunction([left, right]);
  return componentwise([left, right], (...operands) => {
    const [a, b] = operands.map((operand) => numberIn(operand) ?? (isInteger ? opaque(usage, []) : undefined));
    if (!a || !b) return undefined;
    if (/^([<>]=?|[=!]=)$/.test(operator)) return comparison(operator, a, b);
    const result = arithmetic(usage, operator, a, b, isInteger);
    return result.isLong ? undefined : result;
  });
}

/** A built-in function of numbers. */
export function builtin(usage: KernelUsage, name: string, args: Value[]): Value {
  if (name === 'all' || name === 'any') return (name === 'all' ? conjunction : disjunction)(args.flat());
  if (!/^(min|max|clamp|select|abs|floor|ceil|round|trunc|bitcast|subgroupBroadcast(First)?)$/.test(name))
    return undefined;
  return componentwise(args, (...operands) => {
    const [a, b, c] = operands.map(numberIn);
    if (name === 'clamp') return c && opaque(usage, operands, c);
    if (name === 'select') return b?.constant === undefined ? (b ?? a) : (a ?? b);
    if (name !== 'min' && name !== 'max') return a;
    if (a?.constant !== undefined && b?.constant !== undefined)
      return Polynomial.of(Math[name](a.constant, b.constant));
    const [varying, fixed] = !a || (b && usage.hasVariables(a)) || b?.constant !== undefined ? [a, b] : [b, a];
    return name === 'max' ? varying : fixed && opaque(usage, operands, fixed);
  });
}
