import { type Type, isIntegerScalar, typeToString } from 'wesl/core';
import type { Layout } from '../../wgsl/layout';
import { partCount, partTypes } from '../../wgsl/values/parts';
import { type WordPosition, type Variable, gatherOp, indexOp, loadOp, scatterOp, storeOp } from '../execute/access';
import type { Access, Region } from '../execute/memory';
import type { Builder } from './builder';
import { type Concrete, type Value, concrete, convert, scalarOf, widthOf } from './values';

/**
 * A variable or a part of one. Calls are compiled in place, so the variable is always known.
 * A component has the `vectorSize` of its vector.
 */
export type VariableRef = WordPosition & { kind: 'reference'; name: string; type: Type; vectorSize?: number } & (
    | { space: 'function' | 'private'; variable: Variable; region?: undefined }
    | { space: Region['space']; region: Region; layout: Layout }
  );
export type MemoryReference = VariableRef & { region: Region };

export interface Pointer {
  kind: 'pointer';
  type: Type;
  target: VariableRef;
}

export function pointerTo(target: VariableRef): Pointer {
  return { kind: 'pointer', type: { kind: 'ptr', space: target.space, elem: target.type }, target };
}

/** Lets the parts of a value be picked like those of a variable. */
export function referenceTo(builder: Builder, name: string, { type, registers }: Concrete): VariableRef {
  const variable = { registers, owners: 0 };
  return { kind: 'reference', name, type, space: 'function', variable, base: 0, offset: builder.constant(0) };
}

/** Declares a variable of each active lane's own. */
export function declare(builder: Builder, name: string, space: 'function' | 'private', initial: Concrete): VariableRef {
  const variable = { registers: builder.registers(initial.registers.length, 'variable'), owners: 0 };
  const position = { base: 0, offset: builder.constant(0) };
  const fill = scatterOp(builder.core, variable, position, initial.registers);
  const { tally } = builder.core;
  builder.grow(variable.registers.length >> 4);
  builder.emit((lanes) => {
    variable.owners = lanes.count;
    tally.work += variable.registers.length;
    fill(lanes);
  });
  return { kind: 'reference', name, type: initial.type, space, variable, ...position };
}

export function member(builder: Builder, parent: VariableRef, index: number): VariableRef {
  const types = partTypes(parent.type);
  const type = types[index];
  if (!parent.region) {
    const before = types.slice(0, index).reduce((sum, part) => sum + widthOf(builder, part), 0);
    return { ...parent, type, base: parent.base + before };
  }
  const { offset, layout } = (parent.layout as Layout & { kind: 'struct' }).members[index];
  return { ...parent, type, layout, base: parent.base + offset / 4 };
}

/** The length of a runtime-sized array, as it is bound. */
export function boundLength({ region, base, layout }: MemoryReference): () => number {
  const stride = (layout as Layout & { kind: 'array' }).stride / 4;
  return () => Math.floor((region.length - base) / stride);
}

export function element(builder: Builder, parent: VariableRef, indexValue: Value): VariableRef {
  const [type] = partTypes(parent.type);
  if (!type || parent.type.kind === 'struct') builder.invalid(`'${typeToString(parent.type)}' cannot be indexed`);
  if (!isIntegerScalar(indexValue.type)) builder.invalid('an index must be i32 or u32');
  const [index] = convert(builder, indexValue).registers;
  const layout = parent.region && (parent.layout as Layout & { kind: 'array' });
  const stride = layout ? layout.stride / 4 : widthOf(builder, type);
  const vectorSize = parent.type.kind === 'vector' ? parent.type.size : undefined;
  const part = { ...parent, type, vectorSize, ...(layout && { layout: layout.element }) };
  const count = partCount(parent.type);
  const signed = scalarOf(builder, indexValue.type) === 'i32';
  const known = index.kind === 'constant' ? builder.core.i32[index.at] : -1;
  if (count !== undefined && known >= 0 && known < count) return { ...part, base: parent.base + known * stride };
  if (builder.options.validating && index.kind === 'constant' && (count !== undefined || (signed && known < 0)))
    builder.invalid(`index ${known} is out of bounds`);

  const offset = builder.register();
  const indexing = {
    line: builder.line,
    variable: parent.name,
    index,
    signed,
    stride,
    length: count === undefined ? boundLength(parent as MemoryReference) : () => count,
    side: builder.fallibleSide(),
  };
  builder.emit(indexOp(builder.core, offset, parent.offset, indexing));
  return { ...part, offset };
}

/** The words that hold a value's scalars, which leaves out the padding. */
function wordsOf(layout: Layout, start = 0): number[] {
  if (layout.kind === 'scalar') return [start];
  if (layout.kind === 'struct') return layout.members.flatMap((each) => wordsOf(each.layout, start + each.offset / 4));
  return Array.from({ length: layout.count ?? 0 }, (_, k) =>
    wordsOf(layout.element, start + (k * layout.stride) / 4),
  ).flat();
}

export function accessOf(builder: Builder, { region, layout, vectorSize }: MemoryReference, writes: boolean): Access {
  if (writes && !region.writable) builder.invalid(`'${region.name}' is read-only`);
  if (writes) builder.hasEffect();
  if (writes && vectorSize) region.writtenByComponent = true;
  return { region, line: builder.line, writes, words: wordsOf(layout), vectorSize: writes ? vectorSize : undefined };
}

export function load(builder: Builder, source: VariableRef): Concrete {
  const { core } = builder;
  const width = widthOf(builder, source.type);
  if (!source.region && source.offset.kind === 'constant') {
    return concrete(source.type, source.variable.registers.slice(source.base, source.base + width));
  }
  const outs = builder.registers(width);
  builder.grow(width >> 4);
  builder.emit(
    source.region
      ? loadOp(core, accessOf(builder, source, false), source, outs)
      : gatherOp(core, source.variable.registers, source, outs),
    1,
  );
  return concrete(source.type, outs);
}

export function store(builder: Builder, target: VariableRef, value: Value): void {
  const { core } = builder;
  const { registers } = convert(builder, value, target.type);
  if (target.region) {
    const access = accessOf(builder, target, true);
    builder.emit(storeOp(core, access, target, registers), 1);
    return builder.wrote(access);
  }
  if (target.offset.kind !== 'constant' || target.space === 'private') builder.hasEffect();
  // In `v = v.yx`, the second word must be read before the first is written.
  const own = new Set(registers.length > 1 ? target.variable.registers : []);
  const values = registers.some((register) => own.has(register)) ? builder.snapshot(registers) : registers;
  builder.emit(scatterOp(core, target.variable, target, values), target.offset.kind === 'constant' ? 0 : 1);
}
