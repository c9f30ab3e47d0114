import { type AbstractElem, type HasAttributes, type Type, typeOfDecl, typeToString } from 'wesl/core';
import { type Module, builtinName, parseModule } from '../module';
import { type EntryPoint, entryNamed } from '../reflect';
import { type Edit, type Source, rewrite } from '../source';
import { extentOf } from '../syntax/tree';

/** A uniform `vec3u`: the workgroups that the user asked for. */
export const SPLIT_GRID = 'lockstep_grid';

const BODY = 'lockstep_body';
const ENTRY_ATTRIBUTES = ['compute', 'workgroup_size', 'subgroup_size'];

/** The built-ins that a split changes, as the user's grid would have them. */
function builtinsOf({ workgroupSize }: EntryPoint): Map<string, string> {
  const size = `vec3u(${workgroupSize.join(', ')})`;
  const id = `(lockstep_group * ${size} + lockstep_local_invocation_id)`;
  const span = `(${SPLIT_GRID} * ${size})`;
  return new Map([
    ['workgroup_id', 'lockstep_group'],
    ['workgroup_index', 'lockstep_index'],
    ['num_workgroups', SPLIT_GRID],
    ['global_invocation_id', id],
    ['global_invocation_index', `${id}.x + ${span}.x * (${id}.y + ${span}.y * ${id}.z)`],
  ]);
}

function textOf({ source }: Module, node: AbstractElem): string {
  return source.text.slice(extentOf(node).start, extentOf(node).end);
}

/**
 * Lets an entry point run more workgroups along a dimension than a dispatch may have. The host folds them all into a
 * rectangle, with a few to spare. The function becomes a plain one, and a new entry point calls it with the built-ins of
 * the user's own grid. Those that were uniform stay so, since they come from `workgroup_id` and a uniform alone.
 */
export function splitGrid(source: Source, kernel: EntryPoint): Source {
  const module = parseModule(source);
  const fn = entryNamed(module, kernel.entry);
  const changed = builtinsOf(kernel);
  const inputs = new Map(['workgroup_id', 'num_workgroups', 'local_invocation_id'].map((name) => [name, 'vec3u']));
  const argumentFor = (declared: HasAttributes, type: Type): string => {
    if (type.kind === 'struct') {
      const members = type.members.map((member, k) => argumentFor(type.structElem!.members[k], member.type));
      return `${type.name}(${members.join(', ')})`;
    }
    const name = builtinName(declared)!;
    if (!changed.has(name)) inputs.set(name, typeToString(type));
    return changed.get(name) ?? `lockstep_${name}`;
  };
  const args = fn.params.map((param) => argumentFor(param, typeOfDecl(param.name.decl.ident, module.types)));

  const moved = fn.attributes!.filter(
    ({ attribute }) => attribute.kind === '@attribute' && ENTRY_ATTRIBUTES.includes(attribute.name),
  );
  const removed = [...moved, ...fn.params.flatMap(({ attributes = [] }) => attributes)];
  const free =
    Math.max(
      -1,
      ...[...kernel.bindings, ...kernel.textures, ...kernel.samplers]
        .filter(({ group }) => !group)
        .map(({ binding }) => binding),
    ) + 1;
  const params = [...inputs].map(([name, type]) => `@builtin(${name}) lockstep_${name}: ${type}`);
  const entry = `@group(0) @binding(${free}) var<uniform> ${SPLIT_GRID}: vec3u;
${moved.map((attribute) => textOf(module, attribute)).join(' ')} fn ${kernel.entry}(${params.join(', ')}) {
  let lockstep_index = lockstep_workgroup_id.x + lockstep_workgroup_id.y * lockstep_num_workgroups.x;
  if lockstep_index >= ${SPLIT_GRID}.x * ${SPLIT_GRID}.y * ${SPLIT_GRID}.z { return; }
  var lockstep_group = vec3u(lockstep_index, 0, 0);
  if lockstep_index >= ${SPLIT_GRID}.x {
    let lockstep_row = lockstep_index / ${SPLIT_GRID}.x;
    lockstep_group = vec3u(lockstep_index % ${SPLIT_GRID}.x, lockstep_row % ${SPLIT_GRID}.y, lockstep_row / ${SPLIT_GRID}.y);
  }
  ${BODY}(${args.join(', ')});
}
`;
  const { start } = extentOf(fn);
  const edits: Edit[] = [
    { start, end: start, text: entry, origin: fn.name.start },
    ...removed.map((attribute) => ({ start: attribute.start, end: attribute.end, text: '' })),
    { start: fn.name.start, end: fn.name.end, text: BODY },
  ];
  return rewrite(source, edits);
}
