import {
  type AbstractElem,
  type FnElem,
  type GlobalVarElem,
  type HasAttributes,
  type Type,
  typeOfDecl,
  u32Type,
  vecType,
} from 'wesl/core';
import type { Triple } from '../../gpu/machine';
import { type Layout, layoutOf } from '../../wgsl/layout';
import { type Module, builtinName, findEnable, reachableFrom } from '../../wgsl/module';
import { type EntryPoint, entryNamed } from '../../wgsl/reflect';
import { type BuiltinInput, type KernelIr, type Region, type Register, statementsIn } from '../ir';
import { EntryAnalysis } from './analysis';
import { Builder, type BuilderOptions } from './builder';
import type { Pointer, VariableRef } from './references';
import type { Scope } from './scope';
import { assertConstant, inline, variable } from './statements';
import { handleVariable } from './textures';
import { type Concrete, concrete, convert } from './values';

const AXES = [0, 1, 2];

function builtinInput(builder: Builder, name: string | undefined, size: Triple): Concrete {
  const input = (builtin: BuiltinInput, axis = 0): Register =>
    builder.input({ out: builder.register(), name: builtin, axis });
  const multiplyAdd = (a: Register, b: Register, c: Register): Register =>
    builder.computeUncounted('add', builder.computeUncounted('multiply', a, b), c);
  const globalId = (axis: number): Register =>
    multiplyAdd(input('workgroup_id', axis), builder.constant(size[axis]), input('local_invocation_id', axis));
  const gridSide = (axis: number): Register =>
    builder.computeUncounted('multiply', input('num_workgroups', axis), builder.constant(size[axis]));
  const vector = (component: (axis: number) => Register): Concrete =>
    concrete(vecType(3, u32Type), AXES.map(component));

  if (name?.includes('subgroup')) builder.subgroupLine ??= builder.line;
  switch (name) {
    case 'local_invocation_id':
    case 'workgroup_id':
    case 'num_workgroups':
      return vector((axis) => input(name, axis));
    case 'global_invocation_id':
      return vector(globalId);
    case 'global_invocation_index':
      return concrete(u32Type, [
        multiplyAdd(multiplyAdd(globalId(2), gridSide(1), globalId(1)), gridSide(0), globalId(0)),
      ]);
    case 'local_invocation_index':
    case 'workgroup_index':
    case 'subgroup_invocation_id':
    case 'subgroup_id':
    case 'subgroup_size':
    case 'num_subgroups':
      return concrete(u32Type, [input(name)]);
    default:
      return builder.unsupported(`@builtin(${name})`);
  }
}

export function entryArguments(builder: Builder, fn: FnElem, size: Triple): Concrete[] {
  const input = (declaration: HasAttributes, type: Type): Concrete => {
    if (type.kind !== 'struct') return convert(builder, builtinInput(builder, builtinName(declaration), size), type);
    return concrete(
      type,
      type.members.flatMap((member, index) => input(type.structElem!.members[index], member.type).registers),
    );
  };
  return fn.params.map((param) => {
    builder.offset = param.start;
    return input(param, typeOfDecl(param.name.decl.ident, builder.module.types));
  });
}

function isSized(layout: Layout): boolean {
  if (layout.kind === 'struct') return layout.members.every((member) => isSized(member.layout));
  return layout.kind === 'scalar' || (layout.count !== undefined && isSized(layout.element));
}

export function moduleVariable(scope: Scope, declaration: GlobalVarElem): VariableRef | Pointer {
  const builder: Builder = scope.builder;
  const [space, mode] = (declaration.template ?? []).map(({ name }) => name.replace('immediate', 'uniform'));
  if (space === 'private') return variable(scope, declaration, space);
  const { ident } = declaration.name.decl;
  const type = typeOfDecl(ident, builder.module.types);
  if (type.kind === 'texture' || type.kind === 'sampler') return handleVariable(builder, ident.originalName, type);
  if (space !== 'storage' && space !== 'uniform' && space !== 'workgroup') builder.unsupported(`var<${space}>`);
  return memoryVariable(builder, ident.originalName, type, space, mode);
}

export function memoryVariable(
  builder: Builder,
  name: string,
  type: Type,
  space: Region['space'],
  mode?: string,
): VariableRef {
  const layout = layoutOf(builder.module, type) ?? builder.unsupported(`the type of '${name}'`);
  if (space === 'workgroup' && !builder.options.validating && !isSized(layout))
    builder.unsupported(`the size of '${name}' cannot be worked out`);
  const writable = space === 'workgroup' || mode === 'read_write';
  const region: Region = { name, space, layout, writable, atomicRoles: new Set() };
  return { kind: 'reference', name, type, space, region, layout, base: 0, offset: builder.constant(0) };
}

/** `root` is the declaration that will be compiled in it. */
export function newScope(module: Module, root: AbstractElem, options: BuilderOptions): Scope {
  let targets = 0;
  return {
    builder: new Builder(module, options),
    frame: { names: new Map(), targets: {} },
    globals: new Map(),
    analysis: new EntryAnalysis(module, root as FnElem),
    subgroups: options.subgroups && findEnable(module, 'subgroups') !== undefined,
    shown: new Map(),
    newTarget: () => ({ label: ++targets, used: false }),
    call: inline,
  };
}

export function compileEntry(module: Module, kernel: EntryPoint, options: BuilderOptions): KernelIr {
  const fn = entryNamed(module, kernel.entry);
  const reached = reachableFrom(module, fn);
  const scope = newScope(module, fn, options);
  const { builder } = scope;
  const regions: Region[] = [];
  const body = builder.list(() => {
    const args = entryArguments(builder, fn, kernel.workgroupSize);
    for (const declaration of module.declarations) {
      if (declaration.kind === 'assert') assertConstant(scope, declaration.expression);
      if (declaration.kind !== 'gvar' || !reached.has(declaration)) continue;
      builder.offset = declaration.start;
      const global = moduleVariable(scope, declaration);
      scope.globals.set(declaration.name.decl.ident, global);
      const { region } = global.kind === 'pointer' ? global.target : global;
      if (region) regions.push(region);
    }
    builder.offset = fn.start;
    inline(scope, fn, args);
  });
  const blocks = statementsIn(body).filter((each) => each.kind === 'block');
  blocks.forEach((block, id) => (block.id = id));
  const { entry, workgroupSize, lanes } = kernel;
  const { allRegisters: registers, inputs, subgroupLine } = builder;
  return { entry, workgroupSize, lanes, b: options.b, registers, inputs, regions, body, blocks, subgroupLine };
}
