import { formatCount } from '../../../format/units';
import { Refusal } from '../../../input/refusal';
import type { InputFile, Statement } from '../../workload';
import { shapeOf, toDense } from '../../../input/matrix';
import { readMatrix } from '../read';
import type { Params } from './params';
import { type System, fromMatrix, generate } from './system';

export interface Problem {
  params: Params;
  seed: number;
  name: string;
  system: System;
  /** All ones where there is none. */
  b?: Float64Array;
  notes: string[];
}

function readRightHandSide(
  file: InputFile,
  n: number,
  decimal: Params['decimal'],
): { b: Float64Array; notes: string[] } {
  try {
    const vector = readMatrix(file, { params: { decimal } });
    if (vector.rows * vector.width !== n || Math.min(vector.rows, vector.width) !== 1)
      throw new Refusal(`It is ${shapeOf(vector)}, and must be one column or one row of ${formatCount(n)} numbers.`);
    return { b: toDense(vector), notes: vector.notes.map((note) => `Right-hand side: ${note}`) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The other parameters of a table speak of the matrix.
    const choices = error.details.choices?.filter(({ params }) => 'decimal' in params);
    throw new Refusal(`Right-hand side: ${error.message}`, { choices });
  }
}

export function prepare(statement: Statement<Params>): Problem {
  const { params, seed, input, attachments } = statement;
  const matrix = input && readMatrix(input, statement);
  const system = matrix ? fromMatrix(matrix) : generate(params, seed);
  const given = attachments?.b && readRightHandSide(attachments.b, system.n, params.decimal);
  const name = input?.name ?? (params.system === 'dense' ? 'Random and dense' : `Random, on a ${params.system}`);
  return { params, seed, name, system, b: given?.b, notes: [...(matrix?.notes ?? []), ...(given?.notes ?? [])] };
}
