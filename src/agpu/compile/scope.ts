import type { DeclIdent, ExpressionElem, FnElem } from 'wesl/core';
import { Core } from '../execute/core';
import type { LoopCondition } from '../execute/endless-loops';
import type { Op } from '../execute/lanes';
import type { CountedLine } from '../tally';
import type { EntryAnalysis } from './analysis';
import type { Builder, WriteObserver } from './builder';
import type { MemoryReference, Pointer, VariableRef } from './references';
import type { Value } from './values';

/** What an expression gives. */
export type Operand = Value | VariableRef | Pointer;

/** The end of a construct that lanes may jump to. */
export interface Target {
  id: number;
  used: boolean;
}

/** One call of a function, compiled in place. */
export interface CallFrame {
  fn?: FnElem;
  /** The parameters, and the local names that are in scope. */
  names: Map<DeclIdent, Operand>;
  targets: { break?: Target; continue?: Target; return?: Target };
  /** The innermost loop: the conditions on which it is left, and the comparisons among them so far. */
  loop?: { exits: ExpressionElem[]; comparisons: LoopCondition[] };
  /** Receives what the function returns. */
  result?: VariableRef;
}

/** A place between two statements, and what the kernel can see there. */
export interface Breakpoint {
  line: CountedLine;
  /** The function's name. */
  within: string;
  names: [string, Operand][];
  memory: MemoryReference[];
}

/** Adds operations of its own to the kernels that a machine compiles. A run without one pays nothing. */
export interface Observer extends WriteObserver {
  beforeStatement(core: Core, breakpoint: Breakpoint): Op;
  /** A statement that the source map marks as a probe is none of the user's, and goes here instead. */
  afterProbe(core: Core, probe: number, value: Operand): Op;
}

/** What the compilers of expressions and statements work with. */
export interface Scope {
  builder: Builder;
  frame: CallFrame;
  /** The module's variables, and those of its constants that have been used. */
  globals: Map<DeclIdent, Operand>;
  analysis: EntryAnalysis;
  observer?: Observer;
  subgroups: boolean;
  loopBudget: number;
  newTarget(): Target;
  /** Compiles a call in place. It comes from statements.ts, which itself needs expressions. */
  call(scope: Scope, fn: FnElem, args: (Value | Pointer)[]): Value;
}
