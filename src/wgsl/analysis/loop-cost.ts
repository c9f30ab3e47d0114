import type { AbstractElem, FnElem } from 'wesl/core';
import { type Module, declarationUsedBy } from '../module';
import { childrenOf, isLoop, spaceOf } from '../syntax/tree';
import { shortLoopTurns } from './counted-loop';
import { builtinCalled, calledFunction, isAtomicCall, rootOf } from './flow';
import { BARRIER } from './uniformity';

// Rough and cautious costs on a GPU, in sums. An atomic in storage is dear because all invocations may queue for one word.
const COSTS = {
  operator: 1,
  builtin: 4,
  guard: 8,
  workgroup: 4,
  barrier: 32,
  storage: 32,
  workgroupAtomic: 64,
  storageAtomic: 2048,
};
/** A counted loop that costs more than this is guarded like any other. */
const MAX_UNGUARDED_COST = 2 ** 18;

/** What the loops of a module cost. */
export class LoopCosts {
  private readonly functions = new Map<FnElem, number>();
  private readonly turns = new Map<AbstractElem, number>();

  constructor(private readonly module: Module) {}

  /** One turn of a loop, but for the guarded loops inside it, which count for themselves. */
  turn(loop: AbstractElem): number {
    if (!this.turns.has(loop)) this.turns.set(loop, COSTS.guard + this.inside(loop));
    return this.turns.get(loop)!;
  }

  /** A plainly short loop is often unrolled, and a guard in each copy slows both the compiler and the kernel. */
  needsGuard(loop: AbstractElem): boolean {
    return !(shortLoopTurns(this.module, loop) * this.turn(loop) <= MAX_UNGUARDED_COST);
  }

  private inside(node: AbstractElem): number {
    return childrenOf(node).reduce((sum, child) => sum + this.of(child), 0);
  }

  private of(node: AbstractElem): number {
    if (!isLoop(node)) return this.own(node) + this.inside(node);
    return this.needsGuard(node) ? COSTS.guard : shortLoopTurns(this.module, node) * this.turn(node);
  }

  private own(node: AbstractElem): number {
    const { module } = this;
    const fn = calledFunction(module, node);
    if (fn) {
      // The first entry ends a recursion, which the compiler refuses.
      if (!this.functions.has(fn)) {
        this.functions.set(fn, 0);
        this.functions.set(fn, this.of(fn.body));
      }
      return this.functions.get(fn)!;
    }
    if (isAtomicCall(module, node) && node.arguments.length)
      return spaceOf(rootOf(module, node.arguments[0])) === 'workgroup' ? COSTS.workgroupAtomic : COSTS.storageAtomic;
    const builtin = builtinCalled(module, node);
    if (builtin) return BARRIER.test(builtin) ? COSTS.barrier : COSTS.builtin;
    const space = spaceOf(declarationUsedBy(module, node));
    if (space === 'storage' || space === 'workgroup') return COSTS[space];
    return node.kind === 'binary-expression' || node.kind === 'assign' ? COSTS.operator : 0;
  }
}
