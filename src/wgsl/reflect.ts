import { type AbstractElem, type FnElem, type GlobalVarElem, typeOfDecl, typeToString } from 'wesl/core';
import { type Layout, layoutOf, roundUp } from './layout';
import { type Module, attributeNumbers, reachableFrom } from './module';
import { type Handles, type Slot, handlesOf, slotOf } from './reflect-textures';
import { KernelError, type Place, errorAt, placeOfOffset } from './source';
import { spaceOf } from './syntax/tree';

export interface Binding extends Slot {
  access: 'uniform' | 'read' | 'read_write';
  layout: Layout;
}

/** What a host needs to know to dispatch an entry point. */
export interface EntryPoint extends Handles {
  entry: string;
  place: Place;
  workgroupSize: [number, number, number];
  /** Invocations in one workgroup. */
  lanes: number;
  workgroupBytes: number;
  /** The buffers that the entry point can reach, by group and binding. */
  bindings: Binding[];
}

export function sortBindings(bindings: Binding[]): Binding[] {
  return bindings.toSorted((a, b) => a.group - b.group || a.binding - b.binding);
}

function globals(module: Module): GlobalVarElem[] {
  return module.declarations.filter((declaration) => declaration.kind === 'gvar');
}

function layoutOfGlobal(module: Module, global: GlobalVarElem): Layout {
  const { ident } = global.name.decl;
  const layout = layoutOf(module, typeOfDecl(ident, module.types));
  if (layout) return layout;
  const message = `'${ident.originalName}' must be made of u32, i32, f32 or f16`;
  throw errorAt(module.source, global.name.start, message);
}

function bindingOf(module: Module, global: GlobalVarElem): Binding[] {
  const [space, mode] = (global.template ?? []).map(({ name }) => name);
  if (space !== 'storage' && space !== 'uniform') return [];
  const access = space === 'uniform' ? 'uniform' : mode === 'read_write' ? 'read_write' : 'read';
  return [{ ...slotOf(module, global, 'buffer'), access, layout: layoutOfGlobal(module, global) }];
}

/** Every buffer that the module declares, used or not. */
export function declaredBindings(module: Module): Binding[] {
  return globals(module).flatMap((global) => bindingOf(module, global));
}

/** Every texture and sampler that the module declares, used or not. */
export function declaredHandles(module: Module): Handles {
  return handlesOf(module, module.declarations);
}

export function entryFunctions(module: Module): FnElem[] {
  return module.declarations.filter(
    (declaration): declaration is FnElem =>
      declaration.kind === 'fn' && attributeNumbers(module, declaration, 'compute') !== undefined,
  );
}

export class MissingEntryError extends KernelError {}

export function entryNamed(module: Module, entry: string): FnElem {
  const root = entryFunctions(module).find(({ name }) => name.ident.originalName === entry);
  if (root) return root;
  const message = `the host program runs '@compute fn ${entry}', and there is no such function`;
  throw new MissingEntryError([{ file: module.source.spans[0].place.file, line: 1, severity: 'error', message }]);
}

/** The first override that an entry point needs, and that has no value, is refused. */
function checkOverrides(module: Module, reached: Set<AbstractElem>): void {
  for (const declaration of reached) {
    if (declaration.kind !== 'override' || declaration.init) continue;
    const { ident } = declaration.name.decl;
    const example = `override ${ident.originalName}: ${typeToString(typeOfDecl(ident, module.types))} = …;`;
    const message = `the override '${ident.originalName}' needs a value: write one after its type, as in '${example}'`;
    throw errorAt(module.source, declaration.name.start, message);
  }
}

export function reflect(module: Module, entry: string): EntryPoint {
  const root = entryNamed(module, entry);
  const reached = reachableFrom(module, root);
  checkOverrides(module, reached);
  const used = globals(module).filter((global) => reached.has(global));
  const [x = 1, y = 1, z = 1] = attributeNumbers(module, root, 'workgroup_size') ?? [];
  return {
    entry,
    place: placeOfOffset(module.source, root.name.start),
    workgroupSize: [x, y, z],
    lanes: x * y * z,
    workgroupBytes: used
      .filter((global) => spaceOf(global) === 'workgroup')
      .reduce((bytes, global) => bytes + roundUp(layoutOfGlobal(module, global).size, 16), 0),
    bindings: sortBindings(used.flatMap((global) => bindingOf(module, global))),
    ...handlesOf(module, [...reached]),
  };
}
