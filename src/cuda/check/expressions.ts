import { KernelError } from '../../wgsl/source';
import { bytesOf } from '../syntax/literals';
import { OutsideSubset, PRECEDENCE, operatorAt, unsupported } from '../syntax/tokens';
import { address, constant } from '../tree/build';
import type { Expression } from '../tree/tree';
import {
  BOOL,
  SIZE,
  type Type,
  VOID,
  alignmentOf,
  identityOf,
  isNumber,
  nameOf,
  pointerTo,
  unqualified,
  withoutReference,
} from '../tree/types';
import { emitDelete, readNew } from './allocation';
import type { Context } from './context';
import { isObject } from './conversions';
import { readTypeName } from './declarators';
import { readFold } from './folds';
import { launch, seesLaunch } from './launch';
import { operatorName, readName, refuseName } from './names';
import { NO_VALUE, call, callLibrary, emitCall } from './objects';
import {
  type Deferred,
  asCondition,
  assignment,
  associatedOverloads,
  binaryOperation,
  cast,
  choice,
  indirection,
  logical,
  overloadedOperator,
  sizeValue,
  subscript,
  unaryOperation,
} from './operators';
import { resolve } from './overloads';
import { readExpanded, readPackLength } from './packs';
import {
  type Callee,
  asValue,
  characterLiteral,
  construction,
  numberLiteral,
  selfOf,
  stringLiteral,
  valueOfName,
} from './primaries';
import type { Operand } from './scope';
import { isKeyword, readSimpleType, startsType } from './specifiers';
import { suggestion } from './unknown-names';
import { readArguments } from './variables';

const CASTS = new Set(['static_cast', 'reinterpret_cast', 'const_cast']);
const FUNCTION_NAMES = new Set(['__func__', '__FUNCTION__', '__PRETTY_FUNCTION__']);
const PREFIXES = new Set(['+', '-', '!', '~', '*', '&', '++', '--']);
/** What GCC calls the types that programs most often print. */
const TYPE_CODES = new Map(Object.entries({ int: 'i', 'unsigned int': 'j', long: 'l', float: 'f', double: 'd' }));
const ASSIGNMENT = /^(?:[-+*/%&|^]|<<|>>)?=$/;

function readUntil(context: Context, closer: string): Expression {
  const value = context.with({ angle: undefined }, () => readExpression(context));
  context.expect(closer);
  return value;
}

function readPrimary(context: Context): Expression | Callee {
  const { kind, text } = context.peek();
  if (kind === 'number') return numberLiteral(context.next());
  if (kind === 'character') return characterLiteral(context.next());
  if (kind === 'string') {
    const parts: number[][] = [];
    while (context.peek().kind === 'string') parts.push(bytesOf(context.next()));
    return stringLiteral(context, parts.flat());
  }
  if (context.accept('(')) return readFold(context, readUnary) ?? readUntil(context, ')');
  if (text === '[') return context.grammar.lambda(context);
  if (text === '"') context.fail('This text needs a closing " on the same line.');
  if (context.accept('true') || context.accept('false')) return constant(Number(text === 'true'), BOOL);
  if (context.accept('nullptr')) return constant(0, pointerTo(VOID));
  if (context.accept('this')) return address(selfOf(context));
  if (FUNCTION_NAMES.has(text) && context.accept(text))
    return stringLiteral(context, [...new TextEncoder().encode(context.body.func?.name.split('<')[0])]);
  if (CASTS.has(text) && context.accept(text)) {
    context.expect('<');
    const type = readTypeName(context);
    context.expect('>');
    context.expect('(');
    return cast(context, readUntil(context, ')'), type);
  }
  const type = readSimpleType(context);
  if (type) return construction(context, type);
  if ((kind !== 'name' && text !== '::') || isKeyword(text)) context.expected('a value');
  return valueOfName(context, readName(context));
}

function readCall(context: Context, callee: Expression | Callee): Expression {
  const start = context.at;
  const args = readArguments(context);
  if (callee.kind === 'callee') {
    const { name, object } = callee;
    const nearby = name.within || object ? [] : associatedOverloads(context, name.text, args);
    const overloads = [...new Set([...callee.overloads, ...nearby])];
    if (!overloads.length) refuseName(context, name);
    // A fault is reported at the function's name.
    return context.with({ at: start }, () =>
      call(context, resolve(context, name.text, { ...callee, overloads, args }), args, object, name.qualified),
    );
  }
  const overloaded = overloadedOperator(context, '()', [callee, ...args]);
  if (overloaded) return overloaded;
  const { type } = callee;
  if (type.kind !== 'pointer' || type.to.kind !== 'function' || type.to.parameters.length !== args.length)
    context.refuse(`A value of type ${nameOf(type)} cannot be called like this.`);
  return emitCall(context, callee, args);
}

function readMember(context: Context, object: Expression): Expression | Callee {
  const members = context.classOf(object.type)?.members;
  if (!members)
    context.refuse(
      object.type.kind === 'pointer'
        ? "This is a pointer. Use '->' for its members."
        : `A value of type ${nameOf(object.type)} has no members.`,
    );
  if (context.sees('operator')) {
    const [token, text] = [context.next(), operatorName(context)];
    return valueOfName(context, { token, text, within: members, entity: members.findHere(text) }, object);
  }
  const name = readName(context, members);
  const { entity, token, text } = name;
  if (!entity) {
    const near = suggestion(text, [...members.names.keys()]);
    const mayExist = context.classOf(object.type)!.inLibrary && !near;
    const message = `${nameOf(object.type)} has no member '${text}'${mayExist ? ', or Lockstep lacks it' : ''}.${near}`;
    throw new (mayExist ? OutsideSubset : KernelError)([
      { ...token.place, severity: 'error', message, length: text.length },
    ]);
  }
  return valueOfName(context, name, object);
}

function postfixStep(context: Context, operator: string, target: Expression, start: number): Expression {
  const overloaded = overloadedOperator(context, operator, [target, constant(0)]);
  if (overloaded) return overloaded;
  const unused = context.discardedFrom === start && (context.sees(';') || context.sees(',') || context.sees(')'));
  const before = unused ? NO_VALUE : context.snapshot(target, 'before');
  unaryOperation(context, operator, target);
  return before;
}

function readPostfix(context: Context): Expression {
  const start = context.at;
  for (let current = readPrimary(context); ;) {
    if (context.sees('(')) current = readCall(context, current);
    else if (seesLaunch(context)) current = launch(context, current);
    else {
      const value = asValue(context, current);
      if (context.accept('[')) current = subscript(context, value, readUntil(context, ']'));
      else if (context.accept('.')) current = readMember(context, value);
      else if (context.accept('->'))
        current = readMember(context, indirection(context, overloadedOperator(context, '->', [value]) ?? value));
      else if (context.sees('++') || context.sees('--'))
        current = postfixStep(context, context.next().text, value, start);
      else return value;
    }
  }
}

function readBracketedType(context: Context): Type | undefined {
  if (!context.sees('(') || !context.with({ at: context.at + 1 }, () => startsType(context))) return undefined;
  context.next();
  const type = readTypeName(context);
  context.expect(')');
  return type;
}

function readTypeOfOperand(context: Context): Type {
  return readBracketedType(context) ?? context.unevaluated(() => readUnary(context)).type;
}

function readUnary(context: Context): Expression {
  const { text } = context.peek();
  if (PREFIXES.has(text) && context.accept(text)) return unaryOperation(context, text, readUnary(context));
  if (context.accept('sizeof') || context.accept('alignof')) {
    if (context.accept('...')) return readPackLength(context);
    const type = withoutReference(readTypeOfOperand(context));
    const size = sizeValue(context, type);
    return text === 'sizeof' ? size : constant(alignmentOf(type), SIZE);
  }
  // All that is left of a type's information is a number, which can be compared.
  if (context.accept('typeid')) {
    const operand = withoutReference(readTypeOfOperand(context));
    if (context.classOf(operand)?.identity) unsupported(context.place, 'typeid on a class with virtual functions');
    const name = identityOf(unqualified(operand));
    if (!context.typeIds.has(name)) context.typeIds.set(name, context.typeIds.size);
    if (!context.accept('.')) return constant(context.typeIds.get(name)!);
    for (const text of ['name', '(', ')']) context.expect(text);
    const code = TYPE_CODES.get(name) ?? unsupported(context.place, `the name that typeid gives ${nameOf(operand)}`);
    return stringLiteral(context, [code.charCodeAt(0)]);
  }
  if (context.accept('new')) return readNew(context);
  if (context.accept('delete')) {
    const isArray = context.accept('[');
    if (isArray) context.expect(']');
    return emitDelete(context, readUnary(context), isArray);
  }
  const type = readBracketedType(context);
  if (!type) return readPostfix(context);
  return context.sees('{') ? construction(context, type) : cast(context, readUnary(context), type);
}

function closesAngle(context: Context): boolean {
  return (
    context.sees('>') &&
    (context.angle === 'template' || (context.angle === 'launch' && context.sees('>', 1) && context.sees('>', 2)))
  );
}

function readBinary(context: Context, above: number): Expression {
  for (let left = readUnary(context); ;) {
    const { text, length } = operatorAt(context.tokens, context.at);
    const level = PRECEDENCE.get(text) ?? 0;
    if (level <= above || closesAngle(context)) return left;
    context.at += length;
    if (text === '&&' || text === '||') {
      const first = asCondition(context, left);
      const second = context.collect(() =>
        context.withCleanups(() => asCondition(context, readBinary(context, level))),
      );
      left = logical(context, text, first, second);
    } else {
      const [effects, right] = context.collect(() => readBinary(context, level));
      // C++ leaves the order open, and this is GCC's.
      if (effects.length && !context.onDevice && isNumber(left.type) && !isObject(left)) left = context.snapshot(left);
      context.emitAll(effects);
      left = binaryOperation(context, text, left, right);
    }
  }
}

function readSide(context: Context, read: (context: Context) => Expression): [...Deferred, () => void] {
  const kept = context.body.cleanups.length;
  const deferred = context.collect(() => read(context));
  const cleanups = context.body.cleanups.splice(kept).reverse();
  return [...deferred, () => cleanups.forEach(({ run }) => run())];
}

export function readAssignment(context: Context): Expression {
  if (context.accept('throw')) {
    if (!context.sees(';')) context.unevaluated(() => readAssignment(context));
    return callLibrary(context, '__throw', []);
  }
  const left = readBinary(context, 0);
  if (context.accept('?')) {
    const condition = asCondition(context, left);
    const yes = readSide(context, () => readUntil(context, ':'));
    return choice(context, condition, [yes, readSide(context, readAssignment)]);
  }
  const { text, length } = operatorAt(context.tokens, context.at);
  if (!ASSIGNMENT.test(text) || closesAngle(context)) return left;
  context.at += length;
  return assignment(context, text, left, readOperand(context));
}

function readListItem(context: Context): Operand {
  if (!context.accept('.')) return readOperand(context);
  const { text: designator } = context.expectName();
  if (!context.sees('{')) context.expect('=');
  return { ...readOperand(context), designator };
}

export function readOperand(context: Context): Operand {
  if (!context.accept('{')) return readAssignment(context);
  const read = context.with({ angle: undefined }, () =>
    context.list('}', () => readExpanded(context, () => context.collect(() => readListItem(context)))).flat(),
  );
  const lastWithEffects = read.findLastIndex(([effects]) => effects.length);
  const items = read.map(([effects, item], index) => {
    context.emitAll(effects);
    // Items are evaluated in order, so a later one must not change an earlier one.
    const mayChange = index < lastWithEffects && item.kind !== 'list' && isNumber(item.type);
    return mayChange ? { ...context.snapshot(item), designator: item.designator } : item;
  });
  return { kind: 'list', items };
}

export function readExpression(context: Context): Expression {
  let value = readAssignment(context);
  while (context.accept(',')) value = readAssignment(context);
  return value;
}

/** An expression that is there only for its side effects. */
export function readDiscarded(context: Context): void {
  context.withCleanups(() => {
    do {
      const value = context.with({ discardedFrom: context.at }, () => readAssignment(context));
      const last = context.body.statements.at(-1);
      if (
        last?.kind === 'call' &&
        value.kind === 'variable' &&
        value.variable === last.result &&
        value.variable.temporary
      )
        last.result = undefined;
    } while (context.accept(','));
  });
}
