import type { OperationOf } from '../ir';
import { OPERATIONS } from '../operations';
import type { Core } from './core';

/** Carries out an operation by its definition, for each of these lanes, or once if its result is uniform. */
export function compute(core: Core, { name, inputs, outs: [out] }: OperationOf<'compute'>, set: number): void {
  const { from, to, apply } = OPERATIONS[name];
  const { heap, area } = core;
  const [a, b, c, d] = [0, 1, 2, 3].map((index) => {
    const register = inputs[index] ?? inputs[0];
    const words = heap.scalars[from[index] ?? from.at(-1)];
    return { words, at: core.wordOf(register), mask: area.varies(register) ? -1 : 0 };
  });
  const [results, at] = [heap.scalars[to], core.wordOf(out)];
  for (const lane of area.varies(out) ? core.lanes(set) : [0]) {
    results[at + lane] = apply(
      a.words[a.at + (lane & a.mask)],
      b.words[b.at + (lane & b.mask)],
      c.words[c.at + (lane & c.mask)],
      d.words[d.at + (lane & d.mask)],
    );
  }
  if (!area.varies(out)) core.fill(out, heap.i32[at]);
}
