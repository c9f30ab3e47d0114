import { type Block, type Statement, listsIn } from '../agpu/ir';
import type { Place } from '../wgsl/source';
import type { DispatchSample } from './sample/counts';

/** Fewer active lanes than this share of those before count as a split. */
const SPLIT_BELOW = 0.9;

/** A branch or a loop after which warps run with idle lanes. */
export interface Split {
  line: Place;
  isLoop: boolean;
  /** The share of the warps that would do, if the active lanes lay side by side. */
  needed: number;
}

/** For each block that was run, the splits that it lies behind. */
export function splitsOf({ kernel, blocks }: DispatchSample): Map<Block, Split[]> {
  const found = new Map<Block, Split[]>();
  const walk = (list: Statement[], outer: Split[], lanesBefore: number, last?: Statement): void => {
    let [splits, lanesInWarp, cause] = [outer, lanesBefore, last];
    for (const statement of list) {
      if (statement.kind === 'branch' || statement.kind === 'loop') cause = statement;
      if (statement.kind !== 'block') {
        const lists = statement.kind === 'loop' ? [listsIn(statement).flat()] : listsIn(statement);
        for (const inner of lists) walk(inner, splits, lanesInWarp, cause);
        continue;
      }
      const [runs, warps, lanes] = [blocks.runs, blocks.warps, blocks.lanes].map((counts) => counts[statement.id]);
      if (!warps) continue;
      if (cause && 'line' in cause && lanes / warps < SPLIT_BELOW * lanesInWarp) {
        // However few lanes are left, they need one warp.
        const needed = Math.max(lanes / lanesInWarp, runs) / warps;
        splits = [...splits, { line: cause.line, isLoop: cause.kind === 'loop', needed }];
        lanesInWarp = lanes / warps;
      }
      found.set(statement, splits);
    }
  };
  walk(kernel.body, [], kernel.lanes / Math.ceil(kernel.lanes / kernel.b));
  return found;
}
