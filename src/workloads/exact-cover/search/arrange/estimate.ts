import { randomStream } from '../../../common/random';
import { type SearchNode, type SearchTable, branchesOf, childOf, fits, rootOf } from './table';

export interface Estimate {
  /** Tests of a choice against a mask in the whole search. */
  tests: number;
  /** Those that the estimate itself made. */
  spent: number;
}

/**
 * Sizes a search by following an even sample of at most `width` nodes of each level. That is good enough to rank
 * two orders of the items, and far too rough for a progress bar.
 */
export function estimate(table: SearchTable, width: number): Estimate {
  const random = randomStream(1, 0);
  let level = [rootOf(table)];
  let [tests, spent, standsFor] = [0, 0, 1];
  while (level.length) {
    const before = spent;
    const parents: SearchNode[] = [];
    const slots: number[] = [];
    for (const node of level) {
      const test = (slot: number): boolean => {
        spent++;
        return fits(table, node, slot);
      };
      for (const slot of branchesOf(table, node, test) ?? []) {
        parents.push(node);
        slots.push(slot);
      }
    }
    tests += standsFor * (spent - before + 4 * level.length);
    const step = Math.max(1, slots.length / width);
    level = Array.from({ length: Math.min(width, slots.length) }, (_, stratum) => {
      const at = step > 1 ? Math.floor((stratum + random(spent + stratum) / 2 ** 32) * step) : stratum;
      return childOf(table, parents[at], slots[at]);
    });
    standsFor *= step;
  }
  return { tests, spent };
}
