import { randomStream } from '../../common/random';
import { type FitnessCase, numberedCase, toColumns } from './cases';
import { missesOf } from './reference';
import type { TargetFunction } from './target';

const MAX_CELLS = 2048;

export interface Picture {
  inputs: string[];
  /** The best tree in postfix order. There is none before a run. */
  nodes?: number[];
  /** Cases row by row. A cell is the wanted output, or 2 where the tree is wrong. */
  map: { width: number; cells: Uint8Array; whole: boolean; byAddress: boolean };
}

/** A multiplexer's map has a row for each address. Any other shows its cases in order, evenly thinned. */
function layOut(target: TargetFunction, count: number): { width: number; caseAt(index: number): FitnessCase } {
  if (target.kind !== 'multiplexer') {
    const width = Math.min(count, 2 ** Math.ceil(Math.log2(count) / 2 + 0.5));
    const random = randomStream(0, 0);
    const step = Math.floor(target.cases / count);
    return {
      width,
      caseAt: (index) => numberedCase(target, Math.floor((index * target.cases) / count) + (random(index) % step)),
    };
  }
  const width = count >> target.addressBits;
  const random = randomStream(0, 0);
  return {
    width,
    caseAt: (index) => {
      const data = count === target.cases ? index % width : random(2 * index);
      return [(data << target.addressBits) | Math.floor(index / width), random(2 * index + 1), random(~index)];
    },
  };
}

export function pictureMaker(target: TargetFunction): (nodes?: number[]) => Picture {
  const count = Math.min(MAX_CELLS, target.cases);
  const { width, caseAt } = layOut(target, count);
  const columns = toColumns(target, count, caseAt);
  return (nodes) => {
    const [misses] = nodes ? missesOf(nodes, columns) : [];
    const bit = (words: Int32Array, index: number): number => (words[index >> 5] >>> index) & 1;
    const cells = Uint8Array.from({ length: count }, (_, index) =>
      misses && bit(misses, index) ? 2 : bit(columns.wanted, index),
    );
    return {
      inputs: target.inputs,
      nodes,
      map: { width, cells, whole: count === target.cases, byAddress: target.kind === 'multiplexer' },
    };
  };
}
