import { splatAt, vectorAt } from '../../wasm/memory';
import { type Cell, local, when } from '../../wasm/statements';
import type { I32, V128 } from '../../wasm/values';
import { f32x4, i32x4, v128 } from '../../wasm/vectors';
import type { Operation, OperationOf, Register } from '../ir';
import { float } from '../runtime/elementary';
import { host } from '../runtime/host';
import { type Quad, forEachQuad, quadsOf } from '../runtime/lanes';
import { Binding, state } from '../runtime/state';
import { MAX_F32, RANGES, isArithmetic } from '../undefined-values';
import { type Area, BASE } from './area';
import type { Argument } from './simd-bits';
import { operateOnFour } from './simd-operations';

/** The values of some operations, for one quad or for all lanes alike. Each is loaded once, and stored at the end. */
class Values {
  private readonly known = new Map<Register, Argument>();
  /** The registers that were assigned, and whether only in the active lanes. */
  private readonly assigned = new Map<Register, boolean>();

  constructor(
    private readonly area: Area,
    private readonly start: I32,
  ) {}

  private cell(register: Register): Cell<'v128'> {
    return vectorAt(this.start, this.area.slotOf(register));
  }

  private keep(register: Register, value: V128): Argument {
    const bits = register.kind === 'constant' ? register.bits : undefined;
    const kept = Object.assign(local(value), { bits, isUniform: !this.area.varies(register) });
    this.known.set(register, kept);
    return kept;
  }

  read(register: Register): Argument {
    return this.known.get(register) ?? this.keep(register, this.cell(register));
  }

  write(register: Register, value: V128, isFirstValue = true): void {
    this.keep(register, value);
    if (!this.assigned.has(register)) this.assigned.set(register, !isFirstValue);
  }

  store(quad?: Quad): void {
    for (const [register, keepsOthers] of this.assigned) {
      if (!this.area.isStored(register)) continue;
      const [cell, value] = [this.cell(register), this.read(register)];
      cell.set(quad && keepsOthers ? v128.select(quad.mask, value, cell) : value);
    }
  }
}

function within(x: V128, limit: number): V128 {
  return f32x4.le(f32x4.abs(x), float(limit));
}

/** The lanes in which sound arguments give an undefined value. */
function suspectLanes({ name }: OperationOf<'checkValue'>, [result, ...args]: V128[]): V128 {
  const isSound = (x: V128): V128 => within(x, isArithmetic(name) ? Infinity : MAX_F32);
  const range = RANGES[name];
  return v128.andNot(args.map(isSound).reduce(v128.and), range ? within(args[0], range.limit) : isSound(result));
}

/** Writes one operation. A check gives the lanes in which it sees a fault. */
function perform(area: Area, values: Values, operation: Operation, args: Argument[]): V128 | undefined {
  const { outs } = operation;
  switch (operation.kind) {
    case 'compute':
      return void values.write(outs[0], operateOnFour(operation.name, args));
    case 'load': {
      const { data, start } = Binding.at(BASE, area.bindings.get(operation.region));
      const address = local(data.add(start));
      return void outs.forEach((out, k) =>
        values.write(out, splatAt(address, operation.base + operation.parts[k].offset)),
      );
    }
    case 'index': {
      const [offset, index, length] = args;
      const outside = local(i32x4.leUnsigned(length, index));
      const { stride } = operation;
      const isShift = (stride & (stride - 1)) === 0;
      const step = isShift ? i32x4.shl(index, Math.log2(stride)) : i32x4.mul(index, i32x4.splat(stride));
      const moved = offset.bits === 0 ? step : v128.or(i32x4.add(offset, step), i32x4.shrSigned(offset, 31));
      values.write(outs[0], v128.or(moved, outside));
      return outside;
    }
    case 'checkValue':
      return suspectLanes(operation, args);
    default:
      return undefined;
  }
}

/** Writes a fused stage: the uniform operations once, a loop over the quads for the rest, and then reports of faults. */
export function writeFused(area: Area, operations: Operation[], lanes: I32): void {
  const base = local(BASE);
  const uniform = new Values(area, base);
  const faults = new Map<Operation, I32>();
  const inLoop: ((values: Values, quad: Quad) => void)[] = [];

  /** A uniform input is read now, since a later operation may change it before the loop starts. */
  const reader = (register: Register): ((values: Values) => Argument) => {
    const value = area.varies(register) ? undefined : uniform.read(register);
    return (values) => value ?? values.read(register);
  };
  const addMove = ({ inputs, outs, declares }: OperationOf<'move'>): void =>
    outs.forEach((out, k) => {
      const read = reader(inputs[k]);
      if (area.varies(out)) inLoop.push((values) => values.write(out, read(values), declares));
      else uniform.write(out, read(uniform));
    });
  const add = (operation: Operation): void => {
    const readers = operation.inputs.map(reader);
    const write = (values: Values): V128 | undefined =>
      perform(
        area,
        values,
        operation,
        readers.map((read) => read(values)),
      );
    if (!operation.inputs.some((input) => area.varies(input))) {
      const faulty = write(uniform);
      if (faulty) faults.set(operation, local(i32x4.lane(faulty, 0)));
    } else if (operation.kind === 'compute') inLoop.push(write);
    else {
      const seen = local(i32x4.splat(0));
      faults.set(operation, v128.anyTrue(seen));
      inLoop.push((values, quad) => seen.set(v128.or(seen, v128.and(write(values)!, quad.mask))));
    }
  };

  for (const operation of operations) {
    if (operation.kind === 'move') addMove(operation);
    else if (operation.kind === 'chooseSide') faults.set(operation, state.deferredFaults);
    else add(operation);
  }
  uniform.store();
  if (inLoop.length) {
    forEachQuad(quadsOf(lanes), (quad) => {
      const values = new Values(area, local(base.add(quad.offset)));
      for (const write of inLoop) write(values, quad);
      values.store(quad);
    });
  }
  for (const [operation, seen] of faults) when(seen, () => host.perform(base.add(area.addSite(operation)), lanes));
}
