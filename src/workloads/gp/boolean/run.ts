import { formatCount, formatPlural } from '../../../format/units';
import type { Mismatch } from '../../check';
import { slices } from '../../common/slices';
import type { Job, Program } from '../../workload';
import type { Interpreter } from '../population';
import { audit, check, isProgram } from './check';
import { MAX_SLICE_STEPS, type GenerationReport, createEngine } from './engine';
import { toPrefix } from './gates';
import { type Picture, pictureMaker } from './picture';
import type { Problem } from './problem';
import { proverOf } from './proof';

export interface Answer {
  solved: boolean;
  /** The generation that holds `program`. The first trees are generation 0. */
  generations: number;
  program: string;
  nodes: number;
  /** How many of that generation's `cases` the program gets right. */
  hits: number;
  cases: number;
}

function summarize({ solved, generations: count, nodes, hits, cases }: Answer): string {
  return solved
    ? `Solved in generation ${formatCount(count)}, with ${formatPlural(nodes, 'node')}`
    : `Not solved in ${formatPlural(count, 'generation')}: the best gets ${formatCount(hits)} of ${formatPlural(cases, 'case')}`;
}

export async function setUp(job: Job<Problem, Interpreter<Problem>>): Promise<Program<Answer, Picture>> {
  const { problem } = job;
  const { target, cases, population } = problem;
  const engine = await createEngine(job);
  const prover = proverOf(target);
  const paint = pictureMaker(target);
  const percent = (errors: number): number => 100 * (1 - errors / cases);

  return async function* () {
    // The first trees are the run's input, which no workload times.
    job.machine.untimed(engine.initialize);
    const mismatches: Mismatch[] = [];
    let solution: GenerationReport | undefined;
    let last!: GenerationReport;
    let work = 0;
    const enough = (): boolean => solution !== undefined || mismatches.length > 0;
    const plan = { steps: problem.generations + 1, longest: MAX_SLICE_STEPS, enough, queue: engine.evolve };
    for await (const { summary: reports } of slices(job, plan)) {
      last = reports[reports.length - 1];
      for (const { nodes } of reports) work += nodes * cases;
      if (enough()) continue;
      // Every generation's best tree is looked at in order, so the length of a slice never changes the answer.
      solution = reports.find(
        ({ best }) => !best.errors && isProgram(problem, best.nodes) && prover.solves(best.nodes),
      );
      const { generation, best } = solution ?? last;
      mismatches.push(...audit(problem, generation, best));
      yield {
        label: `Generation ${formatCount(generation)}`,
        work,
        reached: { generations: generation },
        picture: job.watched && !mismatches.length ? paint(best.nodes) : undefined,
        points: reports
          .filter((report) => report.generation <= generation)
          .map((report) => ({
            x: report.generation,
            best: percent(report.best.errors),
            mean: percent(report.errors / population),
            bestSize: report.best.nodes.length,
            meanSize: report.nodes / population,
          })),
      };
    }

    const { generation, best } = solution ?? last;
    const nodes = isProgram(problem, best.nodes) ? best.nodes : undefined;
    const answer = {
      solved: solution !== undefined,
      generations: generation,
      program: nodes ? toPrefix(nodes, target.inputs) : '',
      nodes: best.nodes.length,
      hits: cases - best.errors,
      cases,
    };
    return {
      answer,
      summary: summarize(answer),
      work,
      picture: paint(nodes),
      check: () => check(job, engine, last, mismatches, solution && prover.method),
    };
  };
}
