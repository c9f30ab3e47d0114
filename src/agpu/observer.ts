import type { MemoryReference } from './compile/references';
import type { Operand } from './compile/scope';
import type { Core } from './execute/core';
import type { Op } from './execute/lanes';
import type { Access } from './execute/memory';
import type { Line } from './tally';

export const PROBE = 'lockstep_probe_';

/** A place between two statements, and what the kernel can see there. */
export interface Stop {
  line: Line;
  /** The function's name. */
  within: string;
  names: [string, Operand][];
  memory: MemoryReference[];
}

/** Adds operations of its own to the kernels that a machine compiles. A run without one pays nothing. */
export interface Observer {
  beforeStatement?(core: Core, stop: Stop): Op;
  /** A `let` whose name starts with `PROBE` is no statement of the user's, and goes here instead. */
  afterProbe?(core: Core, name: string, value: Operand): Op;
  /** The operation finds the addresses that were written in `core.addresses`. */
  afterWrite?(core: Core, access: Access): Op | undefined;
}
