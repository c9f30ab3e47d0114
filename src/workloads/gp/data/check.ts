import { formatCount, formatNumber, formatPlural } from '../../../format/units';
import { type Check, type Mismatch, failed, passed } from '../../check';
import type { Job } from '../../workload';
import { isTree } from '../postfix';
import { type Engine, SCORE_WORDS, type Scored } from './engine';
import { arity, decode } from './operators';
import { type Problem, scaledRows } from './problem';
import { WORST, lossRange } from './reference';

/** Nodes times rows that the check may spend. */
const BUDGET = 3e7;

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

/** Scores a sample of the last generation, and of the champions, again. */
export async function check({ problem, breathe }: Job<Problem>, engine: Engine, champions: Scored[]): Promise<Check> {
  const affordable = Math.max(4, Math.min(256, Math.floor(BUDGET / (problem.rows * problem.nodes))));
  const every = Math.ceil(champions.length / (affordable / 4));
  const trees = [
    ...(await engine.sample(affordable)),
    ...champions.filter((_, index) => (champions.length - 1 - index) % every === 0),
  ];
  const table = scaledRows(problem, 0, problem.rows);
  const mismatches: Mismatch[] = [];
  let judged = 0;
  for (const tree of trees) {
    const { index, nodes, loss } = tree;
    const at =
      index === undefined ? `a champion of ${formatPlural(nodes.length, 'node')}` : `tree ${formatCount(index)}`;
    if (!isProgram(problem, nodes)) {
      mismatches.push({ at, expected: 'a tree', actual: 'nodes that form none' });
      continue;
    }
    const range = lossRange(problem, tree, table);
    if (range) judged++;
    if (range && !(loss >= range[0] && loss <= range[1])) {
      const location = index === undefined ? undefined : { buffer: 'scores', word: SCORE_WORDS * index + 2 };
      mismatches.push({ at, expected: lossText((range[0] + range[1]) / 2), actual: lossText(loss), location });
    }
    await breathe();
  }
  const method = `a sample of ${formatPlural(judged, 'tree')} scored again in f64, each within the error that f32 allows it`;
  if (mismatches.length) return failed(method, "The GPU's losses differ from the CPU's.", mismatches);
  return passed({ by: 'sample', compared: judged, method });
}
