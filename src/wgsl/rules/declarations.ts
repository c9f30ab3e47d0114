import {
  type AbstractElem,
  type FnElem,
  type FnParamElem,
  type GlobalVarElem,
  type HasAttributes,
  type StructElem,
  type StructMemberElem,
  type Type,
  isIntegerScalar,
  typeOfDecl,
  typeOfExpr,
} from 'wesl/core';
import { calledFunction } from '../analysis/flow';
import { layoutOf } from '../layout';
import { type Module, attributeNumbers, builtinName, declarationUsedBy, numberOf, reachableFrom } from '../module';
import { entryFunctions } from '../reflect';
import { declaredBy, someNode, walk } from '../syntax/tree';
import { demand } from './demand';
import { checkDirectives, checkFilters } from './directives';
import { checkHalfEnabled, checkKnown, checkType, contains, isRuntimeSized, isStorable } from './types';

// WGSL's rules for what a module declares. Each check throws the first fault that it finds.

const COMPUTE_INPUT =
  /^((local|global)_invocation_(id|index)|workgroup_(id|index)|num_(workgroups|subgroups)|subgroup_(size|id|invocation_id))$/;
const IO_ATTRIBUTES = ['builtin', 'location', 'interpolate', 'invariant', 'blend_src'];
const ATTRIBUTES: Partial<Record<AbstractElem['kind'], string[]>> = {
  fn: ['compute', 'vertex', 'fragment', 'workgroup_size', 'subgroup_size', 'must_use', 'diagnostic'],
  gvar: ['group', 'binding'],
  override: ['id'],
  param: IO_ATTRIBUTES,
  member: [...IO_ATTRIBUTES, 'align', 'size'],
  ...Object.fromEntries(['block', 'if', 'switch', 'for', 'while', 'loop'].map((kind) => [kind, ['diagnostic']])),
};
const NUMBERED = /^(group|binding|id|align|size|workgroup_size)$/;
const MAX_OVERRIDE_ID = 65535;

function attributeNames({ attributes = [] }: HasAttributes): string[] {
  return attributes.map(({ attribute }) =>
    attribute.kind === '@attribute' ? attribute.name : attribute.kind.slice(1),
  );
}

export function isEntryPoint(fn: FnElem): boolean {
  return attributeNames(fn).some((name) => /^(compute|vertex|fragment)$/.test(name));
}

function checkAttributes(module: Module, node: AbstractElem & HasAttributes): void {
  const names = attributeNames(node);
  checkFilters(
    module,
    node.attributes?.flatMap(({ attribute }) => (attribute.kind === '@diagnostic' ? attribute : [])) ?? [],
  );
  node.attributes?.forEach((each, index) => {
    const name = names[index];
    demand(module, ATTRIBUTES[node.kind]?.includes(name), each, `@${name} cannot be used here`);
    demand(module, name === 'diagnostic' || names.indexOf(name) === index, each, `@${name} is given twice`);
    if (each.attribute.kind !== '@attribute' || !NUMBERED.test(name)) return;
    const { params = [] } = each.attribute;
    const count = name === 'workgroup_size' ? 3 : 1;
    demand(module, params.length > 0 && params.length <= count, each, `@${name} has the wrong number of arguments`);
    for (const { expression } of params) {
      const type = typeOfExpr(expression, module.types);
      demand(module, isIntegerScalar(type), expression, `@${name} needs a whole number`);
      const value = numberOf(module, expression);
      const overridden = someNode(expression, (part) => declarationUsedBy(module, part)?.kind === 'override');
      demand(module, !overridden || name === 'workgroup_size', expression, `@${name} cannot depend on an override`);
      if (Number.isNaN(value)) continue;
      if (name === 'id') demand(module, value <= MAX_OVERRIDE_ID, expression, `@id must be at most ${MAX_OVERRIDE_ID}`);
      const minimum = /size|align/.test(name) ? 1 : 0;
      demand(module, value >= minimum, expression, `@${name} must be at least ${minimum}`);
      if (name === 'align') demand(module, Math.log2(value) % 1 === 0, expression, '@align must be a power of 2');
    }
  });
}

function checkVariable(module: Module, node: GlobalVarElem): void {
  const { typeRef, decl } = node.name;
  const type = typeRef ? checkKnown(module, typeRef) : typeOfDecl(decl.ident, module.types);
  const [space, mode, extra] = (node.template ?? []).map(({ name }) => name);
  const need = (holds: unknown, message: string): void => demand(module, holds, node.name, message);
  const handle = /^(texture|sampler)/.test(typeRef?.name.originalName ?? '') || /texture|sampler/.test(type.kind);
  need(
    handle ? !space : /^(private|workgroup|uniform|storage|immediate)$/.test(space),
    'this variable needs an address space',
  );
  need(
    !extra && (!mode || (space === 'storage' && /^read(_write)?$/.test(mode))),
    'only var<storage> has an access mode, which is read or read_write',
  );
  const [first, second] = node.template ?? [];
  need(
    !second || module.source.text.slice(first.end, second.start).includes(','),
    "expected ',' before the access mode",
  );
  const hidden = module.declarations.map(declaredBy).find((ident) => [space, mode].includes(ident?.originalName ?? ''));
  need(!hidden, `'${hidden?.originalName}' is declared as something else`);
  need(!node.init || space === 'private', `a var<${space}> cannot be given a value here`);
  need(typeRef ?? node.init, 'a variable needs a type or a value');
  const bound = handle || space === 'storage' || space === 'uniform';
  need(
    attributeNames(node).length === (bound ? 2 : 0),
    bound ? 'a buffer needs both @group and @binding' : 'only a buffer has a binding',
  );
  need(
    !bound || !contains(type, (part) => part.kind === 'scalar' && part.scalar === 'bool'),
    'a buffer cannot hold a bool',
  );
  need(
    space === 'workgroup' || mode === 'read_write' || !contains(type, ({ kind }) => kind === 'atomic'),
    'an atomic must lie in var<workgroup> or var<storage, read_write>',
  );
  need(
    space === 'storage' || !typeRef || !isRuntimeSized(module, typeRef),
    'only var<storage> can hold an array without a length',
  );
  need(type.kind !== 'ptr', 'a variable cannot hold a pointer');
}

function checkFunction(module: Module, fn: FnElem): void {
  const names = attributeNames(fn);
  const compute = names.includes('compute');
  demand(module, compute === names.includes('workgroup_size'), fn.name, '@compute and @workgroup_size go together');
  demand(module, !compute || !fn.returnType, fn.name, 'a compute entry point returns nothing');
  if (names.includes('must_use'))
    demand(module, fn.returnType, fn.name, '@must_use needs a function that returns a value');
  if (fn.returnType) checkKnown(module, fn.returnType);
  demand(
    module,
    isEntryPoint(fn) || !fn.returnAttributes?.length,
    fn.name,
    "only an entry point's result has attributes",
  );
  const inputs = new Set<string>();
  const checkInput = (declaration: FnParamElem | StructMemberElem, type: Type): void => {
    if (type.kind === 'struct')
      return type.members.forEach((member, k) => checkInput(type.structElem!.members[k], member.type));
    const name = builtinName(declaration) ?? '';
    const message = 'a parameter of an entry point needs a @builtin of compute shaders';
    demand(module, COMPUTE_INPUT.test(name), declaration, message);
    demand(module, !inputs.has(name), declaration, `@builtin(${name}) is given twice`);
    inputs.add(name);
  };
  for (const param of fn.params) {
    demand(module, param.name.typeRef, param, 'a parameter needs a type');
    const type = checkKnown(module, param.name.typeRef!);
    if (compute) checkInput(param, type);
    else if (!isEntryPoint(fn))
      demand(module, !param.attributes?.length, param, "only an entry point's parameters have attributes");
  }
}

function checkStruct(module: Module, struct: StructElem): void {
  const { members } = struct;
  const names = members.map(({ name }) => name.name);
  demand(module, members.length, struct, 'a struct needs a member');
  members.forEach((member, index) => {
    const type = checkKnown(module, member.typeRef);
    demand(module, names.indexOf(names[index]) === index, member, `'${names[index]}' is declared twice`);
    const isOverrideSized = type.kind === 'array' && !type.count && !isRuntimeSized(module, member.typeRef);
    demand(module, isStorable(type) && !isOverrideSized, member, 'a struct cannot hold this type');
    const given = attributeNames(member);
    const positioned = !given.includes('invariant') || builtinName(member) === 'position';
    demand(module, positioned, member, '@invariant goes with @builtin(position)');
    const [size] = attributeNumbers(module, member, 'size') ?? [];
    const fits = !size || (!isRuntimeSized(module, member.typeRef) && size >= (layoutOf(module, type)?.size ?? 0));
    demand(module, fits, member, '@size must be at least the size of the type');
    if (index === members.length - 1 && type.kind === 'array') return;
    demand(
      module,
      !isRuntimeSized(module, member.typeRef),
      member,
      'an array without a length must be the last member',
    );
  });
}

function checkDeclaration(module: Module, node: AbstractElem): void {
  if (node.kind === 'gvar') checkVariable(module, node);
  if (node.kind === 'fn') checkFunction(module, node);
  if (node.kind === 'alias') checkKnown(module, node.typeRef);
  if (node.kind === 'struct') checkStruct(module, node);
  if (node.kind === 'override') {
    const { kind } = typeOfDecl(node.name.decl.ident, module.types);
    demand(module, kind === 'scalar', node, 'an override is a number or a bool');
  }
  if ((node.kind === 'override' || node.kind === 'gvar') && node.init)
    walk(node.init, (part) =>
      demand(module, !calledFunction(module, part), node.init!, 'only a function can call a function'),
    );
  demand(module, node.kind !== 'import' && node.kind !== 'do', node as { start: number }, 'this is not WGSL');
}

/** No declaration may depend on itself. The other checks rely on that. */
function checkCycles(module: Module): void {
  const done = new Map<AbstractElem, boolean>();
  const visit = (declaration: AbstractElem): void => {
    if (done.get(declaration)) return;
    const name = declaredBy(declaration)?.originalName;
    const fault = declaration.kind === 'fn' ? 'calls itself, and WGSL has no recursion' : 'depends on itself';
    demand(module, !done.has(declaration), declaration as { start: number }, `'${name}' ${fault}`);
    done.set(declaration, false);
    module.uses.get(declaration)!.forEach(visit);
    done.set(declaration, true);
  };
  module.declarations.forEach(visit);
}

function checkBindings(module: Module, entry: FnElem): void {
  const names = new Map<string, string>();
  const reached = reachableFrom(module, entry);
  for (const node of module.declarations) {
    if (node.kind !== 'gvar' || !reached.has(node) || !node.attributes?.length) continue;
    const point = ['group', 'binding'].map((name) => `@${name}(${attributeNumbers(module, node, name)})`).join(' ');
    const name = node.name.decl.ident.originalName;
    demand(module, !names.has(point), node.name, `'${names.get(point)}' and '${name}' are both at ${point}`);
    names.set(point, name);
  }
}

function checkOverrideIds(module: Module): void {
  const ids = new Set<number>();
  for (const node of module.declarations) {
    if (node.kind !== 'override') continue;
    for (const id of attributeNumbers(module, node, 'id') ?? []) {
      demand(module, !ids.has(id), node, `@id(${id}) is given twice`);
      ids.add(id);
    }
  }
}

export function checkDeclarations(module: Module): void {
  checkDirectives(module);
  checkCycles(module);
  for (const declaration of module.declarations) {
    walk(declaration, (node) => {
      if ('attributes' in node) checkAttributes(module, node);
      if (node.kind === 'type') checkType(module, node);
      if (node.kind === 'decl')
        demand(module, !node.ident.originalName.startsWith('__'), node, "a name cannot begin with '__'");
      checkHalfEnabled(module, node);
    });
    checkDeclaration(module, declaration);
  }
  checkOverrideIds(module);
  for (const entry of entryFunctions(module)) checkBindings(module, entry);
}
