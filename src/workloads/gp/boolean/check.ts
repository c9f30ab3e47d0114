import { formatCount, formatPlural } from '../../../format/units';
import { type Check, type Mismatch, failed, passed } from '../../check';
import { isTree } from '../postfix';
import { type Columns, casesOf } from './cases';
import type { Engine, Report } from './engine';
import { FIRST_FUNCTION, FUNCTIONS, arity } from './gates';
import type { Problem } from './problem';
import { countErrors } from './reference';

const SAMPLED_TREES = 512;

export function isProgram({ goal }: Problem, nodes: number[]): boolean {
  const known = (node: number): boolean => node < goal.inputs.length || node - FIRST_FUNCTION in FUNCTIONS;
  return isTree(nodes, (node) => (known(node) ? arity(node) : NaN));
}

/** Scores one tree on the CPU, and says how the GPU's score differs. */
export function audit(problem: Problem, generation: number, tree: Report['best'], columns?: Columns): Mismatch[] {
  const at = `tree ${formatCount(tree.index)} of generation ${formatCount(generation)}`;
  if (!isProgram(problem, tree.nodes)) return [{ at, expected: 'a tree', actual: 'nodes that form none' }];
  const errors = countErrors(tree.nodes, columns ?? casesOf(problem, generation));
  if (errors === tree.errors) return [];
  const [expected, actual] = [errors, tree.errors].map((count) => `${formatPlural(count, 'case')} wrong`);
  return [{ at, expected, actual, location: { buffer: 'errors', word: tree.index } }];
}

/** `earlier` holds what the audits during the run have found, and `proof` says how a solution was established. */
export async function check(
  problem: Problem,
  engine: Engine,
  last: Report,
  earlier: Mismatch[],
  proof?: string,
): Promise<Check> {
  const sample = await engine.sample(SAMPLED_TREES);
  const columns = casesOf(problem, last.generation);
  const mismatches = sample.flatMap(({ index, nodes, score }) =>
    audit(problem, last.generation, { index, nodes, errors: new Uint32Array(score)[0] }, columns),
  );
  if (!mismatches.length) mismatches.push(...earlier);
  const trees = `${sample.length === problem.population ? 'all' : 'a sample of'} ${formatPlural(sample.length, 'tree')}`;
  const method = `${proof ? `the solution ${proof}, and ` : ''}${trees} of the last generation scored again on the CPU`;
  if (mismatches.length) return failed(method, "The GPU's scores differ from the CPU's.", mismatches);
  return passed({ by: proof ? 'certificate' : 'sample', compared: sample.length, method });
}
