import type { Module } from '../module';
import { errorAt } from '../source';

/** Refuses a module, at this node, unless a rule holds. */
export function demand(module: Module, holds: unknown, node: { start: number }, message: string): void {
  if (!holds) throw errorAt(module.source, node.start, message);
}
