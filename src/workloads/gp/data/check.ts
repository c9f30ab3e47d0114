import { formatCount, formatNumber, formatPlural } from '../../../format/units';
import { type Check, type Mismatch, failed, passed, unchecked } from '../../check';
import type { Job } from '../../workload';
import { isTree } from '../postfix';
import { type FormulaEngine, SCORE_WORDS, type Scored } from './engine';
import { arity, decode } from './formula/operators';
import { type Problem, scaledRows } from './problem';
import { WORST, lossRange } from './reference';

/** Nodes times rows that the check may spend. */
const BUDGET = 3e7;
/** Of unedited kernels. An edit may go wrong on a few trees only, and gets all that the budget allows. */
const SAMPLED_TREES = 256;

export function isProgram({ dataset, operators }: Problem, nodes: number[]): boolean {
  return isTree(nodes, (word) => {
    const node = decode(word);
    const known =
      'column' in node
        ? node.column < dataset.inputs.length
        : 'operator' in node
          ? operators.includes(node.operator)
          : Number.isFinite(node.constant);
    return known ? arity(word) : NaN;
  });
}

function lossText(loss: number): string {
  return loss === WORST ? 'the worst rank' : `loss ${formatNumber(loss, 6)}`;
}

/** Scores a sample of the last generation, and of the best trees so far, again. */
export async function check(
  { problem, yieldToEventLoop, edited }: Job<Problem>,
  engine: FormulaEngine,
  bestTrees: Scored[],
): Promise<Check> {
  const affordable = Math.max(
    4,
    Math.min(edited.size ? Infinity : SAMPLED_TREES, Math.floor(BUDGET / (problem.rows * problem.nodes))),
  );
  const every = Math.ceil(bestTrees.length / (affordable / 4));
  const trees = [
    ...(await engine.sample(affordable)),
    ...bestTrees.filter((_, index) => (bestTrees.length - 1 - index) % every === 0),
  ];
  const table = scaledRows(problem, 0, problem.rows);
  const mismatches: Mismatch[] = [];
  let judged = 0;
  for (const tree of trees) {
    const { index, nodes, loss } = tree;
    const at =
      index === undefined ? `a champion of ${formatPlural(nodes.length, 'node')}` : `tree ${formatCount(index)}`;
    if (!isProgram(problem, nodes)) {
      mismatches.push({ at, expected: 'a tree', actual: 'nodes that form no tree' });
      continue;
    }
    const range = lossRange(problem, tree, table);
    // That a tree overflows says nothing about how losses are added up.
    if (range && range[0] !== WORST) judged++;
    if (range && !(loss >= range[0] && loss <= range[1])) {
      const location = index === undefined ? undefined : { buffer: 'scores', word: SCORE_WORDS * index + 2 };
      mismatches.push({ at, expected: lossText((range[0] + range[1]) / 2), actual: lossText(loss), location });
    }
    await yieldToEventLoop();
  }
  const method = `a sample of ${formatPlural(judged, 'tree')} scored again in f64, each within the error that f32 allows it`;
  if (mismatches.length) return failed(method, "The GPU's losses differ from the CPU's.", mismatches);
  if (!judged)
    return unchecked('Every tree of the sample overflows, or may do so in f32, so no loss could be compared.');
  return passed({ by: 'sample', compared: judged, method });
}
