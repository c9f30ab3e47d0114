import { range } from '../../../../gpu/machine';
import type { Job } from '../../../workload';
import { type SearchNode, branchesOf, childOf, fits, rootOf } from '../arrange/table';
import type { Problem } from '../problem';
import type { SearchEngine } from './engine';

const POINT_EVERY = 16;
/** A browser's clock is too coarse for one filter on the CPU, so many are timed together. */
const CPU_TESTS = 200_000;

/** Recursion on the CPU, with a filter on the GPU at each node. */
export async function perNode(job: Job<Problem>): Promise<SearchEngine> {
  const { machine } = job;
  const filter = await job.compile('main');

  return async function* (results, loaded) {
    const { table } = results.arrangement;
    const slots = table.choices.flatMap((choice, slot) => (choice ? [slot] : []));
    const used = machine.allocate('node', 4 * table.words);
    const survivors = machine.allocate('survivors', 4 * (slots.length + 2));

    const onGpu = async (node: SearchNode): Promise<Set<number>> => {
      machine.write(used, node.subarray(0, table.words));
      machine.clear(range(survivors, 0, 4));
      machine.dispatch(filter, { ...loaded, node: used, survivors }, Math.ceil(table.choices.length / filter.lanes));
      const words = new Uint32Array(await machine.read(survivors));
      return new Set(words.subarray(1, 1 + words[0]));
    };
    const microsecondsOnCpu = (node: SearchNode): number => {
      const times = Math.ceil(CPU_TESTS / (slots.length + 16));
      const start = performance.now();
      for (let time = 0; time < times; time++) slots.filter((slot) => fits(table, node, slot));
      return (1000 * (performance.now() - start)) / times;
    };

    const cpu = job.watched ? microsecondsOnCpu(rootOf(table)) : 0;
    const waiting = [{ node: rootOf(table), path: [] as number[] }];
    let waitedMs = 0;
    while (waiting.length && !results.earliest) {
      const { node, path } = waiting.pop()!;
      const start = performance.now();
      const fitting = await onGpu(node);
      waitedMs += performance.now() - start;
      const branches = branchesOf(table, node, (slot) => fitting.has(slot));
      if (!branches) results.addPath(path);
      for (const slot of branches?.reverse() ?? [])
        waiting.push({ node: childOf(table, node, slot), path: [...path, slot] });

      if (++results.nodes % POINT_EVERY && !job.stepping) continue;
      const frontier = Array.from({ length: path.length + 1 }, () => 0);
      for (const each of waiting) frontier[each.path.length - 1]++;
      yield { frontier, points: cpu ? [{ x: results.nodes, trip: (1000 * waitedMs) / results.nodes, cpu }] : [] };
    }
    machine.free(used);
    machine.free(survivors);
  };
}
