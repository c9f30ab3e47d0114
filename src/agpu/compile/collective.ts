import { type Type, boolType, u32Type } from 'wesl/core';
import type { AtomicRole } from '../../wgsl/analysis/atomic-roles';
import type { Scalar } from '../../wgsl/layout';
import type { AtomicName, Barrier, Register, Route } from '../ir';
import { bitsOf } from '../operations';
import type { Builder } from './builder';
import { roundToHalf } from './halves';
import { operationFor } from './operators';
import { type MemoryReference, accessOf, load } from './references';
import { type Concrete, type Value, convert, scalarOf } from './values';

// The built-in functions through which invocations meet: barriers, atomics and subgroup operations.

export function barrier(builder: Builder, memory: Barrier['memory']): void {
  builder.countControl();
  builder.add({ kind: 'barrier', line: builder.line, memory });
}

export function uniformLoad(builder: Builder, source: MemoryReference): Concrete {
  if (source.space !== 'workgroup') builder.invalid("'workgroupUniformLoad' takes a pointer to workgroup memory");
  barrier(builder, 'workgroup');
  const value = load(builder, source.type.kind === 'atomic' ? { ...source, type: source.type.elem } : source);
  barrier(builder, 'workgroup');
  return value;
}

/** What each function does to a u32 and to an i32, and how many values it takes. */
const ATOMICS: Record<string, { unsigned: AtomicName; signed?: AtomicName; operands: number } | undefined> = {
  atomicLoad: { unsigned: 'load', operands: 0 },
  atomicStore: { unsigned: 'store', operands: 1 },
  atomicExchange: { unsigned: 'store', operands: 1 },
  atomicAdd: { unsigned: 'add', operands: 1 },
  atomicSub: { unsigned: 'subtract', operands: 1 },
  atomicMin: { unsigned: 'minUnsigned', signed: 'minSigned', operands: 1 },
  atomicMax: { unsigned: 'maxUnsigned', signed: 'maxSigned', operands: 1 },
  atomicAnd: { unsigned: 'and', operands: 1 },
  atomicOr: { unsigned: 'or', operands: 1 },
  atomicXor: { unsigned: 'xor', operands: 1 },
  atomicCompareExchangeWeak: { unsigned: 'compareExchange', operands: 2 },
};

export function atomic(
  builder: Builder,
  name: string,
  target: MemoryReference,
  values: Value[],
  role: AtomicRole,
): Register[] {
  const { type } = target;
  if (type.kind !== 'atomic') builder.invalid(`'${name}' takes a pointer to an atomic`);
  const known = ATOMICS[name] ?? builder.invalid(`'${name}' is not a function`);
  if (values.length !== known.operands) builder.invalid(`'${name}' takes ${known.operands + 1} arguments`);
  const operands = values.map((value) => convert(builder, value, type.elem).registers[0]);
  const update = (type.elem.scalar === 'i32' && known.signed) || known.unsigned;
  const access = accessOf(builder, target, operands.length > 0);
  const isPlain = !!builder.options.fromCuda && (name === 'atomicLoad' || name === 'atomicStore');
  const [old] = builder.emit(
    { kind: 'atomic', name: update, role, isPlain, ...access },
    1,
    operands,
    builder.registers(1),
  );
  target.region.atomicRoles.add(role);
  if (name === 'atomicStore') return [];
  return operands.length === 2 ? [old, builder.compute('equal', old, operands[0])] : [old];
}

const EXTREMES: Partial<Record<Scalar, number[]>> = { i32: [-(2 ** 31), 2 ** 31 - 1], u32: [0, 2 ** 32 - 1] };

/** The operator that a reduction or a scan applies, and the value that it leaves others unchanged with. */
function combiner(name: string, scalar: Scalar): [operator: string, identity: number] {
  const [lowest, highest] = EXTREMES[scalar] ?? [-Infinity, Infinity];
  const combiners: Record<string, [string, number]> = {
    Add: ['+', 0],
    Mul: ['*', 1],
    Min: ['min', highest],
    Max: ['max', lowest],
    Xor: ['^', 0],
    And: ['&', -1],
    All: ['&', 1],
    Or: ['|', 0],
    Any: ['|', 0],
  };
  return combiners[name];
}

/** The route of each shuffle, and its operand where the call has none. */
const SHUFFLES: Record<string, [Route, number?] | undefined> = {
  subgroupBroadcast: ['lane'],
  subgroupBroadcastFirst: ['first'],
  subgroupShuffle: ['lane'],
  subgroupShuffleUp: ['up'],
  subgroupShuffleDown: ['down'],
  subgroupShuffleXor: ['xor'],
  quadBroadcast: ['quad'],
  quadSwapX: ['xor', 1],
  quadSwapY: ['xor', 2],
  quadSwapDiagonal: ['xor', 3],
};

/** A shuffle or a vote is one step, and a reduction or a scan is the log b steps of its tree. */
export function subgroup(builder: Builder, name: string, [first, second]: Value[], result: Type): Register[] {
  builder.subgroupLine ??= builder.line;
  if (name === 'subgroupElect') return builder.emit({ kind: 'elect' }, 1, [], builder.registers(1));
  if (name === 'subgroupBallot')
    return builder.emit({ kind: 'ballot' }, 1, convert(builder, first, boolType).registers, builder.registers(4));
  const { registers } = convert(builder, first, result);
  if (SHUFFLES[name]) {
    const [route, fixed = 0] = SHUFFLES[name];
    const wanted = second?.kind === 'abstract' ? u32Type : undefined;
    const operand = second ? convert(builder, second, wanted).registers[0] : builder.constant(fixed);
    return registers.flatMap((value) =>
      builder.emit({ kind: 'shuffle', route }, 1, [value, operand], builder.registers(1)),
    );
  }
  const [, scan, combination] = /^subgroup(Inclusive|Exclusive)?(\w+)$/.exec(name)!;
  const reach = scan === 'Inclusive' ? 'inclusive' : scan ? 'exclusive' : 'all';
  const scalar = scalarOf(builder, result);
  const [operator, identity] = combiner(combination, scalar);
  const combine = { name: operationFor(builder, operator, scalar), identity: bitsOf(identity, scalar), reach } as const;
  const steps = scalar === 'bool' ? 1 : Math.log2(builder.options.b);
  return registers.map((value) => {
    const [out] = builder.emit({ kind: 'combine', ...combine }, steps, [value], builder.registers(1));
    return scalar === 'f16' ? roundToHalf(builder, out) : out;
  });
}
