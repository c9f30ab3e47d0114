import type { Statement } from '../../workload';
import type { TreeShape } from '../population';
import type { Params } from './params';
import type { TargetFunction } from './target';
import { readTruthTable } from './truth-table';

export interface Problem extends Params {
  seed: number;
  target: TargetFunction;
}

function named(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}${index}`);
}

function builtIn(problem: string): TargetFunction {
  const count = Number(/\d+/.exec(problem)![0]);
  const common = { cases: 2 ** count, notes: [] };
  if (problem.startsWith('parity')) {
    return { ...common, kind: 'parity', title: `Even parity of ${count}`, inputs: named('D', count) };
  }
  const addressBits = Math.floor(Math.log2(count));
  const inputs = [...named('A', addressBits), ...named('D', count - addressBits)];
  return { ...common, kind: 'multiplexer', title: `${count}-multiplexer`, inputs, addressBits };
}

export function prepare(statement: Statement<Params>): Problem {
  const { params, seed, input } = statement;
  const target = input ? readTruthTable(input, statement) : builtIn(params.problem);
  return { ...params, seed, target, cases: Math.min(params.cases, target.cases) };
}

/** Whether each generation sees every case. */
export function isWhole({ cases, target }: Problem): boolean {
  return cases === target.cases;
}

/** Words in a row of cases: a multiple of the eight that one lane takes. */
export function caseWords({ cases }: Problem): number {
  return Math.ceil(cases / 256) * 8;
}

export function shapeOf({ nodes, depth, functions, start }: Problem): TreeShape {
  const arities: TreeShape['arities'] = [2, functions === 'gates' ? 2 : 3];
  return { nodeBits: 8, nodes, depth, arities, start: start === 'small' ? [2, 31] : [nodes, nodes] };
}
