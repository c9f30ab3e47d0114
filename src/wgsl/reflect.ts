import { type AbstractElem, type FnElem, type GlobalVarElem, typeOfDecl, typeToString } from 'wesl/core';
import { type Layout, layoutOf, roundUp } from './layout';
import { type Module, attributeNumbers, declarationOf } from './module';
import { KernelError, type Place, errorAt, placeOfOffset } from './source';
import { walk } from './syntax/tree';

export interface Binding {
  name: string;
  group: number;
  binding: number;
  access: 'uniform' | 'read' | 'read_write';
  layout: Layout;
  place: Place;
}

/** What a host needs to know to dispatch an entry point. */
export interface EntryPoint {
  entry: string;
  place: Place;
  workgroupSize: [number, number, number];
  /** Invocations in one workgroup. */
  lanes: number;
  workgroupBytes: number;
  /** The buffers that the entry point can reach, by group and binding. */
  bindings: Binding[];
}

function globals(module: Module): GlobalVarElem[] {
  return module.declarations.filter((declaration) => declaration.kind === 'gvar');
}

function layoutOfGlobal(module: Module, global: GlobalVarElem): Layout {
  const { ident } = global.name.decl;
  const layout = layoutOf(module, typeOfDecl(ident, module.types));
  if (layout) return layout;
  const message = `'${ident.originalName}' must be made of u32, i32 or f32: textures and f16 are not supported`;
  throw errorAt(module.source, global.name.start, message);
}

function bindingOf(module: Module, global: GlobalVarElem): Binding[] {
  const [group, binding] = ['group', 'binding'].map((name) => attributeNumbers(module, global, name)?.[0]);
  const [space, mode] = (global.template ?? []).map(({ name }) => name);
  if (binding === undefined && space !== 'storage' && space !== 'uniform') return [];
  if (group === undefined || binding === undefined)
    throw errorAt(module.source, global.name.start, 'a buffer needs both @group and @binding');
  return [
    {
      name: global.name.decl.ident.originalName,
      group,
      binding,
      access: space === 'uniform' ? 'uniform' : mode === 'read_write' ? 'read_write' : 'read',
      layout: layoutOfGlobal(module, global),
      place: placeOfOffset(module.source, global.name.start),
    },
  ];
}

/** Every buffer that the module declares, used or not. A texture or a sampler has no address space, and is none. */
export function declaredBindings(module: Module): Binding[] {
  return globals(module).flatMap((global) => (global.template ? bindingOf(module, global) : []));
}

export function entryFunctions(module: Module): FnElem[] {
  return module.declarations.filter(
    (declaration): declaration is FnElem =>
      declaration.kind === 'fn' && attributeNumbers(module, declaration, 'compute') !== undefined,
  );
}

/** A function with the declarations that it uses, directly or through calls. */
export function reachableFrom(module: Module, root: FnElem): Set<AbstractElem> {
  const reached = new Set<AbstractElem>([root]);
  for (const declaration of reached) {
    if (declaration.kind !== 'fn') continue;
    walk(declaration.body, (node) => {
      const target = node.kind === 'ref' ? declarationOf(module, node.ident)?.declElem : undefined;
      if (target?.kind === 'fn' || target?.kind === 'gvar') reached.add(target);
    });
  }
  return reached;
}

export class MissingEntryError extends KernelError {}

export function entryNamed(module: Module, entry: string): FnElem {
  const root = entryFunctions(module).find(({ name }) => name.ident.originalName === entry);
  if (root) return root;
  const message = `the host program runs '@compute fn ${entry}', and there is no such function`;
  throw new MissingEntryError([{ file: module.source.stretches[0].file, line: 1, severity: 'error', message }]);
}

/** The first override that an entry point needs, and that has no value, is refused. */
function demandOverrides(module: Module, root: FnElem): void {
  const needed = new Set<AbstractElem>([root]);
  for (const declaration of needed) {
    if (declaration.kind === 'override' && !declaration.init) {
      const name = declaration.name.decl.ident.originalName;
      const message = `the override '${name}' needs a value: write one after its type, as in 'override ${name}: ${typeToString(typeOfDecl(declaration.name.decl.ident, module.types))} = …;'`;
      throw errorAt(module.source, declaration.name.start, message);
    }
    walk(declaration, (node) => {
      const target = node.kind === 'ref' ? declarationOf(module, node.ident) : undefined;
      if (target?.isGlobal && target.declElem) needed.add(target.declElem);
    });
  }
}

export function reflect(module: Module, entry: string): EntryPoint {
  const root = entryNamed(module, entry);
  if (module.declarations.some(({ kind }) => kind === 'override')) demandOverrides(module, root);
  const reached = reachableFrom(module, root);
  const used = globals(module).filter((global) => reached.has(global));
  const [x = 1, y = 1, z = 1] = attributeNumbers(module, root, 'workgroup_size') ?? [];
  return {
    entry,
    place: placeOfOffset(module.source, root.name.start),
    workgroupSize: [x, y, z],
    lanes: x * y * z,
    workgroupBytes: used
      .filter((global) => global.template?.[0]?.name === 'workgroup')
      .reduce((bytes, global) => bytes + roundUp(layoutOfGlobal(module, global).size, 16), 0),
    bindings: used
      .flatMap((global) => bindingOf(module, global))
      .sort((a, b) => a.group - b.group || a.binding - b.binding),
  };
}
