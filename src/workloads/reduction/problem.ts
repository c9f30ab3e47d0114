import type { NumberType, ReductionOperator } from './params';

export const ARRAYS = { i32: Int32Array, u32: Uint32Array, f32: Float32Array, i64: BigInt64Array };
export type Numbers = Int32Array | Uint32Array | Float32Array | BigInt64Array;

export interface Problem {
  operator: ReductionOperator;
  type: NumberType;
  /** Items. A matrix is one item and four numbers. */
  n: number;
  workgroups?: number;
  /** The user's numbers as the GPU holds them, or what generated ones are drawn from. */
  data: Numbers | RandomSource;
  /** Turns a stored integer back into the user's number, where decimals were stored as integers. */
  decode?(stored: bigint): number;
  notes: string[];
}

/** Generated numbers are `lowest` plus less than `span`, and for f32 divided by the power of two at or below `span`. */
export interface RandomSource {
  seed: number;
  lowest: number;
  span: number;
}

export function numbersPerItem({ operator }: Pick<Problem, 'operator'>): number {
  return operator === 'matrix-product' ? 4 : 1;
}

export function itemBytes(problem: Problem): number {
  return numbersPerItem(problem) * ARRAYS[problem.type].BYTES_PER_ELEMENT;
}

/** Whether swapping left and right may change the result. */
export function isOrdered({ operator }: Problem): boolean {
  return operator === 'max-segment-sum' || operator === 'matrix-product' || operator === 'custom';
}
