import type { Token } from '../syntax/tokens';
import { constant, constantOf, convert } from '../tree/build';
import type { Expression } from '../tree/tree';
import {
  AUTO,
  SIZE,
  type Type,
  decayed,
  isComplete,
  nameOf,
  pointerTo,
  qualified,
  withoutReference,
} from '../tree/types';
import type { Context } from './context';
import { operatorName, readName, refuseName, scopeOf } from './names';
import { wholeConstant } from './operators';
import { readExpanded } from './packs';
import type { Operand, Scope, TemplateArgument } from './scope';
import { isKeyword, readAttributes, readSpecifiers, seesInnerDeclarator, startsType } from './specifiers';

export interface Parameter {
  name?: Token;
  type: Type;
  default?: () => Operand;
  /** Its index in a pack. */
  member?: number;
}

/** What a declaration says about one name. */
export interface Declarator {
  /** Its text is also `operator+`, `operator` for a conversion, or `~` for a destructor. */
  name?: Token;
  type: Type;
  /** The class or namespace before the name. */
  within?: Scope;
  templateArgs?: TemplateArgument[];
  parameters?: Parameter[];
  /** The name of the pack that the parameters with a `member` make up. */
  pack?: string;
  constMember?: boolean;
}

type Role = 'variable' | 'parameter' | 'type';

export function readPointers(context: Context, base: Type): Type {
  for (let type = base; ;) {
    if (context.accept('*')) type = pointerTo(type);
    else if (context.sees('&') || context.sees('&&')) {
      const rvalue = context.next().text === '&&' && (type.kind !== 'reference' || type.rvalue);
      type = { kind: 'reference', to: withoutReference(type), rvalue };
    } else if (context.sees('const') || context.sees('volatile'))
      type = qualified(type, { [context.next().text]: true });
    else if (!context.accept('__restrict__') && !context.accept('__restrict')) return type;
  }
}

export function readBaseType(context: Context): Type {
  return readSpecifiers(context).type ?? context.expected('a type');
}

function readParameter(context: Context, member?: number): Parameter {
  const { name, type } = readDeclarator(context, readBaseType(context), 'parameter');
  if (type.kind === 'void') context.refuse('A parameter cannot be void.');
  const stored = type.kind === 'array' || type.kind === 'function' ? decayed(type) : type;
  if (member !== undefined) return { name: name && { ...name, text: `${name.text} ${member}` }, type: stored, member };
  if (!context.accept('=')) return { name, type: stored };
  const read = context.later(context.grammar.operand);
  context.skipUntil(',', ')');
  return { name, type: stored, default: read };
}

export function readParameters(context: Context): { parameters: Parameter[]; pack?: string; variadic: boolean } {
  context.expect('(');
  if (context.sees('void') && context.sees(')', 1)) context.next();
  let variadic = false;
  let pack: string | undefined;
  const parameters = context.list(')', (): Parameter[] => {
    if ((variadic = context.accept('...'))) return [];
    const read = readExpanded(context, (member) => readParameter(context, member));
    if (context.sees('...', -1) && context.peek().kind === 'name') pack = context.next().text;
    return read;
  });
  return { parameters: parameters.flat(), pack, variadic };
}

/** Whether a bracket after a name holds parameters, and not a constructor's arguments. */
function seesParameters(context: Context): boolean {
  if (!context.sees('(')) return false;
  if (context.sees(')', 1) || context.sees('...', 1) || context.scope.home.kind === 'class') return true;
  // Two names in a row are a parameter, even where the first is a type that is not known.
  const twoNames =
    context.peek(1).kind === 'name' &&
    context.peek(2).kind === 'name' &&
    !context.sees('new', 1) &&
    !context.sees('sizeof', 1);
  return twoNames || context.with({ at: context.at + 1 }, () => startsType(context));
}

/** What follows the parameters of a function or a lambda. Gives the result type. */
export function readFunctionEnd(context: Context, result: Type): Type {
  while (context.accept('mutable') || context.accept('constexpr'));
  if ((context.accept('noexcept') || context.accept('throw')) && context.sees('(')) context.skip();
  while (context.accept('override') || context.accept('final'));
  readAttributes(context);
  if (!context.accept('->')) return result;
  if (!context.accept('decltype')) return readTypeName(context);
  context.skip();
  return AUTO;
}

/** An expression only where the length is not known until the program runs. */
function readLength(context: Context, role?: Role): number | Expression | undefined {
  if (role === 'parameter') context.skipUntil(']');
  if (context.sees(']')) return undefined;
  const value = context.grammar.assignment(context);
  if (role === 'variable' && context.body.func && value.type.kind === 'integer' && constantOf(value) === undefined)
    return context.snapshot(convert(value, SIZE));
  const length = wholeConstant(context, value, "An array's length");
  if (length < 0n || length >= 2n ** 31n) context.refuse(`An array cannot have ${length} elements.`);
  return Number(length);
}

function arrayOf(context: Context, of: Type, length: ReturnType<typeof readLength>): Type {
  const hasOpenRows = context.runTimeLengths.has(of) && length !== undefined;
  if (of.kind !== 'pattern' && !isComplete(of) && !hasOpenRows)
    context.refuse(`There can be no array of ${nameOf(of)}.`);
  if (typeof length !== 'object' && !hasOpenRows) return { kind: 'array', of, length };
  const type: Type = { kind: 'array', of };
  context.runTimeLengths.set(type, typeof length === 'object' ? length : constant(length!, SIZE));
  return type;
}

/** `role` is given only for the suffixes that stand next to the name. */
function readSuffixes(context: Context, base: Type, into: Declarator, role?: Role): Type {
  if (context.accept('[')) {
    const length = readLength(context, role);
    context.expect(']');
    return arrayOf(context, readSuffixes(context, base, into, role === 'variable' ? role : undefined), length);
  }
  if (!seesParameters(context)) return base;
  const { parameters, pack, variadic } = readParameters(context);
  Object.assign(into, { parameters, pack });
  into.constMember = context.accept('const');
  const types = parameters.map(({ type }) => (type.kind === 'reference' ? type : decayed(type)));
  return { kind: 'function', result: readFunctionEnd(context, base), parameters: types, variadic };
}

function readDeclaredName(context: Context, into: Declarator): void {
  if (context.peek().kind === 'name' && !context.sees('operator')) {
    if (isKeyword(context.peek().text)) context.expected('a name');
    const plain = !context.sees('::', 1) && !(context.sees('<', 1) && context.scope.kind === 'template');
    if (plain) return void (into.name = context.next());
    const name = readName(context);
    if (!context.accept('::')) {
      if (name.within && !name.entity) refuseName(context, name);
      return void Object.assign(into, { name: name.token, within: name.within, templateArgs: name.templateArgs });
    }
    into.within = scopeOf(context, name);
  }
  if (context.accept('~')) into.name = { ...context.expectName(), text: '~' };
  else if (context.sees('operator')) {
    const token = context.next();
    const converts = context.peek().kind === 'name' && !context.sees('new') && !context.sees('delete');
    if (converts) into.type = readPointers(context, readBaseType(context));
    into.name = { ...token, text: converts ? 'operator' : operatorName(context) };
  }
}

export function readDeclarator(context: Context, base: Type, role: Role): Declarator {
  return context.with({ angle: undefined }, () => {
    const declarator: Declarator = { type: readPointers(context, base) };
    if (seesInnerDeclarator(context)) {
      const inside = context.at + 1;
      context.skip();
      const outer = readSuffixes(context, declarator.type, declarator);
      return context.with({ at: inside }, () => readDeclarator(context, outer, role));
    }
    readAttributes(context);
    if (role === 'parameter') context.accept('...');
    if (role !== 'type') readDeclaredName(context, declarator);
    const scope = declarator.within?.kind === 'class' ? declarator.within : context.scope;
    declarator.type = context.with({ scope }, () => readSuffixes(context, declarator.type, declarator, role));
    readAttributes(context);
    return declarator;
  });
}

export function readTypeName(context: Context): Type {
  return readDeclarator(context, readBaseType(context), 'type').type;
}
