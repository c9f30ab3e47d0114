import { range } from '../../../../gpu/machine';
import { slices } from '../../../common/slices';
import type { Job } from '../../../workload';
import { depthBound } from '../cover';
import type { Problem } from '../problem';
import { type SearchEngine, affordableThreads } from './engine';
import { SolutionBuffer } from './solution-buffer';

const FRAME_BYTES = 8;
const TICKET_BYTES = 12;
const BANDS = 32;
const STACK_BYTES = 2 ** 27;
const CENSUS_MS = 400;
/** Rounds without a new node after which a search has stalled, beside those that looking through all options can take. */
const MAX_IDLE_ROUNDS = 64;

/** A depth-first search on every thread, in rounds, with the subtrees shared out again after each. */
export async function depthFirst(job: Job<Problem>): Promise<SearchEngine> {
  const { machine, problem } = job;
  const [search, begin, offer, share, census] = await Promise.all(
    ['main', 'begin', 'offer', 'share', 'census'].map((entry) => job.compile(entry)),
  );
  const depth = depthBound(problem);
  const { longRound, shortRound, roundsPerSlice } = job.tuning.search;
  const maxThreads = Math.min(job.tuning.search.threads, Math.floor(STACK_BYTES / FRAME_BYTES / (depth + 1)));
  const stacks = machine.allocate('stacks', maxThreads * (depth + 1) * FRAME_BYTES);
  const tickets = machine.allocate('tickets', maxThreads * TICKET_BYTES);
  const board = machine.allocate('board', 4 * Math.max(BANDS + 1, depth));

  return async function* (results, loaded) {
    const threads = Math.min(maxThreads, affordableThreads(results.arrangement.table));
    const solutions = new SolutionBuffer(machine, results, depth, problem.buffer);
    const crew = { threads, long_round: longRound, short_round: shortRound };
    const bindings = { ...loaded, ...solutions.bindings, crew, stacks, tickets, board };
    const started = performance.now();
    let lastCensus = -Infinity;

    const countWaiting = async (): Promise<number[] | undefined> => {
      const now = performance.now();
      // Often at first, so that a short search has a picture too.
      if (!job.watched || (!job.stepping && now - lastCensus < Math.min(CENSUS_MS, now - started) / 2))
        return undefined;
      lastCensus = now;
      machine.untimed(() => {
        machine.clear(board);
        machine.dispatch(census, bindings, Math.ceil(threads / census.lanes));
      });
      return Array.from(new Uint32Array(await machine.read(board), 0, depth));
    };

    machine.clear(range(stacks, 0, threads * FRAME_BYTES));
    machine.dispatch(begin, bindings, 1);
    results.nodes++;
    const rounds = slices(job, {
      steps: Infinity,
      longest: roundsPerSlice,
      queue(_, count) {
        for (let round = 0; round < count; round++) {
          machine.clear(board);
          for (const kernel of [search, offer, share])
            machine.dispatch(kernel, bindings, Math.ceil(threads / kernel.lanes));
        }
        return Promise.all([solutions.drain(true), countWaiting()]);
      },
    });
    const patience = MAX_IDLE_ROUNDS + (2 * results.arrangement.table.choices.length) / shortRound;
    let progressAt = 0;
    for await (const { done, summary } of rounds) {
      const [{ status: busy, accept }, frontier] = summary;
      const { nodes } = results;
      accept();
      if (results.nodes > nodes) progressAt = done;
      if (done - progressAt > patience) results.stalled = busy;
      yield { frontier };
      if (!busy || results.stalled) break;
    }
    solutions.free();
  };
}
