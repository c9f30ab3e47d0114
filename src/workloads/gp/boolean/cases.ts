import { randomStream } from '../../common/random';
import { type Problem, isWhole } from './problem';
import type { TargetFunction } from './target';

/** The words of a case's bits, the lowest first. */
export type FitnessCase = number[];

/** Cases laid out 32 to a word, for the CPU. */
export interface CaseColumns {
  count: number;
  inputs: Int32Array[];
  wanted: Int32Array;
}

export function numberedCase(target: TargetFunction, index: number): FitnessCase {
  return target.kind === 'table' ? [target.rows[2 * index], target.rows[2 * index + 1]] : [index, 0];
}

export function toColumns(target: TargetFunction, count: number, caseAt: (index: number) => FitnessCase): CaseColumns {
  const column = (): Int32Array => new Int32Array(Math.ceil(count / 32));
  const inputs = target.inputs.map(column);
  const wanted = column();
  for (let index = 0; index < count; index++) {
    const bits = caseAt(index);
    let ones = 0;
    for (let input = 0; input < inputs.length; input++) {
      const bit = (bits[input >> 5] >>> input) & 1;
      inputs[input][index >> 5] |= bit << index;
      ones += bit;
    }
    const source = target.kind === 'multiplexer' ? target.addressBits + (bits[0] & (2 ** target.addressBits - 1)) : 63;
    const output = target.kind === 'parity' ? 1 - (ones % 2) : (bits[source >> 5] >>> source) & 1;
    wanted[index >> 5] |= output << index;
  }
  return { count, inputs, wanted };
}

export function randomCases(target: TargetFunction, random: (index: number) => number): (index: number) => FitnessCase {
  return (index) =>
    target.kind === 'table'
      ? numberedCase(target, random(2 * index) % target.cases)
      : [random(2 * index), random(2 * index + 1), random(~index)];
}

/** The cases on which a generation is scored, in the order in which the GPU lays them out. Its padding goes on past them. */
export function casesOf(problem: Problem, generation: number, count = problem.cases): CaseColumns {
  const { target, cases, seed } = problem;
  if (!isWhole(problem)) return toColumns(target, count, randomCases(target, randomStream(seed, 2 * generation + 1)));
  const { offset, stride } = orderOf(problem, generation);
  return toColumns(target, count, (index) => numberedCase(target, (offset + index * stride) % cases));
}

/** A start and a stride that visit each case once. */
export function orderOf({ seed, cases }: Problem, generation: number): { offset: number; stride: number } {
  const random = randomStream(seed, 2 * generation + 1);
  const divisor = (a: number, b: number): number => (b ? divisor(b, a % b) : a);
  let stride = random(1) % cases;
  while (divisor(stride, cases) !== 1) stride++;
  return { offset: random(0) % cases, stride };
}
