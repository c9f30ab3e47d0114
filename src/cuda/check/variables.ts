import { type Token, fail, unsupported } from '../syntax/tokens';
import { address, constant, constantOf, convert, dereference, named, unary } from '../tree/build';
import type { Expression, Variable } from '../tree/tree';
import { BOOL, type Type, isComplete, isNumber, isScalar, nameOf, pointerTo, qualified } from '../tree/types';
import type { Context } from './context';
import { isLvalue } from './conversions';
import type { Declarator } from './declarators';
import { deduceAuto } from './deduction';
import {
  callLibrary,
  construct,
  constructDefault,
  destroyLater,
  fillAggregate,
  implicitly,
  initialize,
  isStringFor,
  repeat,
} from './objects';
import { sizeValue, subscript } from './operators';
import { readExpanded } from './packs';
import type { Operand, Scope } from './scope';

/** What follows a variable's name: `= value`, `{values}`, `(arguments)` or nothing. */
export interface Initializer {
  value?: Operand;
  args?: Operand[];
}

export function readArguments(context: Context): Operand[] {
  context.expect('(');
  // Like GCC, which is nvcc's host compiler, this evaluates arguments from the last to the first.
  const read = context.with({ angle: undefined }, () =>
    context
      .list(')', () => readExpanded(context, () => context.collect(() => context.grammar.operand(context))))
      .flat(),
  );
  const order = context.onDevice ? read : read.toReversed();
  const lastWithEffects = order.findLastIndex(([effects]) => effects.length);
  const args = order.map(([effects, operand], index): Operand => {
    context.emitAll(effects);
    const mayChange =
      operand.kind === 'variable' && isNumber(operand.type) && isLvalue(operand) && index < lastWithEffects;
    return mayChange && !context.onDevice ? { ...operand, earlier: context.snapshot(operand) } : operand;
  });
  return context.onDevice ? args : args.reverse();
}

export function readInitializer(context: Context): Initializer {
  if (context.sees('(')) return { args: readArguments(context) };
  return context.accept('=') || context.sees('{') ? { value: context.grammar.operand(context) } : {};
}

export function applyInitializer(context: Context, object: Expression, { value, args }: Initializer): void {
  if (args) construct(context, object, args);
  else if (value) initialize(context, object, value);
  else constructDefault(context, object);
}

export function bindName(
  context: Context,
  name: Token,
  value: Expression,
  local: boolean,
  scope: Scope = context.scope.home,
): void {
  if (scope.names.get(name.text)?.kind === 'value' && scope.kind === 'block')
    fail(name.place, `'${name.text}' is already declared in this block.`, name.text.length);
  scope.names.set(name.text, { kind: 'value', value, owner: local ? context.body.func : undefined });
}

function storageOf(context: Context, flags: Set<string>): Variable['storage'] {
  if (flags.has('__shared__')) {
    if (context.body.func?.space === 'host')
      context.refuse('Only a kernel or a __device__ function can have __shared__ memory.');
    return flags.has('extern') ? 'dynamic-shared' : 'shared';
  }
  if (flags.has('__managed__')) return 'managed';
  if (flags.has('__constant__')) return 'constant';
  if (flags.has('__device__')) return 'device';
  if (flags.has('extern') && context.inLibrary) return 'built-in';
  if (context.scope.home.kind !== 'block') return 'host';
  if (!flags.has('static')) return 'local';
  if (context.onDevice && !flags.has('const') && !flags.has('constexpr'))
    unsupported(context.place, 'a static variable in a kernel');
  return context.onDevice ? 'local' : 'host';
}

function fillRunTimeArray(context: Context, array: Expression, value: Operand | undefined): void {
  const { of } = array.type as Type & { kind: 'array' };
  const hasOpenRows = context.runTimeLengths.has(of);
  if (!value) {
    const fill = hasOpenRows ? fillRunTimeArray : constructDefault;
    if (hasOpenRows || of.kind === 'struct')
      repeat(context, context.runTimeLengths.get(array.type)!, (index) =>
        fill(context, subscript(context, array, index), undefined),
      );
  } else if (value.kind !== 'list')
    context.refuse('An array is initialised with values in braces, and so is each row.');
  else if (!hasOpenRows) fillAggregate(context, array, value.items.toReversed());
  else value.items.forEach((row, at) => fillRunTimeArray(context, subscript(context, array, constant(at)), row));
}

function declareRunTimeArray(context: Context, name: Token, type: Type): void {
  if (context.onDevice)
    fail(
      name.place,
      `The length of '${name.text}' must be known when the program is compiled. Use a constant.`,
      name.text.length,
    );
  const memory = callLibrary(context, '__allocate_array', [sizeValue(context, type)]);
  const variable = context.newTemporary(pointerTo(type), name.text);
  context.emit({ kind: 'declare', variable, value: convert(memory, variable.type) });
  const array = dereference(named(variable));
  fillRunTimeArray(context, array, context.sees('(') ? undefined : readInitializer(context).value);
  context.body.cleanups.push({ variable, run: () => callLibrary(context, '__release_array', [named(variable)]) });
  bindName(context, name, array, true);
}

/** Fills an array whose length its initialiser gives. */
function initializeUnsized(context: Context, variable: Variable, of: Type, value: Operand): void {
  const literal = value.kind === 'list' && value.items.length === 1 ? value.items[0] : value;
  const items = isStringFor(variable.type, literal)
    ? literal.variable.bytes!.map((byte) => constant(byte))
    : value.kind === 'list'
      ? value.items
      : context.refuse('An array is initialised with values in braces.');
  const [fill, length] = context.collect(() => fillAggregate(context, named(variable), items.toReversed()));
  variable.type = { kind: 'array', of, length };
  context.emit({ kind: 'zero', target: named(variable) });
  context.emitAll(fill);
}

function initializeScalar(context: Context, variable: Variable, value: Expression): void {
  if (
    variable.type.const &&
    !variable.type.volatile &&
    isNumber(variable.type) &&
    ['local', 'host'].includes(variable.storage)
  )
    variable.constant = constantOf(value);
  const last = context.body.statements.at(-1);
  if (variable.storage !== 'local') context.assign(named(variable), value);
  else if (
    last?.kind === 'call' &&
    value.kind === 'variable' &&
    value.variable.temporary &&
    last.result === value.variable
  )
    last.result = variable;
  else context.emit({ kind: 'declare', variable, value });
}

/** Gives a variable its type and its first value, and gives what its name stands for. */
function define(context: Context, variable: Variable, { value, args }: Initializer): Expression {
  const single = value ?? (args?.length === 1 ? args[0] : undefined);
  const type = (variable.type = deduceAuto(context, variable.type, single));
  if (type.kind === 'reference') {
    if (!single) context.refuse(`The reference '${variable.name}' needs something to refer to.`);
    variable.type = pointerTo(type.to);
    initializeScalar(context, variable, implicitly(context, single, type));
    return dereference(named(variable));
  }
  if (isScalar(type) && single) initializeScalar(context, variable, implicitly(context, single, type));
  else {
    if (variable.storage === 'local') context.emit({ kind: 'declare', variable });
    if (type.kind === 'array' && type.length === undefined && value)
      initializeUnsized(context, variable, type.of, value);
    else if (!isComplete(type))
      fail(variable.place, `'${variable.name}' cannot be of the type ${nameOf(type)}, whose size is not known.`);
    else applyInitializer(context, named(variable), { value, args });
  }
  return named(variable);
}

/** Runs the initialiser of a function's `static` variable the first time that it is reached. */
function once(context: Context, action: () => void): void {
  const done: Variable = { ...context.newTemporary(BOOL), storage: 'host', temporary: false };
  context.globals.push(done);
  const [first] = context.collect(() => {
    action();
    context.assign(named(done), constant(1, BOOL));
  });
  context.emitIf(unary('!', named(done)), first);
}

export function declareVariable(
  context: Context,
  declarator: Declarator & { name: Token },
  flags: Set<string>,
  read: (context: Context) => Initializer = readInitializer,
): Expression | undefined {
  const { home } = context.scope;
  const isPrivate = flags.has('static') || flags.has('constexpr') || (declarator.type.const && !flags.has('extern'));
  const { name, within = isPrivate ? home : home.linked } = declarator;
  const type = qualified(declarator.type, { const: flags.has('constexpr') });
  const storage = storageOf(context, flags);
  if (context.runTimeLengths.has(type)) return void declareRunTimeArray(context, name, type);
  // A global may be declared first and defined later.
  const known = within.kind === 'block' ? undefined : within.names.get(name.text);
  const earlier = known?.kind === 'value' && known.value.kind === 'variable' ? known.value.variable : undefined;
  const variable: Variable = earlier
    ? Object.assign(earlier, { type })
    : { name: name.text, type, place: name.place, storage };
  if (storage.endsWith('shared') || storage === 'built-in') {
    if (context.sees('=')) context.fail('__shared__ memory cannot have an initialiser. Let the threads write it.');
    if (storage === 'shared' && !isComplete(type))
      context.refuse(`'${name.text}' needs a length, or else must be extern.`);
    return void bindName(context, name, named(variable), false);
  }
  const isDefinition = !flags.has('extern') || context.sees('=');
  if (earlier && isDefinition && variable.defined && !declarator.within)
    fail(name.place, `'${name.text}' is defined twice.`, name.text.length);
  variable.defined ||= isDefinition;
  if (storage !== 'local' && !earlier) context.globals.push(variable);
  bindName(context, name, named(variable), storage === 'local', within);
  if (!isDefinition) return undefined;
  let value = named(variable);
  const run = (): void => {
    // A reference keeps the temporary that it refers to alive.
    if (type.kind === 'reference') value = define(context, variable, read(context));
    else value = context.withCleanups(() => define(context, variable, read(context)));
  };
  if (storage === 'local') run();
  else if (within.kind === 'block' && !(type.const && isNumber(type) && flags.has('constexpr'))) once(context, run);
  else context.with({ body: context.startUp }, run);
  if (storage === 'local') destroyLater(context, variable);
  else if (storage === 'host' && within.kind !== 'block' && !context.inLibrary)
    context.with({ body: context.startUp }, () => destroyLater(context, variable));
  within.names.set(name.text, { kind: 'value', value, owner: storage === 'local' ? context.body.func : undefined });
  return value;
}

/** A parameter as the tree has it, and what its name stands for. */
export function lowerParameter(name: string, declared: Type, place: Variable['place']): [Variable, Expression] {
  const indirect = declared.kind === 'reference' || declared.kind === 'struct';
  const type = indirect ? pointerTo(declared.kind === 'reference' ? declared.to : declared) : declared;
  const variable: Variable = { name, type, place, storage: 'local' };
  return [variable, indirect ? dereference(named(variable)) : named(variable)];
}

/** An object under a second name, so that its place is worked out once. */
export function alias(context: Context, object: Expression): Expression {
  if (object.kind === 'variable' && isLvalue(object)) return object;
  return dereference(context.temporary(pointerTo(object.type), address(object), 'range'));
}
