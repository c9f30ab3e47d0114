import { type Bindings, range } from '../../../gpu/machine';
import { workgroupsFor } from '../../common/grid';
import type { ExtraTab, Job } from '../../workload';
import { type Interpreter, Population, settingsTab, treeWords } from '../population';
import { orderOf } from './cases';
import { type Problem, caseWords, isWhole, shapeOf } from './problem';

export const LONGEST_SLICE = 32;
const REPORT_HEAD_WORDS = 4;

export interface ScoredTree {
  index: number;
  nodes: number[];
  errors: number;
  /** Under lexicase selection: a bit for each of the first cases, set where the tree gets it wrong. */
  misses?: Int32Array;
}

/** What the GPU tells of one generation. */
export interface Report {
  generation: number;
  best: ScoredTree;
  /** Sums over the population. */
  errors: number;
  nodes: number;
}

export interface Engine {
  /** Makes the first generation. */
  found(): void;
  /** Breeds and scores these generations. Generation 0 is only scored. */
  evolve(first: number, count: number): Promise<Report[]>;
  /** Trees of the latest generation. */
  sample(most: number): Promise<ScoredTree[]>;
}

export function keptWords(problem: Problem): number {
  return Math.min(64, caseWords(problem));
}

export function tabs(problem: Problem): ExtraTab[] {
  const { goal } = problem;
  return [
    settingsTab(shapeOf(problem), {
      INPUTS: goal.inputs.length,
      ADDRESS_BITS: goal.kind === 'multiplexer' ? goal.addressBits : 0,
      IS_TABLE: goal.kind === 'table',
      CASES: problem.cases,
      WHOLE: isWhole(problem),
      WORDS: caseWords(problem),
      KEPT_WORDS: keptWords(problem),
      HAS_IF: problem.functions !== 'gates',
      LEXICASE: problem.selection === 'lexicase',
      ENTRANTS: problem.entrants ?? (problem.selection === 'lexicase' ? 64 : 4),
    }),
  ];
}

function readReport(words: Uint32Array, generation: number): Report {
  const [best, errors, nodes, size] = words;
  const tree = new Uint8Array(words.buffer, words.byteOffset, words.byteLength).subarray(REPORT_HEAD_WORDS * 4);
  return {
    generation,
    errors,
    nodes,
    best: { index: ~best & 0x3ffff, errors: ~best >>> 18, nodes: [...tree.subarray(0, size)] },
  };
}

export async function createEngine(job: Job<Problem, Interpreter<Problem>>): Promise<Engine> {
  const { machine, problem, variant } = job;
  const { goal, seed } = problem;
  const shape = shapeOf(problem);
  const population = new Population(machine, problem.population, shape);
  const { count } = population;
  const entries = ['found', 'breed', 'draw_cases', 'evaluate', 'summarize', 'keep_best'];
  const [found, breed, drawCases, evaluate, summarize, keepBest, translate] = await Promise.all(
    [...entries, ...(variant.translates ? ['translate'] : [])].map((entry) => job.compile(entry)),
  );

  const words = caseWords(problem);
  const inputWords = (goal.inputs.length + 3) * words;
  const reportWords = REPORT_HEAD_WORDS + treeWords(shape);
  const lexicase = problem.selection === 'lexicase';
  const inputs = machine.allocate('inputs', inputWords * 4);
  const errors = machine.allocate('errors', count * 4);
  const misses = machine.allocate('misses', lexicase ? count * keptWords(problem) * 4 : 4);
  const reports = machine.allocate('reports', LONGEST_SLICE * reportWords * 4);
  const table = machine.allocate('table', goal.kind === 'table' ? goal.rows.byteLength : 8);
  if (goal.kind === 'table') machine.write(table, goal.rows);
  const bindingsOf = (generation: number): Bindings => ({
    ...population.bindings,
    run: { seed, generation, population: count },
    inputs,
    errors,
    misses,
    reports,
  });

  function score(generation: number, report: number): void {
    const bindings = { ...bindingsOf(generation), report };
    const order = orderOf(problem, generation);
    machine.clear(errors);
    if (lexicase) machine.clear(misses);
    machine.dispatch(drawCases, { ...bindings, order, table, drawn: inputs }, workgroupsFor(drawCases, inputWords));
    population.evaluate(translate, bindings, (batch, trees) =>
      machine.dispatch(evaluate, batch, variant.grid(evaluate, trees, problem)),
    );
    machine.dispatch(summarize, bindings, workgroupsFor(summarize, count));
    machine.dispatch(keepBest, bindings, workgroupsFor(keepBest, treeWords(shape)));
  }

  return {
    found() {
      machine.dispatch(found, bindingsOf(0), workgroupsFor(found, count));
      population.advance();
    },
    async evolve(first, length) {
      machine.clear(reports);
      for (let generation = first; generation < first + length; generation++) {
        if (generation > 0) {
          machine.dispatch(breed, bindingsOf(generation), workgroupsFor(breed, count));
          population.advance();
        }
        score(generation, generation - first);
      }
      const data = await machine.read(range(reports, 0, length * reportWords * 4));
      return Array.from({ length }, (_, i) =>
        readReport(new Uint32Array(data, i * reportWords * 4, reportWords), first + i),
      );
    },
    async sample(most) {
      const trees = await population.sample(most, seed, errors);
      const kept = lexicase
        ? await population.recordsOf(
            misses,
            trees.map(({ index }) => index),
          )
        : undefined;
      return trees.map(({ index, nodes, score }, i) => ({
        index,
        nodes,
        errors: new Uint32Array(score)[0],
        misses: kept && new Int32Array(kept[i]),
      }));
    },
  };
}
