import { type Type, isIntegerScalar, typeToString } from 'wesl/core';
import { type Layout, scalarsIn } from '../../wgsl/layout';
import { partCount, partTypes } from '../../wgsl/values/parts';
import type { Access, Position, Region, Register } from '../ir';
import { type Builder, constantBits } from './builder';
import { packHalves, unpackHalf } from './halves';
import { type Concrete, type Value, concrete, convert, scalarOf, widthOf } from './values';

/**
 * A variable or a part of one. Calls are compiled in place, so the variable is always known.
 * A component has the `vectorSize` of its vector.
 */
export type VariableRef = Position & { kind: 'reference'; name: string; type: Type; vectorSize?: number } & (
    | { space: 'function' | 'private'; registers: Register[]; region?: undefined }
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
  return { kind: 'reference', name, type, space: 'function', registers, base: 0, offset: builder.constant(0) };
}

/** Declares a variable of each active lane's own. */
export function declare(builder: Builder, name: string, space: 'function' | 'private', initial: Concrete): VariableRef {
  const registers = builder.registers(initial.registers.length, 'variable');
  builder.emit({ kind: 'move', declares: true }, 0, initial.registers, registers);
  return { kind: 'reference', name, type: initial.type, space, registers, base: 0, offset: builder.constant(0) };
}

export function member(builder: Builder, parent: VariableRef, index: number): VariableRef {
  const types = partTypes(parent.type);
  const type = types[index];
  if (!parent.region) {
    const before = types.slice(0, index).reduce((sum, part) => sum + widthOf(builder, part), 0);
    return { ...parent, type, base: parent.base + before };
  }
  const { offset, layout } = (parent.layout as Layout & { kind: 'struct' }).members[index];
  return { ...parent, type, layout, base: parent.base + offset };
}

/** The length of a runtime-sized array, as it is bound. */
export function boundLength(builder: Builder, { region, base, layout }: MemoryReference): Register {
  const known = builder.inputs.find((input) => input.name === 'arrayLength' && input.region === region);
  const { stride } = layout as Layout & { kind: 'array' };
  return known?.out ?? builder.input({ out: builder.register(), name: 'arrayLength', region, base, stride });
}

export function element(builder: Builder, parent: VariableRef, indexValue: Value): VariableRef {
  const [type] = partTypes(parent.type);
  if (!type || parent.type.kind === 'struct') builder.invalid(`'${typeToString(parent.type)}' cannot be indexed`);
  if (!isIntegerScalar(indexValue.type)) builder.invalid('an index must be i32 or u32');
  const [index] = convert(builder, indexValue).registers;
  const layout = parent.region && (parent.layout as Layout & { kind: 'array' });
  const stride = layout ? layout.stride : widthOf(builder, type);
  const vectorSize = parent.type.kind === 'vector' ? parent.type.size : undefined;
  const part = { ...parent, type, vectorSize, ...(layout && { layout: layout.element }) };
  const count = partCount(parent.type);
  const signed = scalarOf(builder, indexValue.type) === 'i32';
  const known = constantBits(index) ?? -1;
  if (count !== undefined && known >= 0 && known < count) return { ...part, base: parent.base + known * stride };
  if (builder.options.validating && index.kind === 'constant' && (count !== undefined || (signed && known < 0)))
    builder.invalid(`index ${known} is out of bounds`);

  const length = count === undefined ? boundLength(builder, parent as MemoryReference) : builder.constant(count);
  const [offset] = builder.emit(
    {
      kind: 'index',
      variable: parent.name,
      signed,
      stride,
      unit: layout ? 'byte' : 'register',
      side: builder.fallibleSide(),
    },
    0,
    [parent.offset, index, length],
    builder.registers(1),
  );
  return { ...part, offset };
}

export function accessOf(builder: Builder, reference: MemoryReference, writes: boolean): Access {
  const { region, base, offset, layout, vectorSize } = reference;
  if (writes && !region.writable) builder.invalid(`'${region.name}' is read-only`);
  if (writes) builder.hasEffect();
  if (writes && vectorSize) region.writtenByComponent = true;
  return { region, base, offset, parts: scalarsIn(layout), vectorSize: writes ? vectorSize : undefined };
}

export function load(builder: Builder, source: VariableRef): Concrete {
  const { type, base, offset } = source;
  const width = widthOf(builder, type);
  if (!source.region && offset.kind === 'constant') return concrete(type, source.registers.slice(base, base + width));
  const outs = builder.registers(width);
  if (!source.region)
    return concrete(type, builder.emit({ kind: 'gather', array: source.registers, base, offset }, 1, [], outs));
  const access = accessOf(builder, source, false);
  builder.emit({ kind: 'load', ...access }, 1, [], outs);
  return concrete(
    type,
    outs.map((out, k) => (access.parts[k].bytes === 2 ? unpackHalf(builder, out) : out)),
  );
}

export function store(builder: Builder, target: VariableRef, value: Value): void {
  const { registers } = convert(builder, value, target.type);
  if (target.region) {
    const access = accessOf(builder, target, true);
    const bits = registers.map((each, k) => (access.parts[k].bytes === 2 ? packHalves(builder, each) : each));
    return void builder.emit({ kind: 'store', ...access }, 1, bits);
  }
  const { base, offset, registers: array } = target;
  if (offset.kind !== 'constant' || target.space === 'private') builder.hasEffect();
  // In `v = v.yx`, the second word must be read before the first is written.
  const own = new Set(registers.length > 1 ? array : []);
  const values = registers.some((register) => own.has(register)) ? builder.snapshot(registers) : registers;
  if (offset.kind !== 'constant') builder.emit({ kind: 'scatter', array, base, offset }, 1, values);
  else builder.emit({ kind: 'move', declares: false }, 0, values, array.slice(base, base + values.length));
}
