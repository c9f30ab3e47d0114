import type { Job } from '../../../workload';
import type { SearchTable } from '../arrange/table';
import { depthBound } from '../cover';
import type { Problem } from '../problem';
import { type SearchEngine, affordableThreads } from './engine';
import { SolutionBuffer } from './solution-buffer';

const NODE_BYTES = 8;

/** The most children that one node can have. */
function widest({ open, windows }: SearchTable): number {
  const chain = new Uint32Array(windows.length / 2);
  for (let window = chain.length - 1; window >= 0; window--)
    chain[window] = windows[2 * window] + (windows[2 * window + 1] && chain[windows[2 * window + 1]]);
  return Math.max(1, ...chain.subarray(0, open));
}

/**
 * Level by level. Each level has the same room. Where the children of a level's nodes do not fit, fewer parents
 * are expanded and their subtrees finished first, so a frontier of any size gets done.
 */
export async function frontier(job: Job<Problem>): Promise<SearchEngine> {
  const { machine, problem } = job;
  const expand = await job.compile('main');
  const depth = depthBound(problem);

  return async function* (results, loaded) {
    const { table } = results.arrangement;
    const share = Math.floor(job.tuning.search.frontierBytes / NODE_BYTES / (depth + 1));
    const room = Math.max(widest(table), Math.min(share, problem.buffer ?? share));
    const maxParents = Math.min(affordableThreads(table), 65535 * expand.lanes);
    const nodes = machine.allocate('nodes', (depth + 1) * room * NODE_BYTES);
    const solutions = new SolutionBuffer(machine, results, depth, problem.buffer);
    const sizes = [1];
    const done = [0];
    const strides = Array.from({ length: depth + 1 }, () => maxParents);

    while (sizes.length) {
      const level = sizes.length - 1;
      const count = Math.min(strides[level], sizes[level] - done[level]);
      if (!count) {
        sizes.pop();
        done.pop();
        continue;
      }
      const batch = { level, count, first: level * room + done[level], children: (level + 1) * room, room };
      machine.dispatch(expand, { ...loaded, ...solutions.bindings, batch, nodes }, Math.ceil(count / expand.lanes));
      const { status: children, accept } = await solutions.drain(false);
      if (children > room && count > 1) strides[level] = Math.ceil(count / 2);
      else {
        accept();
        done[level] += count;
        if (children < room / 4) strides[level] = Math.min(maxParents, Math.max(strides[level], 2 * count));
        if (children && level < depth) {
          sizes.push(Math.min(room, children));
          done.push(0);
        }
      }
      yield { frontier: sizes.map((size, at) => size - done[at]).slice(1) };
    }
    solutions.free();
    machine.free(nodes);
  };
}
