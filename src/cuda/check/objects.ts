import { LIBRARY_FILE, unsupported } from '../syntax/tokens';
import { address, asBase, binary, constant, convert, dereference, element, math, member, named } from '../tree/build';
import { type Expression, type Statement, type Variable, builtInName } from '../tree/tree';
import {
  INT,
  SIZE,
  type StructType,
  type FunctionType,
  type Type,
  VOID,
  descent,
  isComplete,
  isScalar,
  nameOf,
  pointerTo,
  sameType,
  unqualified,
  withoutReference,
} from '../tree/types';
import { evaluateCall } from './constexpr';
import type { Context } from './context';
import { decay, isExpiring, isObject, promoteVariadic, standardRank } from './conversions';
import { isPattern } from './deduction';
import { dispatcherOf, keepingClass, markClass } from './class-numbers';
import { bestOf, conversionOperator, convertingConstructor, describeOperand, matchesOf, resolve } from './overloads';
import { type Callable, type Operand, overloadsOf } from './scope';

// Calls, and the life of objects. These lean on each other: a call copies its arguments, and a copy may be a call.

export const NO_VALUE: Expression = { kind: 'constant', value: 0n, type: VOID };

/** Whether a type, or anything in it, passes a test. */
function anyPart(type: Type, test: (part: Type) => unknown): boolean {
  if (type.kind === 'array') return anyPart(type.of, test);
  return type.kind === 'struct' && (!!test(type) || type.struct.fields.some((field) => anyPart(field.type, test)));
}

export function needsDestruction(context: Context, type: Type): boolean {
  return anyPart(type, (part) => context.classOf(part)?.destructor);
}

export function needsConstruction(context: Context, type: Type): boolean {
  return anyPart(type, (part) => {
    const info = context.classOf(part);
    return info?.constructors.length || info?.defaults.size || info?.identity;
  });
}

/** With `moves`, the move constructor is preferred. */
function copyConstructor(context: Context, type: Type, moves = false): Callable | undefined {
  const find = (rvalue: boolean): Callable | undefined =>
    context.classOf(type)?.constructors.find((each): each is Callable => {
      const [first, second] = each.kind === 'function' ? each.type.parameters : [];
      return !second && first?.kind === 'reference' && !first.rvalue !== rvalue && sameType(first.to, type);
    });
  return (moves ? find(true) : undefined) ?? find(false);
}

/** Emits a loop in which `each` gets the indices from `first` up to `count`. */
export function repeat(context: Context, count: Expression, each: (index: Expression) => void, first = 0): void {
  const [start, index] = context.collect(() => context.temporary(count.type, constant(first, count.type), 'index'));
  const [body] = context.collect(() => context.withCleanups(() => each(index)));
  const [step] = context.collect(() => context.assign(index, binary('+', index, constant(1, count.type))));
  const labels = { exit: { name: 'break' }, next: { name: 'continue' } };
  context.emit({ kind: 'loop', ...labels, start, test: [], condition: binary('<', index, count), body, step });
}

/** Visits the elements or fields of objects of one type, side by side. */
function eachPart(context: Context, objects: Expression[], visit: (...parts: Expression[]) => void): void {
  const { type } = objects[0];
  if (type.kind === 'array')
    repeat(context, constant(type.length!), (index) => visit(...objects.map((object) => element(object, index))));
  if (type.kind !== 'struct') return;
  for (const field of type.struct.fields) {
    const stored = field.type.kind === 'reference' ? { ...field, type: pointerTo(field.type.to) } : field;
    visit(...objects.map((object) => member(object, stored)));
  }
}

export function destroyFields(context: Context, object: Expression): void {
  const blocks: Statement[][] = [];
  eachPart(context, [object], (part) => blocks.unshift(context.collect(() => destroy(context, part))[0]));
  context.emitAll(blocks.flat());
}

export function destroy(context: Context, object: Expression): void {
  if (!needsDestruction(context, object.type)) return;
  const destructor = context.classOf(object.type)?.destructor;
  if (destructor) call(context, destructor, [], object, true);
  else if (object.type.kind === 'array') eachPart(context, [object], (part) => destroy(context, part));
  else destroyFields(context, object);
}

export function destroyLater(context: Context, variable: Variable): void {
  if (needsDestruction(context, variable.type))
    context.body.cleanups.push({ variable, run: () => destroy(context, named(variable)) });
}

/** A new object that `fill` initialises, and that lasts to the end of the expression. */
export function materialize(context: Context, type: Type, fill: (object: Expression) => void): Expression {
  if (!isComplete(type)) context.refuse(`The type ${nameOf(type)} has no values here.`);
  const variable = context.newTemporary(type);
  context.emit({ kind: 'declare', variable });
  fill(named(variable));
  destroyLater(context, variable);
  return named(variable);
}

/** A temporary hands its contents over, as C++ builds it in place. Anything else is copied. */
function copyInto(context: Context, target: Expression, source: Expression): void {
  const moves = isExpiring(source) && !source.type.const;
  const constructor = copyConstructor(context, target.type, moves);
  if (source.kind === 'variable' && source.variable.temporary) {
    context.body.cleanups = context.body.cleanups.filter(({ variable }) => variable !== source.variable);
    context.assign(target, source);
  } else if (constructor) call(context, constructor, [source], target);
  else if (!anyPart(target.type, (part) => copyConstructor(context, part, moves))) context.assign(target, source);
  else eachPart(context, [target, source], (to, from) => copyInto(context, to, from));
  markClass(context, target);
}

/** The `=` of an object whose type declares none that fits. */
export function assignObject(context: Context, target: Expression, source: Expression): void {
  const operators = (type: Type): ReturnType<typeof overloadsOf> =>
    overloadsOf(context.classOf(type)?.members.names.get('operator='));
  const own = bestOf(context, matchesOf(context, { overloads: operators(target.type), args: [source] }));
  if (own) call(context, own.func, [source], target);
  else
    keepingClass(context, target, () => {
      if (!anyPart(target.type, (part) => operators(part).length)) context.assign(target, source);
      else eachPart(context, [target, source], (to, from) => assignObject(context, to, from));
    });
}

/** The pointer that a reference holds. */
export function bindReference(context: Context, operand: Operand, to: Type): Expression {
  if (operand.kind !== 'list' && isObject(operand) && sameType(operand.type, to))
    return address(operand, pointerTo(to));
  const value = implicitly(context, operand, unqualified(to));
  return address(isScalar(to) ? context.temporary(to, value) : value, pointerTo(to));
}

/** An operand as a value of a type, by the conversions that need no cast. */
export function implicitly(context: Context, given: Operand, to: Type): Expression {
  const operand = given.kind === 'list' ? given : asBase(given, withoutReference(to));
  if (to.kind === 'reference') {
    if (!to.rvalue && !to.to.const && (operand.kind === 'list' || !isObject(operand) || !sameType(operand.type, to.to)))
      context.refuse(`A ${nameOf(to)} must refer to a variable of that type.`);
    return bindReference(context, operand, to.to);
  }
  if (operand.kind === 'list') {
    if (!isScalar(to)) return materialize(context, to, (object) => initialize(context, object, operand));
    if (operand.items.length > 1) context.refuse(`There are too many values here for one ${nameOf(to)}.`);
    return operand.items.length ? implicitly(context, operand.items[0], to) : constant(0, to);
  }
  if (to.kind === 'struct' && sameType(operand.type, to)) return operand;
  if (standardRank(operand, to) !== undefined) return convert(decay(operand), to);
  const constructor = convertingConstructor(context, operand, to);
  if (constructor) return materialize(context, to, (object) => call(context, constructor, [operand], object));
  const way = conversionOperator(context, operand.type, to);
  if (way) return implicitly(context, call(context, way.func, [], operand), to);
  if (operand.type.kind === 'void') context.refuse('This has no value: the function returns void.');
  const advice = operand.type.kind === 'pointer' && to.kind === 'pointer' ? ` C++ needs a cast: (${nameOf(to)}).` : '';
  return context.refuse(`A value of type ${nameOf(operand.type)} cannot be used as ${nameOf(to)}.${advice}`);
}

/** Gives a field its first value: from `args` if there are any, or else as it was declared. */
export function initializeField(context: Context, object: Expression, index: number, args?: Operand[]): void {
  const field = (object.type as StructType).struct.fields[index];
  const declared = context.classOf(object.type)?.defaults.get(field);
  if (field.type.kind === 'reference') {
    const stored = member(object, { ...field, type: pointerTo(field.type.to) });
    if (args?.length) context.assign(stored, implicitly(context, args[0], field.type));
  } else if (args) construct(context, member(object, field), args);
  else if (declared) initialize(context, member(object, field), declared());
  else constructDefault(context, member(object, field));
  const { identity } = context.classOf(object.type) ?? {};
  if (field === identity?.field || (identity && field === (object.type as StructType).struct.base))
    markClass(context, object);
}

/** `T object;` */
export function constructDefault(context: Context, object: Expression): void {
  const { type } = object;
  if (!needsConstruction(context, type)) return;
  const overloads = context.classOf(type)?.constructors ?? [];
  if (overloads.length) call(context, resolve(context, nameOf(type), { overloads, args: [] }), [], object);
  else if (type.kind === 'struct') type.struct.fields.forEach((_, index) => initializeField(context, object, index));
  else eachPart(context, [object], (part) => constructDefault(context, part));
}

/** `T object(args);` */
export function construct(context: Context, object: Expression, args: Operand[]): void {
  const { type } = object;
  const overloads = context.classOf(type)?.constructors ?? [];
  const [first] = args;
  if (args.length === 1 && (!overloads.length || first.kind === 'list' || descent(type, first.type) >= 0))
    initialize(context, object, first);
  else if (overloads.length) call(context, resolve(context, nameOf(type), { overloads, args }), args, object);
  else initialize(context, object, { kind: 'list', items: args });
}

export function isStringFor(type: Type, operand: Operand): operand is Extract<Expression, { kind: 'variable' }> {
  const holdsCharacters = type.kind === 'array' && type.of.kind === 'integer' && type.of.size === 1;
  return holdsCharacters && operand.kind === 'variable' && operand.variable.bytes !== undefined;
}

function isAggregate(context: Context, type: Type): boolean {
  return type.kind === 'array' || (type.kind === 'struct' && !context.classOf(type)?.constructors.length);
}

/** Fills an aggregate from the end of `items`, which is in reverse order. Gives the number of its parts that were filled. */
export function fillAggregate(context: Context, object: Expression, items: Operand[]): number {
  const { type } = object;
  const fields = type.kind === 'struct' ? type.struct.fields.slice(0, type.struct.union ? 1 : undefined) : [];
  const count = type.kind === 'array' ? (type.length ?? Infinity) : fields.length;
  let index = 0;
  for (; index < count && items.length; index++) {
    const part = type.kind === 'array' ? element(object, constant(index)) : member(object, fields[index]);
    const item = items.at(-1)!;
    if (item.designator && item.designator !== fields[index]?.name) {
      if (!fields.slice(index).some(({ name }) => name === item.designator)) break;
      initializeField(context, object, index);
      continue;
    }
    const bracesLeftOut =
      item.kind !== 'list' &&
      isAggregate(context, part.type) &&
      !sameType(item.type, part.type) &&
      !isStringFor(part.type, item);
    if (bracesLeftOut && !fillAggregate(context, part, items)) break;
    if (bracesLeftOut) continue;
    if (fields[index]?.type.kind === 'reference') initializeField(context, object, index, [items.pop()!]);
    else initialize(context, part, items.pop()!);
  }
  const { designator } = items.at(-1) ?? {};
  if (designator) unsupported(context.place, `.${designator} at this place of a list`, 'Name members in their order.');
  if (type.kind === 'struct') for (let rest = index; rest < count; rest++) initializeField(context, object, rest);
  else if (index < count && count < Infinity && needsConstruction(context, type))
    repeat(context, constant(count), (rest) => constructDefault(context, element(object, rest)), index);
  return index;
}

function initializeFromList(context: Context, object: Expression, items: Operand[]): void {
  const { type } = object;
  const { origin, constructors: overloads = [] } = context.classOf(type) ?? {};
  if (origin?.name === 'initializer_list') {
    const array: Type = { kind: 'array', of: origin.args[0] as Type, length: items.length };
    const values = materialize(context, array, (target) => initializeFromList(context, target, items));
    call(context, overloads[0] as Callable, [values, constant(items.length, SIZE)], object);
  } else if (items.length === 1 && isStringFor(type, items[0])) initialize(context, object, items[0]);
  else if (items.length === 1 && items[0].kind !== 'list' && sameType(items[0].type, type)) {
    copyInto(context, object, items[0]);
  } else if (isAggregate(context, type)) {
    context.emit({ kind: 'zero', target: object });
    const rest = items.toReversed();
    fillAggregate(context, object, rest);
    if (rest.length) context.refuse(`There are too many values here for ${nameOf(type)}.`);
  } else {
    const whole: Operand[] = [{ kind: 'list', items }];
    const [takesList] = items.length
      ? matchesOf(context, { overloads, args: whole, standardOnly: true }).filter(({ ranks }) => !ranks[0])
      : [];
    call(
      context,
      takesList?.func ?? resolve(context, nameOf(type), { overloads, args: items }),
      takesList ? whole : items,
      object,
    );
  }
}

/** `T object = operand;` */
export function initialize(context: Context, object: Expression, operand: Operand): void {
  const { type } = object;
  if (isScalar(type)) context.assign(object, implicitly(context, operand, type));
  else if (operand.kind === 'list') initializeFromList(context, object, operand.items);
  else if (isStringFor(type, operand))
    initializeFromList(
      context,
      object,
      operand.variable.bytes!.map((byte) => constant(byte, INT)),
    );
  else if (type.kind === 'struct') copyInto(context, object, implicitly(context, operand, unqualified(type)));
  else context.refuse(`An array is initialised with values in braces, not with ${describeOperand(operand)}.`);
}

function passArgument(context: Context, given: Operand, type: Type | undefined): Expression {
  const operand = (given.kind !== 'list' && type?.kind !== 'reference' && given.earlier) || given;
  if (type?.kind === 'struct') return address(materialize(context, type, (copy) => initialize(context, copy, operand)));
  if (type) return implicitly(context, operand, type);
  if (operand.kind === 'list' || !isScalar(decay(operand).type))
    context.refuse(`A value of type ${describeOperand(operand)} cannot be printed this way.`);
  return promoteVariadic(operand);
}

/** Calls a function or a pointer to one. `leading` is `this`, for a member function. */
export function emitCall(
  context: Context,
  callee: Expression,
  args: Operand[],
  leading: Expression[] = [],
): Expression {
  const { result, parameters } = dereference(callee).type as FunctionType;
  const passed = [...leading, ...args.map((arg, index) => passArgument(context, arg, parameters[index]))];
  if (result.kind === 'struct')
    return materialize(context, result, (object) =>
      context.emit({ kind: 'call', callee, args: [address(object), ...passed] }),
    );
  const name = callee.kind === 'function' ? `${/\w*/.exec(callee.func.name)![0]}_result` : undefined;
  const stored = result.kind === 'reference' ? pointerTo(result.to) : result;
  const variable = result.kind === 'void' ? undefined : context.newTemporary(stored, name);
  context.emit({ kind: 'call', callee, args: passed, result: variable });
  if (!variable) return NO_VALUE;
  return result.kind === 'reference' ? { ...dereference(named(variable)), expiring: result.rvalue } : named(variable);
}

function checkSpace(context: Context, { name, space, constexpr, place }: Callable): void {
  if (space === 'kernel') context.refuse(`'${name}' is a kernel. Launch it with ${name}<<<blocks, threads>>>(…).`);
  if (context.onDevice && space === 'host' && !constexpr)
    context.refuse(
      `'${name}' is a host function, which a kernel cannot call.${place.file === LIBRARY_FILE ? '' : ' Write __device__ before it.'}`,
    );
  if (context.body.func?.space === 'host' && space === 'device')
    context.refuse(`'${name}' runs on the GPU, so host code cannot call it.`);
}

export function withDefaults(func: Callable, args: Operand[]): Operand[] {
  return [...args, ...func.type.parameters.slice(args.length).map((_, index) => func.defaults[args.length + index]!())];
}

/** With `exactly`, a virtual function is called as it is named, as in `Base::f()`. */
export function call(
  context: Context,
  func: Callable,
  given: Operand[],
  object?: Expression,
  exactly = false,
): Expression {
  checkSpace(context, func);
  if (func.deleted) context.refuse(`'${func.name}' is deleted, and cannot be used.`);
  if (func.self && !object) context.refuse(`'${func.name}' must be called on an object.`);
  if (func.type.variadic && func.place.file !== LIBRARY_FILE && (func.space !== 'host' || func.virtual))
    unsupported(func.place, 'such a function that takes ...', 'Only a plain host function can.');
  if (func.constexpr || isPattern(func.type.result)) func.define?.();
  if (isPattern(func.type.result)) context.refuse(`The result type of '${func.name}' is not known yet.`);
  const args = withDefaults(func, given);
  const { parameters, result } = func.type;
  if (builtInName(func) === '__destroy') {
    destroy(context, args[0] as Expression);
    return NO_VALUE;
  }
  if (func.pure) {
    const name = builtInName(func);
    const types = name === 'min' || name === 'max' ? [result, result] : parameters;
    return math(
      name,
      args.map((arg, index) => implicitly(context, arg, types[index])),
      result,
    );
  }
  const known = func.constexpr ? evaluateCall(func, args) : undefined;
  if (known) return known;
  const dispatches = func.virtual && !exactly;
  if (!dispatches) context.use(func);
  const self = func.self ? [address(object!, pointerTo(func.self))] : [];
  return emitCall(
    context,
    { kind: 'function', func: dispatches ? dispatcherOf(context, func) : func, type: pointerTo(func.type) },
    args,
    self,
  );
}

/** Calls one of the library's functions that the language itself needs. */
export function callLibrary(context: Context, name: string, args: Operand[]): Expression {
  return call(context, resolve(context, name, { overloads: overloadsOf(context.library.find(name)), args }), args);
}
