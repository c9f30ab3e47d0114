import { type Type, boolType, u32Type } from 'wesl/core';
import type { AtomicRole } from '../../wgsl/analysis/atomic-roles';
import type { Scalar } from '../../wgsl/layout';
import { type AtomicUpdate, atomicOp } from '../execute/access';
import { atomicOrderOp } from '../execute/atomic-order';
import { barrierOp } from '../execute/control';
import type { Register } from '../execute/core';
import type { Op } from '../execute/lanes';
import { type Combiner, type Route, ballotOp, combineOp, electOp, shuffleOp } from '../execute/subgroups';
import type { Builder } from './builder';
import { type MemoryReference, accessOf, load } from './references';
import { type Concrete, type Value, convert, scalarOf } from './values';

// The built-in functions through which invocations meet: barriers, atomics and subgroup operations.

export function barrier(builder: Builder, memory: 'storage' | 'workgroup'): void {
  builder.barrier(barrierOp(builder.core, builder.line, memory));
}

export function uniformLoad(builder: Builder, source: MemoryReference): Concrete {
  if (source.space !== 'workgroup') builder.invalid("'workgroupUniformLoad' takes a pointer to workgroup memory");
  barrier(builder, 'workgroup');
  const value = load(builder, source.type.kind === 'atomic' ? { ...source, type: source.type.elem } : source);
  barrier(builder, 'workgroup');
  return value;
}

function atomicUpdates(signed: boolean): Record<string, AtomicUpdate> {
  const less = (a: number, b: number): boolean => (signed ? a < b : a >>> 0 < b >>> 0);
  return {
    atomicLoad: (old) => old,
    atomicStore: (_, value) => value,
    atomicExchange: (_, value) => value,
    atomicAdd: (old, value) => old + value,
    atomicSub: (old, value) => old - value,
    atomicMin: (old, value) => (less(value, old) ? value : old),
    atomicMax: (old, value) => (less(old, value) ? value : old),
    atomicAnd: (old, value) => old & value,
    atomicOr: (old, value) => old | value,
    atomicXor: (old, value) => old ^ value,
    atomicCompareExchangeWeak: (old, expected, value) => (old === expected ? value : old),
  };
}

export function atomic(
  builder: Builder,
  name: string,
  target: MemoryReference,
  values: Value[],
  role: AtomicRole,
): Register[] {
  const { type } = target;
  if (type.kind !== 'atomic') builder.invalid(`'${name}' takes a pointer to an atomic`);
  const update = atomicUpdates(type.elem.scalar === 'i32')[name] ?? builder.invalid(`'${name}' is not a function`);
  if (values.length !== update.length - 1) builder.invalid(`'${name}' takes ${update.length} arguments`);
  const operands = values.map((value) => convert(builder, value, type.elem).registers[0]);
  const old = builder.register();
  const access = accessOf(builder, target, operands.length > 0);
  builder.emit(atomicOp(builder.core, access, target, update, old, operands), 1);
  target.region.atomicRoles.add(role);
  builder.emit(atomicOrderOp(builder.core, access, role));
  if (access.writes) builder.wrote(access);
  if (name === 'atomicStore') return [];
  return operands.length === 2 ? [old, builder.binary('equal', old, operands[0])] : [old];
}

function combiners(scalar: Scalar): Record<string, Combiner> {
  const and = { combine: (a: number, b: number) => a & b, identity: -1 };
  const or = { combine: (a: number, b: number) => a | b, identity: 0 };
  return {
    Add: { combine: (a, b) => a + b, identity: 0 },
    Mul: { combine: scalar === 'f32' ? (a, b) => a * b : Math.imul, identity: 1 },
    Min: { combine: Math.min, identity: Infinity },
    Max: { combine: Math.max, identity: -Infinity },
    Xor: { combine: (a, b) => a ^ b, identity: 0 },
    And: and,
    All: and,
    Or: or,
    Any: or,
  };
}

const ROUTES: Record<string, Route> = {
  subgroupBroadcast: (_, lane) => lane,
  subgroupBroadcastFirst: (_, __, first) => first,
  subgroupShuffle: (_, lane) => lane,
  subgroupShuffleUp: (own, delta) => own - delta,
  subgroupShuffleDown: (own, delta) => own + delta,
  subgroupShuffleXor: (own, mask) => own ^ mask,
  quadBroadcast: (own, lane) => (own & ~3) + lane,
  quadSwapX: (own) => own ^ 1,
  quadSwapY: (own) => own ^ 2,
  quadSwapDiagonal: (own) => own ^ 3,
};

/** A shuffle or a vote is one step, and a reduction or a scan is the log b steps of its tree. */
export function subgroup(builder: Builder, name: string, [first, second]: Value[], result: Type): Register[] {
  const { core } = builder;
  core.tally.subgroupLine ??= builder.line;
  const emit = (steps: number, make: (out: Register) => Op): Register => {
    const out = builder.register();
    builder.emit(make(out), steps);
    return out;
  };
  if (name === 'subgroupElect') return [emit(1, (out) => electOp(core, out))];
  if (name === 'subgroupBallot') {
    const outs = builder.registers(4);
    builder.emit(ballotOp(core, outs, convert(builder, first, boolType).registers[0]), 1);
    return outs;
  }
  const { registers } = convert(builder, first, result);
  if (name in ROUTES) {
    const wanted = second?.kind === 'abstract' ? u32Type : undefined;
    const operand = second ? convert(builder, second, wanted).registers[0] : builder.constant(0);
    return registers.map((value) => emit(1, (out) => shuffleOp(core, ROUTES[name], out, value, operand)));
  }
  const [, scan, operation] = /^subgroup(Inclusive|Exclusive)?(\w+)$/.exec(name)!;
  const reach = scan === 'Inclusive' ? 'inclusive' : scan ? 'exclusive' : 'all';
  const scalar = scalarOf(builder, result);
  const combiner = combiners(scalar)[operation];
  const steps = scalar === 'bool' ? 1 : core.shift;
  return registers.map((value) => emit(steps, (out) => combineOp(core, scalar, combiner, reach, out, value)));
}
