import { randomStream } from '../../common/random';
import { type Case, numberedCase, toColumns } from './cases';
import type { Goal } from './target';
import { missesOf } from './reference';

const MAX_CELLS = 2048;

export interface Picture {
  inputs: string[];
  /** The best tree in postfix order. There is none before a run. */
  nodes?: number[];
  /** Cases row by row. A cell is the wanted output, or 2 where the tree is wrong. */
  map: { width: number; cells: Uint8Array; whole: boolean; byAddress: boolean };
}

/** A multiplexer's map has a row for each address. Any other shows its cases in order, evenly thinned. */
function layOut(goal: Goal, count: number): { width: number; caseAt(index: number): Case } {
  if (goal.kind !== 'multiplexer') {
    const width = Math.min(count, 2 ** Math.ceil(Math.log2(count) / 2 + 0.5));
    const random = randomStream(0, 0);
    const step = Math.floor(goal.cases / count);
    return {
      width,
      caseAt: (index) => numberedCase(goal, Math.floor((index * goal.cases) / count) + (random(index) % step)),
    };
  }
  const width = count >> goal.addressBits;
  const random = randomStream(0, 0);
  return {
    width,
    caseAt: (index) => {
      const data = count === goal.cases ? index % width : random(2 * index);
      return [(data << goal.addressBits) | Math.floor(index / width), random(2 * index + 1), random(~index)];
    },
  };
}

export function painterOf(goal: Goal): (nodes?: number[]) => Picture {
  const count = Math.min(MAX_CELLS, goal.cases);
  const { width, caseAt } = layOut(goal, count);
  const columns = toColumns(goal, count, caseAt);
  return (nodes) => {
    const [misses] = nodes ? missesOf(nodes, columns) : [];
    const bit = (words: Int32Array, index: number): number => (words[index >> 5] >>> index) & 1;
    const cells = Uint8Array.from({ length: count }, (_, index) =>
      misses && bit(misses, index) ? 2 : bit(columns.wanted, index),
    );
    return {
      inputs: goal.inputs,
      nodes,
      map: { width, cells, whole: count === goal.cases, byAddress: goal.kind === 'multiplexer' },
    };
  };
}
