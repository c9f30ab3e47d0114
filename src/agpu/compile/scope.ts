import type { DeclIdent, ExpressionElem, FnElem } from 'wesl/core';
import type { LoopCondition } from '../execute/endless-loops';
import type { Analysis } from './analysis';
import type { Builder } from './builder';
import type { Pointer, Reference } from './references';
import type { Value } from './values';

/** What an expression gives. */
export type Operand = Value | Reference | Pointer;

/** The end of a construct that lanes may jump to. */
export interface Target {
  id: number;
  used: boolean;
}

/** One call of a function, compiled in place. */
export interface Frame {
  fn?: FnElem;
  /** The parameters, and the local names that are in scope. */
  names: Map<DeclIdent, Operand>;
  targets: { break?: Target; continue?: Target; return?: Target };
  /** The innermost loop: the conditions on which it is left, and the comparisons among them so far. */
  loop?: { exits: ExpressionElem[]; comparisons: LoopCondition[] };
  /** Receives what the function returns. */
  result?: Reference;
}

/** What the compilers of expressions and statements work with. */
export interface Scope {
  builder: Builder;
  frame: Frame;
  /** The module's variables, and those of its constants that have been used. */
  globals: Map<DeclIdent, Operand | 'evaluating'>;
  analysis: Analysis;
  subgroups: boolean;
  loopBudget: number;
  newTarget(): Target;
  /** Compiles a call in place. It comes from statements.ts, which itself needs expressions. */
  call(scope: Scope, fn: FnElem, args: (Value | Pointer)[]): Value;
}
