import { KernelError } from '../../wgsl/source';
import { LIBRARY_FILE, OutsideSubset, type Token, fail, unsupported } from '../syntax/tokens';
import { address, constant } from '../tree/build';
import type { Func } from '../tree/tree';
import { type FunctionType, type StructType, type Type, nameOf, qualified, sameType } from '../tree/types';
import { markClass } from './class-numbers';
import { Body, type Context } from './context';
import type { Declarator } from './declarators';
import { isPattern } from './deduction';
import { readOperand } from './expressions';
import { settleVirtual, signatureOf } from './inheritance';
import { readName } from './names';
import { callLibrary, destroyFields, initializeField, construct } from './objects';
import { type Callable, type Entity, type Operand, type Overload, Scope, overloadsOf } from './scope';
import { readBlock, settleResult } from './statements';
import { markUnsetVariables } from './unset-variables';
import { bindName, lowerParameter, readArguments } from './variables';

export type NamedDeclarator = Declarator & { name: Token };

function spaceOf(context: Context, flags: Set<string>): Func['space'] {
  if (flags.has('__global__')) return 'kernel';
  if (flags.has('__device__')) return flags.has('__host__') ? 'both' : 'device';
  return context.inLibrary && !flags.has('__host__') ? 'both' : 'host';
}

/** The scope that a function is a member of. */
export function homeOf(context: Context, { within }: Pick<Declarator, 'within'>, flags: Set<string>): Scope {
  const home = within ?? context.scope.home;
  if (flags.has('friend') && home.parent) return home.parent.home;
  return flags.has('static') || flags.has('inline') ? home : home.linked;
}

export function isConstructor(name: string, home: Scope): boolean {
  const entity = home.names.get(name);
  return entity?.kind === 'type' && entity.type.kind === 'struct' && entity.type.struct === home.owner?.struct;
}

export function makeFunction(context: Context, declarator: NamedDeclarator, flags: Set<string>): Callable {
  const { name, parameters = [], constMember } = declarator;
  const { owner } = homeOf(context, declarator, flags);
  const type = { ...(declarator.type as FunctionType) };
  const space = spaceOf(context, flags);
  if (space === 'kernel' && type.result.kind !== 'void')
    fail(name.place, 'A kernel must return void. Let it write its result through a pointer.', name.text.length);
  if (space === 'kernel' && owner) fail(name.place, 'A kernel cannot be a member of a class.', name.text.length);
  return {
    kind: 'function',
    name: name.text,
    place: name.place,
    type,
    space,
    parameters: [],
    self: owner && !flags.has('static') ? qualified(owner, { const: constMember }) : undefined,
    defaults: parameters.map((parameter) => parameter.default),
    explicit: flags.has('explicit'),
    constexpr: flags.has('constexpr'),
    pure: flags.has('__pure__'),
  };
}

/** Where an overload of this name goes. */
export function register(context: Context, name: string, home: Scope, overload: Overload): void {
  const info = home.owner && context.classOf(home.owner)!;
  if (info && isConstructor(name, home)) info.constructors.push(overload);
  else if (info && name === '~' && overload.kind === 'function') info.destructor = overload;
  else if (info && name === 'operator' && overload.kind === 'function') info.conversions.push(overload);
  else home.addOverload(name, overload);
}

function findEarlier(context: Context, func: Callable, home: Scope): Callable | undefined {
  const info = home.owner && context.classOf(home.owner)!;
  if (func.name === '~') return info?.destructor;
  const others = info && isConstructor(func.name, home) ? info.constructors : overloadsOf(home.names.get(func.name));
  return others.find(
    (other): other is Callable => other.kind === 'function' && signatureOf(other) === signatureOf(func),
  );
}

/** The name of the field that an initialiser is for. The base class is one, however it is written. */
function readInitializedName(context: Context, { struct }: StructType): string {
  if (struct.fields.some(({ name }) => context.sees(name))) return context.next().text;
  const { entity, text } = readName(context);
  return struct.base && entity?.kind === 'type' && sameType(entity.type, struct.base.type) ? struct.base.name : text;
}

/** The fields' initialisers after a constructor's colon. They run in the order of the fields. */
function initializeFields(context: Context, type: StructType): void {
  const given = new Map<string, () => Operand[]>();
  if (context.accept(':')) {
    do {
      given.set(
        readInitializedName(context, type),
        context.later(() => (context.sees('{') ? [readOperand(context)] : readArguments(context))),
      );
      context.skip();
    } while (context.accept(','));
  }
  const self = context.body.self!();
  const other = [...given.keys()].find((name) => !type.struct.fields.some((field) => field.name === name));
  if (other !== undefined) {
    if (!isConstructor(other, context.classOf(type)!.members))
      context.refuse(`${nameOf(type)} has no member '${other}'.`);
    return context.withCleanups(() => construct(context, self, given.get(other)!()));
  }
  type.struct.fields.forEach(({ name }, index) =>
    context.withCleanups(() => initializeField(context, self, index, given.get(name)?.())),
  );
}

/** Keeps what a function has been given for its `...`, under the name that `va_start` knows. */
function takeArguments(context: Context): void {
  const { type } = context.library.find('va_list') as Extract<Entity, { kind: 'type' }>;
  const list = context.temporary(type, undefined, 'arguments');
  callLibrary(context, '__take_arguments', [address(list)]);
  context.scope.names.set('__arguments', {
    kind: 'value',
    value: { kind: 'dereference', pointer: address(list), type },
    owner: context.body.func,
  });
}

/** Checks the body that starts here. `prepare` may change how it sees its surroundings. */
export function readFunctionBody(
  context: Context,
  func: Callable,
  { parameters = [], pack }: Pick<Declarator, 'parameters' | 'pack'>,
  prepare?: (body: Body) => void,
): void {
  const body = new Body(func);
  context.with({ body, scope: new Scope('block', context.scope), angle: undefined, statementPlace: func.place }, () => {
    if (func.self) {
      const [variable, self] = lowerParameter('self', { kind: 'reference', to: func.self }, func.place);
      func.parameters.push(variable);
      body.self = () => self;
    }
    const packed: Entity[] = [];
    if (pack) context.scope.names.set(pack, { kind: 'pack', of: 'values', members: packed });
    parameters.forEach(({ name, type, member }, index) => {
      const [variable, value] = lowerParameter(name?.text ?? `unnamed${index}`, type, name?.place ?? func.place);
      func.parameters.push(variable);
      if (name) bindName(context, name, value, true);
      if (member !== undefined) packed.push({ kind: 'value', value, owner: func });
    });
    prepare?.(body);
    if (func.type.variadic) takeArguments(context);
    if (func.type.result.kind === 'struct') settleResult(context);
    const members = func.self && context.classOf(func.self)!.members;
    if (members && isConstructor(func.name.split('<')[0], members)) initializeFields(context, members.owner!);
    context.withCleanups(() => {
      if (func.name === '~') {
        markClass(context, body.self!());
        body.cleanups.push({ variable: func.parameters[0], run: () => destroyFields(context, body.self!()) });
      }
      if (context.accept('=')) context.expect('default');
      else readBlock(context);
    });
    if (isPattern(func.type.result)) settleResult(context);
    if (func.name === 'main' && func.type.result.kind === 'integer')
      context.emit({ kind: 'return', value: constant(0, func.type.result) });
    if (body.gotos.length)
      unsupported(
        body.gotos[0].token.place,
        'this goto',
        'Its label must come later, in the same block or one around it.',
      );
  });
  func.body = body.statements;
  if (func.place.file !== LIBRARY_FILE) markUnsetVariables(func.body);
}

/** Passes a body, with the initialisers before it if it is a constructor's. */
export function skipBody(context: Context): void {
  if (context.accept(':')) {
    do {
      context.skipUntil('(', '{');
      context.skip();
    } while (context.accept(','));
  }
  if (context.sees('=')) context.skipUntil(';');
  context.skip();
}

/** A body with something that Lockstep lacks is refused only if a back end gets to it. */
function readOrSetAside(context: Context, func: Callable, read: () => void): void {
  const start = context.at;
  try {
    read();
  } catch (error) {
    if (!(error instanceof OutsideSubset) || func.place.file === LIBRARY_FILE || isPattern(func.type.result))
      throw error;
    Object.assign(func, { body: [], refusal: error });
    context.at = start;
    skipBody(context);
  }
}

/** Makes the body that starts here the function's, to be checked when it is first needed. */
export function attachBody(context: Context, func: Callable, declarator: Declarator): void {
  const { within } = declarator;
  const scope = within?.kind === 'class' ? within : context.scope;
  const read = context.with({ scope }, () =>
    context.later(() => readOrSetAside(context, func, () => readFunctionBody(context, func, declarator))),
  );
  func.define = () => {
    func.define = undefined;
    blamingUse(context.used.get(func) ?? context.userPlace, func.name, read);
  };
}

/** A fault within the library's code is reported where the user's code led there. */
export function blamingUse<T>(use: Func['place'], name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof KernelError) || error.diagnostics[0].file !== LIBRARY_FILE || use.file === LIBRARY_FILE)
      throw error;
    return fail(use, `The library's '${name}' cannot be used like this. ${error.diagnostics[0].message}`);
  }
}

function isImplicit({ type, name, self }: Callable): boolean {
  const [first] = type.parameters;
  const own = (other: Type): boolean => other.kind === 'struct' && other.struct === (self as StructType).struct;
  return name === '~' || (first?.kind === 'reference' && own(first.to));
}

/** Gives whether a body followed, which ends the declaration. */
export function declareFunction(context: Context, declarator: NamedDeclarator, flags: Set<string>): boolean {
  const declared = makeFunction(context, declarator, flags);
  const home = homeOf(context, declarator, flags);
  const earlier =
    (context.scope.kind === 'unit' ? findEarlier(context, declared, context.scope) : undefined) ??
    findEarlier(context, declared, home.kind === 'block' ? context.global : home);
  const func = earlier ?? declared;
  if (!earlier && func.self && !isConstructor(func.name, home))
    settleVirtual(context, func, home.owner!, flags.has('virtual'));
  if (context.sees('=') && context.sees('default', 1) && func.self && isImplicit(func) && !func.virtual && !earlier) {
    skipBody(context);
    return true;
  }
  if (context.sees('default', 1) && earlier && func.name !== '~' && func.self && isImplicit(func))
    unsupported(context.place, 'a copy that is defaulted outside its class', 'Move the = default into the class.');
  if (!earlier && declarator.within) fail(func.place, `No '${func.name}' with these parameters was declared there.`);
  if (!earlier) register(context, func.name, home.kind === 'block' ? context.global : home, func);
  if (!earlier && func.space === 'kernel') context.kernels.push(func);
  if (declared.space !== 'host') func.space = declared.space;
  if (func.virtual && context.sees('=') && context.sees('0', 1)) {
    func.abstract = true;
    context.at += 2;
  }
  if (!context.sees('{') && !context.sees(':') && !context.sees('=')) return false;
  if (home.kind === 'block') fail(declared.place, "A function cannot stand inside another. Is a '}' missing above?");
  if (func.body || func.define) fail(declared.place, `'${func.name}' is defined twice.`, func.name.length);
  func.place = declared.place;
  func.deleted = context.sees('delete', 1) && context.sees('=');
  const isUsers = !context.inLibrary;
  // A function of the user's is checked at once, so that faults are found in the order of the text.
  if (isUsers && ['namespace', 'unit'].includes(context.scope.kind) && !declarator.within && context.sees('{')) {
    readOrSetAside(context, func, () => readFunctionBody(context, func, declarator));
    return true;
  }
  if (!func.deleted) attachBody(context, func, declarator);
  if (isUsers && !func.deleted && !(home.owner && context.classOf(home.owner)!.origin)) context.use(func);
  skipBody(context);
  return true;
}
