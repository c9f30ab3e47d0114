import { randomStream } from '../../common/random';
import { type Problem, isWhole } from './problem';
import type { Goal } from './target';

/** The words of a case's bits, the lowest first. */
export type Case = number[];

/** Cases laid out 32 to a word, for the CPU. */
export interface Columns {
  count: number;
  inputs: Int32Array[];
  wanted: Int32Array;
}

export function numberedCase(goal: Goal, index: number): Case {
  return goal.kind === 'table' ? [goal.rows[2 * index], goal.rows[2 * index + 1]] : [index, 0];
}

export function toColumns(goal: Goal, count: number, caseAt: (index: number) => Case): Columns {
  const column = (): Int32Array => new Int32Array(Math.ceil(count / 32));
  const inputs = goal.inputs.map(column);
  const wanted = column();
  for (let index = 0; index < count; index++) {
    const bits = caseAt(index);
    let ones = 0;
    for (let input = 0; input < inputs.length; input++) {
      const bit = (bits[input >> 5] >>> input) & 1;
      inputs[input][index >> 5] |= bit << index;
      ones += bit;
    }
    const source = goal.kind === 'multiplexer' ? goal.addressBits + (bits[0] & (2 ** goal.addressBits - 1)) : 63;
    const output = goal.kind === 'parity' ? 1 - (ones % 2) : (bits[source >> 5] >>> source) & 1;
    wanted[index >> 5] |= output << index;
  }
  return { count, inputs, wanted };
}

export function randomCases(goal: Goal, random: (index: number) => number): (index: number) => Case {
  return (index) =>
    goal.kind === 'table'
      ? numberedCase(goal, random(2 * index) % goal.cases)
      : [random(2 * index), random(2 * index + 1), random(~index)];
}

/** The cases on which a generation is scored, in the order in which the GPU lays them out. Its padding goes on past them. */
export function casesOf(problem: Problem, generation: number, count = problem.cases): Columns {
  const { goal, cases, seed } = problem;
  if (!isWhole(problem)) return toColumns(goal, count, randomCases(goal, randomStream(seed, 2 * generation + 1)));
  const { offset, stride } = orderOf(problem, generation);
  return toColumns(goal, count, (index) => numberedCase(goal, (offset + index * stride) % cases));
}

/** A start and a stride that visit each case once. */
export function orderOf({ seed, cases }: Problem, generation: number): { offset: number; stride: number } {
  const random = randomStream(seed, 2 * generation + 1);
  const divisor = (a: number, b: number): number => (b ? divisor(b, a % b) : a);
  let stride = random(1) % cases;
  while (divisor(stride, cases) !== 1) stride++;
  return { offset: random(0) % cases, stride };
}
