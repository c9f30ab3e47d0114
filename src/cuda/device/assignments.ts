import { isInMemory, named } from '../tree/build';
import { type Expression, type Variable, inMemory } from '../tree/tree';
import { LONG, type Type, isScalar, scalarsOf, sizeOf } from '../tree/types';
import { assignmentCode, literal, wgslType } from './code';
import { builtIn, locateWhole, valueOf } from './expressions';
import { type Location, load, store, wordTypeOf } from './memory';
import type { Value } from './translation';
import { loadVector, storeVector } from './vectors';
import type { Writer } from './writer';

/** A struct is copied scalar by scalar. */
const MAX_COPIED_BYTES = 4096;

/** Declares a variable early, so that it outlives the braces that its declaration ends up in. */
export function hoist(writer: Writer, variable: Variable, depth: number): void {
  const slot = writer.slotOf(variable);
  if (inMemory(variable) || slot.hoisted || variable.constant !== undefined) return;
  Object.assign(slot, { hoisted: true, depth });
  writer.line(`var ${writer.nameSlot(slot, variable)}: ${writer.typeOfSlot(slot, variable.type)};`);
}

export function assignValue(writer: Writer, target: Expression, value: Value): void {
  if (target.kind !== 'variable' || inMemory(target.variable))
    return store(writer, locateWhole(writer, target), target.type, value);
  const slot = writer.slotOf(target.variable);
  writer.line(`${assignmentCode(slot.name, writer.fill(slot, value))};`);
}

/** `depth` is the number of constructs that are open. */
export function declare(writer: Writer, variable: Variable, value: Value | undefined, depth: number): void {
  const slot = writer.slotOf(variable);
  if (variable.readUnsetAt) writer.translation.pass.unset.add(variable);
  if (variable.constant !== undefined && !inMemory(variable)) return;
  if (inMemory(variable) || slot.hoisted) {
    slot.hoisted = false;
    return value && assignValue(writer, named(variable), value);
  }
  slot.depth = depth;
  const code = value && writer.fill(slot, value);
  if (code === '0' && variable.type.kind === 'pointer' && !variable.assigned) slot.fixed = code;
  else if (code === undefined)
    writer.line(`var ${writer.nameSlot(slot, variable)}: ${writer.typeOfSlot(slot, variable.type)};`);
  else writer.line(`${variable.assigned ? 'var' : 'let'} ${writer.nameSlot(slot, variable)} = ${code};`);
}

/** A location whose offset is worked out once. */
function pinned(writer: Writer, location: Location): Location {
  const { pointer } = location;
  return /^\d+$/.test(pointer.code)
    ? location
    : { ...location, pointer: { ...pointer, code: writer.keep(pointer.code, 'at') } };
}

function fillScalars(writer: Writer, target: Expression, valueAt: (type: Type, offset: number) => Value): void {
  if (sizeOf(target.type) > MAX_COPIED_BYTES)
    writer.refuse(`a kernel that copies or clears more than ${MAX_COPIED_BYTES} bytes at once`);
  const [location, scalars] = [locateWhole(writer, target), scalarsOf(target.type)];
  if (storeVector(writer, location, target.type, (index) => valueAt(scalars[index].type, 4 * index))) return;
  const to = pinned(writer, location);
  for (const { type, offset } of scalars)
    store(writer, { ...to, bytes: to.bytes + offset }, type, valueAt(type, offset));
}

export function assign(writer: Writer, target: Expression, source: Expression): void {
  // A double that only moves from memory to memory keeps all its digits.
  if (target.type.kind === 'float' && target.type.size === 8 && isInMemory(target) && isInMemory(source))
    return store(writer, locateWhole(writer, target), LONG, load(writer, locateWhole(writer, source), LONG));
  if (isScalar(target.type)) return assignValue(writer, target, valueOf(writer, source));
  if (source.kind === 'variable' && source.variable.storage === 'built-in')
    return fillScalars(writer, target, (_, offset) => builtIn(writer, source.variable.name, 'xyz'[offset / 4]));
  const location = locateWhole(writer, source);
  const words = loadVector(writer, location, source.type);
  if (words) return fillScalars(writer, target, (_, offset) => words[offset / 4]);
  const from = pinned(writer, location);
  fillScalars(writer, target, (type, offset) => load(writer, { ...from, bytes: from.bytes + offset }, type));
}

export function zero(writer: Writer, target: Expression): void {
  const { translation } = writer;
  const region =
    target.kind === 'variable' && target.type.kind === 'array' ? writer.regionOf(target.variable) : undefined;
  if (region?.space === 'local') {
    translation.include(region.users, [writer.owner]);
    return writer.line(`${region.name} = array<${wordTypeOf(region)}, ${wordsOf(region.bytes)}>();`);
  }
  fillScalars(writer, target, (type) => ({
    code: literal(0, wgslType(type)),
    targets: type.kind === 'pointer' ? new Set([translation.nullRegion]) : undefined,
  }));
}

export function wordsOf(bytes: number): number {
  return Math.max(1, Math.ceil(bytes / 4));
}
