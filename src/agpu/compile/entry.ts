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
import { type Layout, layoutOf } from '../../wgsl/layout';
import { type Module, builtinName, findEnable, reachableFrom } from '../../wgsl/module';
import { type EntryPoint, entryNamed } from '../../wgsl/reflect';
import { binaryOp } from '../execute/alu';
import { Core, type Order, type Register, type Triple } from '../execute/core';
import type { Op } from '../execute/lanes';
import { Memory, type Region } from '../execute/memory';
import type { Tally } from '../tally';
import { EntryAnalysis } from './analysis';
import { Builder, type BuilderOptions } from './builder';
import type { VariableRef } from './references';
import type { Observer, Scope } from './scope';
import { assertConstant, inline, variable } from './statements';
import { type Concrete, concrete, convert } from './values';

/** An entry point, compiled for one machine. */
export interface Executable {
  core: Core;
  /** Runs the workgroup that `core` is at. */
  ops: Op[];
  regions: Region[];
}

export interface CompileOptions extends BuilderOptions {
  observer?: Observer;
  subgroups: boolean;
  loopBudget: number;
  order?: Order;
}

function builtinInput(builder: Builder, name: string | undefined, [width, height, depth]: Triple): Concrete {
  const { core } = builder;
  /** A value that differs between lanes in the same way in every workgroup, and so is filled in once. */
  const perLane = (value: (lane: number) => number): Register => {
    const out = builder.register();
    out.mask = -1;
    for (let lane = 0; lane < core.size; lane++) core.i32[out.at + lane] = value(lane);
    return out;
  };
  const perGroup = (value: () => Triple): Register[] => {
    const outs = builder.registers(3);
    builder.emit(() => value().forEach((word, axis) => (core.i32[outs[axis].at] = word)));
    return outs;
  };
  const group = (): Triple => core.invocation(0).workgroup;
  const local = (): Register[] => [
    perLane((lane) => lane % width),
    height > 1 ? perLane((lane) => Math.floor(lane / width) % height) : builder.register(),
    depth > 1 ? perLane((lane) => Math.floor(lane / (width * height))) : builder.register(),
  ];
  const global = (): Register[] => {
    const corner = perGroup(() => group().map((at, axis) => at * [width, height, depth][axis]) as Triple);
    return local().map((within, axis) => {
      const out = builder.register();
      builder.emit(binaryOp(core, 'add', out, corner[axis], within));
      return out;
    });
  };
  const globalIndex = (): Register => {
    const [x, y, z] = global();
    const out = builder.register();
    builder.emit(({ ids, count }) => {
      const { i32: h, grid } = core;
      const word = ({ at, mask }: Register, lane: number): number => h[at + (lane & mask)];
      out.mask = -1;
      for (const lane of ids.subarray(0, count)) {
        const row = word(y, lane) + Math.imul(word(z, lane), grid[1] * height);
        h[out.at + lane] = word(x, lane) + Math.imul(row, grid[0] * width);
      }
    });
    return out;
  };
  const vector = (registers: Register[]): Concrete => concrete(vecType(3, u32Type), registers);
  const scalar = (register: Register): Concrete => concrete(u32Type, [register]);
  const fixed = (value: number): Register => {
    const out = builder.register();
    core.i32[out.at] = value;
    return out;
  };

  if (name?.includes('subgroup')) core.tally.subgroupLine ??= builder.line;
  switch (name) {
    case 'local_invocation_id':
      return vector(local());
    case 'global_invocation_id':
      return vector(global());
    case 'workgroup_id':
      return vector(perGroup(group));
    case 'num_workgroups':
      return vector(perGroup(() => core.grid));
    case 'local_invocation_index':
      return scalar(perLane((lane) => lane));
    case 'workgroup_index':
      return scalar(perGroup(() => [core.groups.at(-1)!, 0, 0])[0]);
    case 'global_invocation_index':
      return scalar(globalIndex());
    case 'subgroup_invocation_id':
      return scalar(perLane((lane) => lane % core.b));
    case 'subgroup_id':
      return scalar(perLane((lane) => lane >> core.shift));
    case 'subgroup_size':
      return scalar(fixed(core.b));
    case 'num_subgroups':
      return scalar(fixed(core.everyLane.warps));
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

export function moduleVariable(scope: Scope, declaration: GlobalVarElem): VariableRef {
  const builder: Builder = scope.builder;
  const [space, mode] = (declaration.template ?? []).map(({ name }) => name.replace('immediate', 'uniform'));
  if (space === 'private') return variable(scope, declaration, space);
  if (space !== 'storage' && space !== 'uniform' && space !== 'workgroup') builder.unsupported(space ?? 'textures');
  const { ident } = declaration.name.decl;
  return memoryVariable(builder, ident.originalName, typeOfDecl(ident, builder.module.types), space, mode);
}

/** Workgroup memory is allocated here. A buffer's region is empty until a dispatch binds it. */
export function memoryVariable(
  builder: Builder,
  name: string,
  type: Type,
  space: Region['space'],
  mode?: string,
): VariableRef {
  const layout = layoutOf(builder.module, type) ?? builder.unsupported('f16');
  const allocates = space === 'workgroup' && !builder.options.validating;
  if (allocates && !isSized(layout)) builder.unsupported(`the size of '${name}' cannot be worked out`);
  const length = allocates ? layout.size / 4 : 0;
  const writable = space === 'workgroup' || mode === 'read_write';
  const memory = new Memory(name, length);
  const region: Region = { name, space, writable, atomicRoles: new Set(), memory, start: 0, length };
  return { kind: 'reference', name, type, space, region, layout, base: 0, offset: builder.constant(0) };
}

/** `root` is the declaration that will be compiled in it. */
export function newScope(core: Core, module: Module, root: AbstractElem, options: CompileOptions): Scope {
  let targets = 0;
  return {
    builder: new Builder(core, module, options),
    frame: { names: new Map(), targets: {} },
    globals: new Map(),
    analysis: new EntryAnalysis(module, root as FnElem),
    subgroups: options.subgroups && findEnable(module, 'subgroups') !== undefined,
    observer: options.observer,
    loopBudget: options.loopBudget,
    newTarget: () => ({ id: ++targets, used: false }),
    call: inline,
  };
}

export function compileEntry(module: Module, kernel: EntryPoint, tally: Tally, options: CompileOptions): Executable {
  const core = new Core(kernel.entry, kernel.lanes, tally, options.order);
  const fn = entryNamed(module, kernel.entry);
  const reached = reachableFrom(module, fn);
  const scope = newScope(core, module, fn, options);
  const { builder } = scope;
  const regions: Region[] = [];
  const ops = builder.block(() => {
    // The inputs come first, into registers that nothing has used and that are never freed.
    const args = entryArguments(builder, fn, kernel.workgroupSize);
    for (const declaration of module.declarations) {
      if (declaration.kind === 'assert') assertConstant(scope, declaration.expression);
      if (declaration.kind !== 'gvar' || !reached.has(declaration)) continue;
      builder.offset = declaration.start;
      const reference = moduleVariable(scope, declaration);
      scope.globals.set(declaration.name.decl.ident, reference);
      if (reference.region) regions.push(reference.region);
    }
    builder.offset = fn.start;
    inline(scope, fn, args);
  });
  return { core, ops, regions };
}
