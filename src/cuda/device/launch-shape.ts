import type { Triple } from '../../gpu/machine';
import type { Place, Source } from '../../wgsl/source';
import type { Func, Variable } from '../tree/tree';
import { type Field, type Type, argumentBlock, scalarsOf } from '../tree/types';

export const WARP_SIZE = 32;

/** Where a pointer leads that no kernel may follow. */
export type Nowhere = 'null' | 'host' | 'freed';

/** All that a kernel's translation depends on. Launches of one shape share one pipeline. */
export interface LaunchShape {
  block: Triple;
  sharedBytes: number;
  /**
   * For each pointer among the arguments: the allocation that it leads to, numbered from 0 in the order of their first
   * use, and whether it points anywhere but at its start.
   */
  pointers: ({ allocation: number; shifted: boolean } | Nowhere)[];
  /**
   * For a kernel that reads or writes pointers in device memory: the number that each allocation has in a pointer.
   * Those of the arguments come first, and then all that stored pointers lead to.
   */
  allocationIds?: number[];
  /** The machine's subgroups are exactly one warp wide. */
  nativeWarps: boolean;
  maxLanes: number;
}

/** Something that a thread tells the host. */
export type Message = { place: Place } & (
  | { kind: 'print'; format: number[]; types: Type[] }
  | { kind: 'assertion'; text: number[] }
  | { kind: 'stray-pointer'; name: string; to: Nowhere | 'unset' }
  | { kind: 'misaligned'; type: Type }
  | { kind: 'divergent-barrier' }
);

/** Messages that are faults have numbers from here on. */
export const FIRST_FAULT = 0x8000;

export interface BufferBinding {
  name: string;
  /** An allocation of the shape's, or a `__device__` variable. */
  of: number | Variable;
  /** The first line that writes it. */
  writtenAt?: Place;
  holdsPointers?: boolean;
}

export interface TranslatedKernel {
  source: Source;
  entry: string;
  buffers: BufferBinding[];
  /** The members of the uniform `launch` that hold the scalars of `argumentsOf`, in their order. */
  members: string[];
  /** The workgroups that a block is cut into, if it is larger than the machine takes and its threads never meet. */
  parts: number;
  lanes: number;
  workgroupBytes: number;
  prints: Message[];
  faults: Message[];
  /** By the numbers that printed pointers carry. */
  strings: Map<number, number[]>;
  /** How the library that it uses differs from NVIDIA's. */
  caveats: string[];
  /** The variables that it reads, and never sets. */
  unset: Variable[];
  /** The first line that computes with a `double`, and that counts on a warp's lanes running in step. */
  doubleAt?: Place;
  lockstepAt?: Place;
  /** The first `__threadfence()`, and the first atomic that takes a lock. With either, blocks must run one at a time. */
  fenceAt?: Place;
  lockAt?: Place;
  /** The first store of less than a word to shared or global memory. */
  narrowStoreAt?: Place;
}

/** The scalars of a kernel's arguments, where they lie in the block that a launch hands over. */
export function argumentsOf(kernel: Func): Field[] {
  return argumentBlock(kernel.type).struct.fields.flatMap(({ type, offset }, index) =>
    scalarsOf(type, kernel.parameters[index].name, offset),
  );
}
