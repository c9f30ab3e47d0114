import { type Token, fail, unsupported } from '../syntax/tokens';
import { constant } from '../tree/build';
import {
  INT,
  type IntegerType,
  type StructType,
  type Type,
  addField,
  completeStruct,
  emptyStruct,
  isComplete,
  nameOf,
} from '../tree/types';
import type { Context } from './context';
import { readTypeName } from './declarators';
import { ACCESS_WORDS, readBase } from './inheritance';
import { readName, refuseName } from './names';
import { wholeConstant } from './operators';
import { type ClassInfo, Scope } from './scope';
import { readAttributes } from './specifiers';

export function openClass(context: Context, type: StructType): ClassInfo {
  const members = new Scope('class', context.scope, type);
  const info: ClassInfo = {
    members,
    inLibrary: context.inLibrary,
    constructors: [],
    conversions: [],
    defaults: new Map(),
  };
  context.classes.set(type.struct, info);
  return info;
}

function nameType({ scope: { home } }: Context, name: string, type: Type, members?: Scope): void {
  home.names.set(name, { kind: 'type', type, members });
  home.tags.set(name, type);
}

/** From the `{` on. `name` is what the class calls itself. */
export function readMembers(context: Context, type: StructType, name?: string, origin?: ClassInfo['origin']): void {
  context.accept('final');
  const info = Object.assign(openClass(context, type), { origin });
  const { members } = info;
  if (context.accept(':')) readBase(context, type, info);
  if (name) members.names.set(name, { kind: 'type', type });
  context.expect('{');
  context.with({ scope: members, angle: undefined }, () => {
    while (!context.accept('}')) {
      if (ACCESS_WORDS.has(context.peek().text) && context.sees(':', 1)) context.at += 2;
      else context.grammar.declaration(context);
    }
  });
  type.struct.alignment = Math.max(type.struct.alignment, readAttributes(context));
  completeStruct(type.struct);
}

export function declareField(context: Context, name: Token, type: Type, alignment: number): void {
  const members = context.scope.home;
  const { struct } = members.owner!;
  if (context.sees(':')) unsupported(context.place, 'bit fields');
  if (alignment > 1) unsupported(name.place, 'an alignment on a member', 'Put it on the struct.');
  if (!isComplete(type))
    fail(name.place, `'${name.text}' cannot be of the type ${nameOf(type)}, whose size is not known.`);
  const field = addField(struct, name.text, type);
  members.names.set(name.text, { kind: 'field', field, struct });
  if (!context.accept('=') && !context.sees('{')) return;
  context.classes.get(struct)!.defaults.set(field, context.later(context.grammar.operand));
  context.skipUntil(',', ';');
}

/** The fields of a union or a struct with no name count as those of the class around it. */
function declareUnnamedField(context: Context, type: StructType): void {
  const { owner, names } = context.scope.home;
  if (!owner) unsupported(context.place, 'a union or a struct with no name outside a class');
  const { struct } = owner;
  const { offset } = addField(struct, 'unnamed', type);
  for (const [name, entity] of context.classOf(type)!.members.names)
    if (entity.kind === 'field')
      names.set(name, { kind: 'field', struct, field: { ...entity.field, offset: offset + entity.field.offset } });
}

function readEnum(context: Context): Type {
  const scoped = context.accept('class') || context.accept('struct');
  const name = context.peek().kind === 'name' ? context.next().text : undefined;
  if (name && !context.sees('{') && !context.sees(':'))
    return context.scope.findTag(name) ?? refuseName(context, { token: context.peek(-1), text: name });
  const base = context.accept(':') ? readTypeName(context) : INT;
  if (base.kind !== 'integer') context.refuse('An enum must be stored as a whole number.');
  const type: IntegerType = { ...base, name: name ?? `enum ${context.at}`, enumeration: true };
  const members = new Scope('class', context.scope);
  const { home } = context.scope;
  if (name) nameType(context, name, type, members);
  context.expect('{');
  let next = 0n;
  context.list('}', () => {
    const { text } = context.expectName();
    if (context.accept('='))
      next = wholeConstant(
        context,
        context.with({ scope: members }, () => context.grammar.assignment(context)),
        `The value of '${text}'`,
      );
    if (base === INT && next >= 2n ** 31n)
      unsupported(context.place, 'so large a value in a plain enum', 'Give the enum a type.');
    const value = constant(next++, type);
    for (const scope of scoped ? [members] : [members, home]) scope.names.set(text, { kind: 'value', value });
  });
  return type;
}

/** From `struct`, `class`, `union` or `enum` on. */
export function readTaggedType(context: Context): Type {
  const { text: keyword } = context.next();
  if (keyword === 'enum') return readEnum(context);
  const alignment = readAttributes(context);
  if (context.sees('::', 1) || context.sees('<', 1)) {
    const name = readName(context);
    return name.entity?.kind === 'type' ? name.entity.type : refuseName(context, name);
  }
  const name = context.peek().kind === 'name' ? context.next() : undefined;
  const defines = context.sees('{') || context.sees(':') || context.sees('final') || !name;
  const earlier = name && (defines ? context.scope.home.tags.get(name.text) : context.scope.findTag(name.text));
  if (earlier && (earlier.kind !== 'struct' || (defines && earlier.struct.complete)))
    fail(name.place, `'${name.text}' is defined twice.`, name.text.length);
  const type: StructType = earlier ?? {
    kind: 'struct',
    struct: emptyStruct(name?.text ?? `struct ${context.classes.size}`),
  };
  if (name && !earlier) nameType(context, name.text, type);
  if (!defines) return type;
  Object.assign(type.struct, { alignment, union: keyword === 'union' });
  readMembers(context, type, name?.text);
  if (!name && context.sees(';')) declareUnnamedField(context, type);
  return type;
}
