import type { Type } from 'wesl/core';
import type { Triple } from '../gpu/machine';
import type { AtomicRole } from '../wgsl/analysis/atomic-roles';
import type { Layout, Scalar } from '../wgsl/layout';
import type { Place } from '../wgsl/source';
import type { TexelFormat } from '../wgsl/texels';
import type { OperationName } from './operations';

// The intermediate form of a kernel: structured control flow around blocks of scalar operations. Calls are expanded,
// and constants are folded. All active lanes of a workgroup do one operation before any does the next.

/**
 * One word for each lane. A bool is 0 or 1. A temporary is assigned by one operation, or is an input. A variable is
 * declared by one `move`, and may be assigned again. `id` is its index in the kernel's `registers`.
 */
export type Register = { id: number } & ({ kind: 'constant'; bits: number } | { kind: 'temporary' | 'variable' });

/** A module's variable in memory. */
export interface Region {
  name: string;
  space: 'storage' | 'workgroup' | 'uniform';
  layout: Layout;
  writable: boolean;
  /** The ways in which the kernel uses its atomics. */
  atomicRoles: Set<AtomicRole>;
  /** Whether the kernel writes single components of vectors in it. */
  writtenByComponent?: boolean;
  /** A texture lies in storage, and its `layout` is that of its words. */
  texture?: { format: TexelFormat };
}

export type TextureRegion = Region & Required<Pick<Region, 'texture'>>;
export type TextureAxis = 'width' | 'height' | 'layers';

export type BuiltinInput =
  | 'local_invocation_id'
  | 'local_invocation_index'
  | 'workgroup_id'
  | 'workgroup_index'
  | 'num_workgroups'
  | 'subgroup_invocation_id'
  | 'subgroup_id'
  | 'subgroup_size'
  | 'num_subgroups';

/** A register that has its value before a workgroup starts. A runtime-sized array starts at byte `base` of its region. */
export type Input = { out: Register } & (
  | { name: BuiltinInput; axis: number }
  | { name: 'arrayLength'; region: Region; base: number; stride: number }
  | { name: 'textureSize'; region: Region; side: TextureAxis }
);

/** One of the two values of a `select`. What goes wrong in it does no harm if it is dropped, unless it `writes`. */
export interface SelectSide {
  outer?: SelectSide;
  writes: boolean;
  /** Whether anything in it can go wrong. */
  fallible: boolean;
}

/** A place in a variable: `base + offset`. It counts bytes in memory, and registers in a lane's own variable. */
export interface Position {
  base: number;
  /** It comes from an `index`, and is -1 out of bounds. Without one it is the constant 0. */
  offset: Register;
}

/** A scalar, `offset` bytes from an access's address. One of 1 or 2 `bytes` is in the low bits of its register. */
export interface Part {
  offset: number;
  bytes: number;
}

export interface Access extends Position {
  region: Region;
  /** The scalars that a lane touches, in ascending order. */
  parts: Part[];
  /** For a write to one component, the size of its vector: WGSL lets such a write touch all of it. */
  vectorSize?: number;
}

export type AtomicName =
  | 'load'
  | 'store'
  | 'add'
  | 'subtract'
  | 'minSigned'
  | 'minUnsigned'
  | 'maxSigned'
  | 'maxUnsigned'
  | 'and'
  | 'or'
  | 'xor'
  | 'compareExchange';

/** How a shuffle finds the lane that it reads, from its operand. */
export type Route = 'lane' | 'first' | 'up' | 'down' | 'xor' | 'quad';

/** A value that the debugger can show. */
export interface NamedValue {
  name: string;
  type: Type;
  registers: Register[];
}

/** What an operation does. It reads `inputs`, and any `offset` and `array`, and then assigns to `outs`. */
export type Action =
  | { kind: 'compute'; name: OperationName }
  /** Copies each input in turn. One that `declares` gives its outs their first value. */
  | { kind: 'move'; declares: boolean }
  /** From the inputs offset, index and length, gives `offset + index * stride`, or -1 out of bounds. */
  | {
      kind: 'index';
      variable: string;
      signed: boolean;
      stride: number;
      unit: 'byte' | 'register';
      axis?: TextureAxis | 'levels';
      side?: SelectSide;
    }
  /** Reads or writes registers of a lane's own `array`, at a computed position. */
  | ({ kind: 'gather'; array: Register[] } & Position)
  | ({ kind: 'scatter'; array: Register[] } & Position)
  | ({ kind: 'load' } & Access)
  | ({ kind: 'store' } & Access)
  /** Gives what it found. An exchange is a `store` whose result is used. A load or a store may stand for a plain one. */
  | ({ kind: 'atomic'; name: AtomicName; role: AtomicRole; isPlain: boolean } & Access)
  /** Combines the input over a warp's active lanes: all of them, or those up to or before each. */
  | { kind: 'combine'; name: OperationName; identity: number; reach: 'all' | 'inclusive' | 'exclusive' }
  | { kind: 'shuffle'; route: Route }
  | { kind: 'ballot' }
  | { kind: 'elect' }
  /** Does nothing. It stands for the step of the branch, barrier or turn of a loop that follows. */
  | { kind: 'control' }
  /** Warns of a value that WGSL does not define. The inputs are the result of `name`, and then its arguments. */
  | { kind: 'checkValue'; name: string; side?: SelectSide }
  /** Passes on the faults of the side of a `select` that the inputs choose. */
  | { kind: 'chooseSide'; sides: SelectSide[] }
  /** Only for the debugger: the point before a statement of the function `within`, and the value of a probe. */
  | { kind: 'statement'; within: string; values: NamedValue[] }
  | { kind: 'probe'; probe: number; value: NamedValue };

/** `steps` is what the model counts for each warp that runs it. One line is always the same object. */
export type Operation = Action & { line: Place; steps: number; inputs: Register[]; outs: Register[] };
export type OperationOf<Kind extends Operation['kind']> = Extract<Operation, { kind: Kind }>;
export type MemoryOperation = OperationOf<'load' | 'store' | 'atomic'>;

/** Operations that the same lanes run from first to last. `id` is its index in the kernel's `blocks`. */
export interface Block {
  kind: 'block';
  id: number;
  operations: Operation[];
}

/**
 * Each lane runs `arms[way]`. An `if` has its `else` first, and the last arm runs first.
 * That of `&&` or `||` is not `counted` among the divergent branches.
 */
export interface Branch {
  kind: 'branch';
  line: Place;
  way: Register;
  arms: Statement[][];
  counted: boolean;
}

/** The two sides of a comparison. */
export interface Comparison {
  left: Register;
  right: Register;
  scalar: Scalar;
}

/** All that the choices inside a loop depend on. */
export interface Steering {
  registers: Register[];
  regions: Region[];
}

/** Repeats `head` and `body` until every lane has left, by a `leave` or a jump. A `break` jumps to `label`. */
export interface Loop {
  kind: 'loop';
  line: Place;
  label: number;
  /** The condition of a `for` or a `while`. */
  head: Statement[];
  body: Statement[];
  /** The comparisons on which it is left. */
  comparisons: Comparison[];
  hasBudget: boolean;
  /** It takes an analysis that most loops never need. */
  steering(): Steering;
}

/** The lanes whose `condition` is not `stay` leave the loop in whose head or body this stands. */
export interface Leave {
  kind: 'leave';
  line: Place;
  condition: Register;
  stay: 0 | 1;
}

/** Lanes that jump to `label` wait at the end of `body`, which is a function's, a switch's or one turn's. */
export interface Labelled {
  kind: 'labelled';
  label: number;
  body: Statement[];
}

export interface Barrier {
  kind: 'barrier';
  line: Place;
  memory: 'storage' | 'workgroup' | 'texture';
}

export type Statement = Block | Branch | Loop | Leave | Labelled | Barrier | { kind: 'jump'; label: number };

export interface KernelIr {
  entry: string;
  workgroupSize: Triple;
  lanes: number;
  /** The width of a warp. */
  b: number;
  registers: Register[];
  inputs: Input[];
  regions: Region[];
  body: Statement[];
  blocks: Block[];
  /** The first line that uses subgroups. */
  subgroupLine?: Place;
}

/** The lists of statements directly inside one, in the order in which they run. */
export function listsIn(statement: Statement): Statement[][] {
  if (statement.kind === 'branch') return statement.arms.toReversed();
  if (statement.kind === 'loop') return [statement.head, statement.body];
  return statement.kind === 'labelled' ? [statement.body] : [];
}

/** Every statement at any depth, each before those inside it. */
export function statementsIn(list: Statement[], found: Statement[] = []): Statement[] {
  for (const statement of list) {
    found.push(statement);
    for (const inner of listsIn(statement)) statementsIn(inner, found);
  }
  return found;
}

export function isMemoryOperation(operation: Operation): operation is MemoryOperation {
  return 'region' in operation;
}

/** The words that a lane's access touches, counted from the one that its address is in. */
export function wordsOf({ parts }: Access): number[] {
  return [...new Set(parts.map(({ offset }) => offset >> 2))];
}

export function writesMemory(operation: MemoryOperation): boolean {
  return operation.inputs.length > 0;
}
