import { COMPARISONS } from '../tree/arithmetic';
import {
  address,
  binary,
  conditional,
  constant,
  constantOf,
  convert,
  dereference,
  offset,
  rootOf,
  unary,
} from '../tree/build';
import type { Expression, Statement } from '../tree/tree';
import {
  BOOL,
  CHAR,
  LONG,
  SIZE,
  type Type,
  isComplete,
  isNumber,
  isScalar,
  lineageOf,
  nameOf,
  pointerTo,
  sameType,
  sizeOf,
  unqualified,
} from '../tree/types';
import type { Context } from './context';
import { commonType, decay, isLvalue, isNullPointer, isObject, promote, standardRank } from './conversions';
import { NO_VALUE, assignObject, call, construct, implicitly, initialize, materialize } from './objects';
import { bestOf, matchesOf } from './overloads';
import { type Operand, type Overload, overloadsOf } from './scope';

const INTEGER_OPERATORS = new Set(['%', '&', '|', '^', '<<', '>>']);

/** The functions of a name in the namespaces of the arguments' types. */
export function associatedOverloads(context: Context, name: string, args: Operand[]): Overload[] {
  return args
    .flatMap((arg) => (arg.kind === 'list' ? [] : lineageOf(arg.type)))
    .flatMap((type) => overloadsOf(context.classOf(type)?.members.parent?.home.findHere(name)));
}

/** Calls the `operator` function that fits, if the operands have one. */
export function overloadedOperator(
  context: Context,
  operator: string,
  args: [Expression, ...Operand[]],
): Expression | undefined {
  if (!args.some((arg) => arg.kind !== 'list' && arg.type.kind === 'struct')) return undefined;
  const name = `operator${operator}`;
  const [object, ...rest] = args;
  const scope = context.classOf(object.type)?.members;
  // Every class has an assignment of its own, which hides its base's.
  const members = overloadsOf(operator === '=' ? scope?.names.get(name) : scope?.findHere(name));
  const visible = [context.find(name), context.global.find(name)].flatMap(overloadsOf);
  const free = [...new Set([...visible, ...associatedOverloads(context, name, args)])];
  const best = bestOf(context, [
    ...matchesOf(context, { overloads: members, args: rest, object }),
    ...matchesOf(context, { overloads: free, args }).filter(({ func }) => !func.self),
  ]);
  return best && (best.func.self ? call(context, best.func, rest, object) : call(context, best.func, args));
}

/** An operand as one of C's own operators takes it. */
export function plain(context: Context, operand: Expression): Expression {
  const [conversion] = context.classOf(operand.type)?.conversions ?? [];
  return conversion ? call(context, conversion, [], operand) : decay(operand);
}

export function asCondition(context: Context, value: Expression): Expression {
  return implicitly(context, value, BOOL);
}

/** A type's size in bytes, which for some arrays is known only at run time. */
export function sizeValue(context: Context, type: Type): Expression {
  const length = context.runTimeLengths.get(type);
  if (length && type.kind === 'array') return binary('*', length, sizeValue(context, type.of));
  if (!isComplete(type) && type.kind !== 'pattern') context.refuse(`The size of ${nameOf(type)} is not known here.`);
  return constant(sizeOf(type), SIZE);
}

function pointerOperation(
  context: Context,
  operator: string,
  left: Expression,
  right: Expression,
): Expression | undefined {
  if (left.type.kind !== 'pointer')
    return operator === '+' || (isNullPointer(left) && (operator === '==' || operator === '!='))
      ? pointerOperation(context, operator, right, left)
      : undefined;
  if (COMPARISONS.has(operator) && (right.type.kind === 'pointer' || isNullPointer(right)))
    return binary(operator, left, convert(right, left.type));
  if (operator !== '+' && operator !== '-') return undefined;
  if (context.runTimeLengths.has(left.type.to) && right.type.kind === 'integer') {
    const bytes = binary('*', convert(right, LONG), convert(sizeValue(context, left.type.to), LONG));
    return convert(pointerOperation(context, operator, convert(left, pointerTo(CHAR)), bytes)!, left.type);
  }
  if (!isComplete(left.type.to) && left.type.to.kind !== 'void')
    context.refuse(`The size of ${nameOf(left.type.to)} is not known here.`);
  if (right.type.kind === 'integer')
    return offset(left, operator === '+' ? promote(right) : unary('-', convert(right, LONG)));
  const sameTarget = right.type.kind === 'pointer' && sameType(left.type.to, right.type.to);
  return operator === '-' && sameTarget ? { kind: 'binary', operator, left, right, type: LONG } : undefined;
}

/** Any but `&&`, `||` and the assignments. */
export function binaryOperation(context: Context, operator: string, first: Expression, second: Expression): Expression {
  const overloaded = overloadedOperator(context, operator, [first, second]);
  if (overloaded) return overloaded;
  const [left, right] = [plain(context, first), plain(context, second)];
  const [a, b] = [left.type, right.type];
  if (isNumber(a) && isNumber(b)) {
    if (INTEGER_OPERATORS.has(operator) && (a.kind === 'float' || b.kind === 'float'))
      context.refuse(`'${operator}' needs whole numbers.${operator === '%' ? ' For others, use fmod.' : ''}`);
    if (operator === '<<' || operator === '>>') return binary(operator, promote(left), promote(right));
    const type = commonType(a, b);
    return binary(operator, convert(left, type), convert(right, type));
  }
  if (operator === '<<' && left.kind === 'function' && left.func.space === 'kernel')
    context.refuse('A launch has three brackets on each side: <<<blocks, threads>>>.');
  const whole = [left, right].map(rootOf).find((root, at) => root?.storage === 'built-in' && !isNumber([a, b][at]));
  if (whole) context.refuse(`${whole.name} has three parts. Write ${whole.name}.x for the first.`);
  const onPointer = a.kind === 'pointer' || b.kind === 'pointer';
  return (
    (onPointer ? pointerOperation(context, operator, left, right) : undefined) ??
    context.refuse(`'${operator}' cannot be used between ${nameOf(first.type)} and ${nameOf(second.type)}.`)
  );
}

export function indirection(context: Context, operand: Expression): Expression {
  const pointer = plain(context, operand);
  if (pointer.type.kind !== 'pointer' || pointer.type.to.kind === 'void')
    context.refuse(`Only an array or a pointer has elements, and this has the type ${nameOf(operand.type)}.`);
  return pointer.type.to.kind === 'function' ? pointer : dereference(pointer);
}

export function subscript(context: Context, base: Expression, index: Expression): Expression {
  const overloaded = overloadedOperator(context, '[]', [base, index]);
  if (overloaded) return overloaded;
  if (index.type.kind === 'float') context.refuse(`An index must be a whole number, not a ${nameOf(index.type)}.`);
  return indirection(
    context,
    isNumber(base.type) && isNumber(index.type) ? base : binaryOperation(context, '+', base, index),
  );
}

export function unaryOperation(context: Context, operator: string, operand: Expression): Expression {
  const overloaded = overloadedOperator(context, operator, [operand]);
  if (overloaded) return overloaded;
  if (operator === '*') return indirection(context, operand);
  if (operator === '!') return unary('!', asCondition(context, operand));
  if (operator === '&') {
    if (operand.kind === 'function') return operand;
    return isLvalue(operand) ? address(operand) : context.refuse("Only a variable has an address for '&' to give.");
  }
  if (operator === '++' || operator === '--') return assignment(context, `${operator[0]}=`, operand, constant(1));
  const value = plain(context, operand);
  if (!isNumber(value.type) || (operator === '~' && value.type.kind === 'float'))
    context.refuse(`'${operator}' cannot be used on ${nameOf(operand.type)}.`);
  return operator === '+' ? promote(value) : unary(operator as '-' | '~', promote(value));
}

/** `=`, or a compound such as `+=`. */
export function assignment(context: Context, operator: string, left: Expression, given: Operand): Expression {
  const target = left.kind === 'conditional' && isLvalue(left) ? dereference(context.snapshot(address(left))) : left;
  const overloaded = overloadedOperator(context, operator, [target, given]);
  if (overloaded) return overloaded;
  if (!isLvalue(target)) context.refuse('Only a variable, an element or a member can be assigned to.');
  if (target.type.const) context.refuse('This is const, so it cannot be changed.');
  if (target.type.kind === 'array') context.refuse('An array cannot be assigned to as a whole. Copy its elements.');
  const value =
    operator === '=' || given.kind === 'list' ? given : binaryOperation(context, operator.slice(0, -1), target, given);
  assignObject(context, target, implicitly(context, value, unqualified(target.type)));
  return target;
}

/** An operand that may be skipped: its side effects, which are held back, and its value. */
export type Deferred = [Statement[], Expression];

export function logical(context: Context, operator: string, left: Expression, [effects, right]: Deferred): Expression {
  if (!effects.length) return binary(operator, left, right);
  const result = context.temporary(BOOL, left, 'holds');
  const [store] = context.collect(() => context.assign(result, right));
  context.emitIf(operator === '&&' ? result : unary('!', result), [...effects, ...store]);
  return result;
}

function typeOfChoice(context: Context, yes: Expression, no: Expression): Type {
  if (yes.type.kind !== 'array' && sameType(yes.type, no.type)) return unqualified(yes.type);
  if (isNumber(yes.type) && isNumber(no.type)) return commonType(yes.type, no.type);
  if (yes.type.kind === 'struct' || no.type.kind === 'struct') return yes.type.kind === 'struct' ? yes.type : no.type;
  const [a, b] = [decay(yes), decay(no)];
  if (standardRank(b, a.type) !== undefined && !isNullPointer(a)) return a.type;
  if (standardRank(a, b.type) !== undefined) return b.type;
  return context.refuse(`The two sides of ':' have the types ${nameOf(yes.type)} and ${nameOf(no.type)}.`);
}

/** `condition ? yes : no`. Each side comes with a way to destroy its temporaries. */
export function choice(context: Context, condition: Expression, sides: [...Deferred, () => void][]): Expression {
  const [[yesEffects, yes], [noEffects, no]] = sides;
  const type = typeOfChoice(context, yes, no);
  // A call may give a reference, and the choice between two is one too.
  const calls = [...yesEffects, ...noEffects].some(({ kind }) => kind === 'call');
  if (
    (type.kind === 'struct' || (calls && yes.type.kind !== 'array')) &&
    isLvalue(yes) &&
    isLvalue(no) &&
    sameType(yes.type, no.type)
  ) {
    const pointer = pointerTo(yes.type.const ? yes.type : no.type);
    return dereference(
      choice(
        context,
        condition,
        sides.map(([effects, object, cleanUp]) => [effects, address(object, pointer), cleanUp]),
      ),
    );
  }
  if (
    isScalar(type) &&
    !yesEffects.length &&
    !noEffects.length &&
    isScalar(decay(yes).type) &&
    isScalar(decay(no).type)
  )
    return conditional(condition, convert(decay(yes), type), convert(decay(no), type));
  const branch = (result?: Expression): void => {
    const [first, second] = sides.map(([effects, value, cleanUp]) => [
      ...effects,
      ...context.collect(() => {
        if (result) context.withCleanups(() => initialize(context, result, keptAlive(value)));
        cleanUp();
      })[0],
    ]);
    context.emitIf(condition, first, second);
  };
  if (type.kind !== 'void') return materialize(context, type, branch);
  branch();
  return NO_VALUE;
}

/** A temporary struct, seen so that it is copied and does not hand its contents over. */
function keptAlive(value: Expression): Expression {
  return value.type.kind === 'struct' ? { kind: 'dereference', pointer: address(value), type: value.type } : value;
}

/** Any of C++'s casts. */
export function cast(context: Context, value: Expression, to: Type): Expression {
  if (to.kind === 'void') return NO_VALUE;
  if (to.kind === 'reference') {
    if (!isObject(value)) context.refuse('Only a variable can be cast to a reference.');
    return { ...dereference(convert(address(value), pointerTo(to.to))), expiring: to.rvalue };
  }
  if (to.kind === 'struct') return materialize(context, to, (object) => construct(context, object, [value]));
  if (value.type.kind === 'struct') return implicitly(context, value, to);
  const operand = decay(value);
  const kinds = [operand.type.kind, to.kind];
  if (!isScalar(operand.type) || !isScalar(to) || (kinds.includes('pointer') && kinds.includes('float')))
    context.refuse(`A value of type ${nameOf(value.type)} cannot be cast to ${nameOf(to)}.`);
  return convert(operand, to);
}

export function wholeConstant(context: Context, value: Expression, what: string): bigint {
  const known = constantOf(value);
  if (typeof known === 'bigint') return known;
  return context.refuse(`${what} must be a whole number that is known when the program is compiled.`);
}
