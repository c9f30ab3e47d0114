import type { Place } from '../../wgsl/source';
import { fail, unsupported } from '../syntax/tokens';
import { constant } from '../tree/build';
import type { Expression } from '../tree/tree';
import {
  type FunctionType,
  type StructType,
  type Type,
  VOID,
  emptyStruct,
  nameOf,
  pointerTo,
  withoutReference,
} from '../tree/types';
import type { Context } from './context';
import { readBaseType, readDeclarator, readTypeName } from './declarators';
import { type Deduced, deduce, isPattern, placeholderValue } from './deduction';
import { type NamedDeclarator, attachBody, blamingUse, homeOf, makeFunction, register, skipBody } from './functions';
import { operatorName, templateArgument, templateArguments } from './names';
import { implicitly } from './objects';
import { matchesOf } from './overloads';
import { readMembers } from './records';
import {
  type Callable,
  type FunctionTemplate,
  Scope,
  type TemplateArgument,
  type TypeTemplate,
  overloadsOf,
} from './scope';
import { readAttributes, readSpecifiers } from './specifiers';

// A template is kept as a position in the tokens. Each instance reads it again, with the parameters bound.

const MAX_INSTANCES = 500;
const BRACKETED_WORDS = new Set(['__launch_bounds__', '__attribute__', '__align__', 'alignas', 'decltype']);

interface Parameter {
  name: string;
  /** Where the type of a value parameter is. A type parameter has none. */
  typeAt?: number;
  defaultAt?: number;
  /** Where it is, if it stands for any number of arguments. */
  pack?: Place;
}

interface Template {
  parameters: Parameter[];
  scope: Scope;
  /** Where the declaration starts. */
  at: number;
}

function skipArgument(context: Context): void {
  for (let depth = 0; depth || !(context.sees(',') || context.sees('>')); context.skip())
    depth += Number(context.sees('<')) - Number(context.sees('>'));
}

function readTemplateParameter(context: Context): Parameter {
  if (context.sees('template')) unsupported(context.place, 'a template as the parameter of a template');
  const isType = context.accept('typename') || context.accept('class');
  const typeAt = isType ? undefined : context.at;
  if (!isType) while (![',', '>', '=', '...'].includes(context.peek(1).text)) context.next();

  if (context.sees('...', 1)) context.next();
  const pack = context.accept('...') ? context.place : undefined;
  const name = context.peek().kind === 'name' ? context.next().text : '';
  const defaultAt = context.accept('=') ? context.at : undefined;
  skipArgument(context);
  return { name, typeAt, defaultAt, pack };
}

/** Binds the parameters to `given`, or else to their defaults. Nothing if one is left without, or is of the wrong kind. */
function bind(
  context: Context,
  { parameters, scope: outer }: Template,
  given: (TemplateArgument | undefined)[],
): { scope: Scope; args: TemplateArgument[] } | undefined {
  const scope = new Scope('template', outer);
  const args: TemplateArgument[] = [];
  const pack = parameters.at(-1)?.pack;
  if (pack) unsupported(pack, 'a template that takes any number of arguments');
  if (given.length > parameters.length) return undefined;
  for (const { name, typeAt, defaultAt } of parameters) {
    const argument =
      given[args.length] ?? (defaultAt && context.with({ at: defaultAt, scope }, () => templateArgument(context)));
    if (argument === undefined || argument === 0 || (typeof argument === 'bigint') !== (typeAt !== undefined))
      return undefined;
    if (typeof argument !== 'bigint') scope.names.set(name, { kind: 'type', type: argument });
    else {
      const type = context.with({ at: typeAt, scope }, () => readBaseType(context));
      scope.names.set(name, { kind: 'value', value: constant(argument, type) });
    }
    args.push(argument);
  }
  return { scope, args };
}

function keyOf(args: TemplateArgument[]): string {
  return `<${args.map((each) => (typeof each === 'bigint' ? each : nameOf(each))).join(', ')}>`;
}

function checkCount(instances: Map<string, unknown>, name: string, place: Place): void {
  if (instances.size > MAX_INSTANCES) fail(place, `The template '${name}' is instantiated without end.`);
}

interface TypeTemplateState {
  /** A later definition takes the place of a declaration, in the same object. */
  template: Template;
  /** Each defines, for one instance, a member that is written outside the class. */
  outerMembers: ((args: TemplateArgument[]) => void)[];
  instantiated: TemplateArgument[][];
}

const typeTemplates = new WeakMap<TypeTemplate, TypeTemplateState>();

function declareTypeTemplate(
  context: Context,
  name: string,
  template: Template,
  read: (type: StructType, args: TemplateArgument[]) => Type,
): void {
  const earlier = context.scope.home.names.get(name);
  if (earlier?.kind === 'type-template') return void Object.assign(typeTemplates.get(earlier)!.template, template);
  const instances = new Map<string, Type>();
  const state: TypeTemplateState = { template, outerMembers: [], instantiated: [] };
  const bound = (given: TemplateArgument[], place: Place): NonNullable<ReturnType<typeof bind>> =>
    bind(context, template, given) ?? fail(place, `The template '${name}' cannot take the arguments ${keyOf(given)}.`);
  const entity: TypeTemplate = {
    kind: 'type-template',
    instantiate(given, place) {
      if (given.some(isPattern)) return { kind: 'pattern', name, parts: given };
      const { scope, args } = bound(given, place);
      const key = keyOf(args);
      if (!instances.has(key)) {
        checkCount(instances, name, place);
        const type: StructType = { kind: 'struct', struct: emptyStruct(name + key) };
        instances.set(key, type);
        instances.set(
          key,
          blamingUse(place, name, () => context.with({ at: template.at, scope }, () => read(type, args))),
        );
        state.instantiated.push(args);
        for (const define of state.outerMembers) define(args);
      }
      return instances.get(key)!;
    },
    specialize: (given, place, type) => void instances.set(keyOf(bound(given, place).args), type),
  };
  typeTemplates.set(entity, state);
  context.scope.home.names.set(name, entity);
}

function readClassTemplate(context: Context, template: Template): void {
  context.next();
  readAttributes(context);
  const { text: name, place } = context.expectName();
  if (context.sees('<')) {
    const primary = context.scope.find(name);
    if (template.parameters.length || primary?.kind !== 'type-template') unsupported(place, 'a partial specialisation');
    const args = templateArguments(context);
    const type: StructType = { kind: 'struct', struct: emptyStruct(name + keyOf(args)) };
    primary.specialize(args, place, type);
    readMembers(context, type, name, { name, args });
  } else {
    declareTypeTemplate(context, name, template, (type, args) => {
      type.struct.union = context.next().text === 'union';
      type.struct.alignment = readAttributes(context);
      context.next();
      if (!context.sees(';')) readMembers(context, type, name, { name, args });
      return type;
    });
    context.skipUntil(';');
  }
  context.expect(';');
}

function readSignature(context: Context): [NamedDeclarator, Set<string>] {
  const { type = VOID, flags } = readSpecifiers(context);
  const declarator = readDeclarator(context, type, 'variable');
  if (!declarator.name || declarator.type.kind !== 'function') unsupported(context.place, 'a template of a variable');
  return [{ ...declarator, name: declarator.name }, flags];
}

/** How many parts a parameter's type has. Of two templates that fit, the one with more is the closer. */
function depthOf(type: Type): number {
  if (type.kind === 'reference') return depthOf(type.to);
  if (type.kind === 'pointer') return 1 + depthOf(type.to) + Number(type.to.const === true);
  return type.kind === 'pattern' ? (type.parts?.length ?? 0) : 2;
}

type OpenTemplate = FunctionTemplate & { shape: string; definition?: Template };

function functionTemplate(
  context: Context,
  name: string,
  template: Template,
): Pick<FunctionTemplate, 'instantiate'> & { definition?: Template } {
  const patterns = new Map<string, Type[]>();
  const instances = new Map<string, Callable>();
  const placeholders = template.parameters.map(({ name: own, typeAt }, index): TemplateArgument =>
    typeAt === undefined ? { kind: 'pattern', name: `${own} ${index}` } : placeholderValue(index),
  );
  const signatureIn = (scope: Scope, inPattern = false): ReturnType<typeof readSignature> =>
    context.with({ at: template.at, scope, inPattern }, () => readSignature(context));
  return {
    instantiate(explicit, operands) {
      if (!patterns.has(keyOf(explicit))) {
        const open = bind(context, template, [...explicit, ...placeholders.slice(explicit.length)]);
        if (!open) return undefined;
        patterns.set(keyOf(explicit), (signatureIn(open.scope, true)[0].type as FunctionType).parameters);
      }
      const parameters = patterns.get(keyOf(explicit))!;
      const deduced: Deduced = new Map();
      parameters.forEach((parameter, index) => deduce(context, parameter, operands[index], deduced));
      const found = placeholders.map(
        (each, index) => explicit[index] ?? deduced.get(typeof each === 'bigint' ? each : nameOf(each)),
      );
      const bound = bind(context, template, found);
      if (!bound) return undefined;
      const key = keyOf(bound.args);
      if (instances.has(key)) return instances.get(key);
      checkCount(instances, name, context.statementPlace);
      const [declarator, flags] = signatureIn(bound.scope);
      const func = context.with({ at: template.at, scope: bound.scope }, () =>
        makeFunction(context, declarator, flags),
      );
      func.name += key;
      func.specificity = parameters.reduce((sum, type) => sum + depthOf(type), 0) - template.parameters.length / 100;
      func.define = () => {
        func.define = undefined;
        const { definition } = this;
        if (!definition) return;
        context.with({ at: definition.at, scope: bind(context, definition, bound.args)!.scope }, () =>
          attachBody(context, func, readSignature(context)[0]),
        );
        (func as Callable).define?.();
      };
      instances.set(key, func);
      return func;
    },
  };
}

/** Finds a function's name without understanding the types before it, and stops at its parameters. */
function scanName(context: Context): string {
  for (;;) {
    if (context.accept('operator')) return operatorName(context);
    if (context.sees(';') || context.sees('=')) unsupported(context.place, 'a template of a variable');
    const { text, kind } = context.next();
    if (BRACKETED_WORDS.has(text)) context.skip();
    else if (kind === 'name' && context.sees('(')) return text;
  }
}

/** `template <class T> T Box<T>::get() {…}`. `before` is what stands before the `::`. */
function readOuterMember(context: Context, template: Template, before: string[]): void {
  const owner = context.scope.find(before[before.lastIndexOf('<') - 1]);
  if (before.at(-1) !== '>' || owner?.kind !== 'type-template')
    unsupported(context.place, 'a member template that is defined outside its class', 'Move it into the class.');
  context.skipUntil('{', ':', ';');
  skipBody(context);
  const define = (args: TemplateArgument[]): void => {
    const scope = bind(context, template, args)?.scope ?? context.refuse('These are not the parameters of the class.');
    context.with({ at: template.at, scope }, () => context.grammar.declaration(context));
  };
  const { outerMembers, instantiated } = typeTemplates.get(owner)!;
  outerMembers.push(define);
  instantiated.forEach(define);
}

function readFunctionTemplate(context: Context, template: Template): void {
  const name = scanName(context);
  const before = context.tokens.slice(template.at, context.at).map(({ text }) => text);
  if (before.at(before.at(-2) === '~' ? -3 : -2) === '::')
    return readOuterMember(context, template, before.slice(0, before.lastIndexOf('::')));
  const start = context.at;
  context.skip();
  const shape = `${template.parameters.length} ${context.tokens.slice(start, context.at).filter(({ text }) => text === ',').length}`;
  context.skipUntil('{', ';', ':');
  const definition = context.sees(';') ? undefined : template;
  skipBody(context);
  const home = homeOf(context, {}, new Set(before));
  const open = (overloadsOf(home.names.get(name)) as OpenTemplate[]).find(
    (each) => each.shape === shape && !each.definition,
  );
  if (open && definition && !context.inLibrary) open.definition = definition;
  else {
    const isMember = home.owner !== undefined && !before.includes('static');
    const overload: OpenTemplate = {
      kind: 'template',
      isMember,
      shape,
      definition,
      ...functionTemplate(context, name, template),
    };
    register(context, name, home, overload);
  }
}

function readFunctionSpecialization(context: Context): void {
  context.with({ scope: new Scope('template', context.scope) }, () => {
    const [declarator] = readSignature(context);
    const { name, templateArgs = [], type } = declarator;
    const args = (type as FunctionType).parameters
      .map(withoutReference)
      .map((each): Expression => ({ kind: 'dereference', type: each, pointer: constant(0, pointerTo(each)) }));
    const [match] = matchesOf(context, { overloads: overloadsOf(context.scope.find(name.text)), templateArgs, args });
    if (!match) fail(name.place, `There is no template '${name.text}' that this could specialise.`);
    if (!context.sees(';')) attachBody(context, match.func, declarator);
    skipBody(context);
  });
}

function seesConstant(context: Context): boolean {
  return context.with({ at: context.at }, () => {
    context.skipUntil('(', '=', ';', 'operator');
    return context.sees('=');
  });
}

function readConstantTemplate(context: Context, template: Template): void {
  context.skipUntil('=');
  const { text: name } = context.peek(-1);
  const valueAt = context.at + 1;
  context.skipUntil(';');
  context.scope.home.names.set(name, {
    kind: 'constant-template',
    instantiate(given, place) {
      const { scope } =
        bind(context, template, given) ?? fail(place, `'${name}' cannot take the arguments ${keyOf(given)}.`);
      const type = context.with({ at: template.at, scope }, () => readBaseType(context));
      const value = context.with({ at: valueAt, scope, angle: undefined }, () => context.grammar.assignment(context));
      return type.kind === 'pattern' ? value : implicitly(context, value, type);
    },
  });
}

/** What follows the word `template`. */
export function readTemplate(context: Context): void {
  // An explicit instantiation adds nothing to a program of one file.
  if (!context.accept('<')) return context.skipUntil(';');
  const parameters = context.list('>', () => readTemplateParameter(context));
  const template: Template = { parameters, scope: context.scope, at: context.at };
  if (['struct', 'class', 'union'].includes(context.peek().text)) readClassTemplate(context, template);
  else if (context.accept('using')) {
    const { text } = context.expectName();
    context.expect('=');
    declareTypeTemplate(context, text, { ...template, at: context.at }, () => readTypeName(context));
    context.skipUntil(';');
  } else if (seesConstant(context)) readConstantTemplate(context, template);
  else if (parameters.length) readFunctionTemplate(context, template);
  else readFunctionSpecialization(context);
}
