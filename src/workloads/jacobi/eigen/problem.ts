import { z } from 'zod';
import { formatCount } from '../../../format/units';
import { Refusal } from '../../../input/refusal';
import { tableParams } from '../../../input/table-params';
import { randomStream, toUnit } from '../../common/random';
import { sizeParam } from '../../common/size-param';
import type { InputFile, Statement } from '../../workload';
import { largestOf, placeOf, shapeOf, toDense } from '../../../input/matrix';
import { readMatrix } from '../read';

/** As in matrices.wgsl. */
export const MAX_SWEEPS = 60;
const MAX_ROWS = 8192;
const MAX_ENTRIES = 2 ** 27;
/** A pair may differ by this share of the largest entry: a few roundings of f32, or the seventh printed digit. */
const ROUNDING = 1e-6;

export const params = z.strictObject({
  n: sizeParam('Rows', [1, MAX_ROWS], 128, 'The size of a random symmetric matrix.'),
  batch: z
    .int()
    .min(1)
    .max(2 ** 20)
    .default(1)
    .meta({
      title: 'Matrices',
      description: 'How many matrices to solve at once. A file holds them one below the other.',
    }),
  ...tableParams,
});

export type Params = z.infer<typeof params>;

export interface Problem {
  n: number;
  batch: number;
  seed: number;
  /** Each matrix is divided by its `scale`, so that its largest entry is 1. */
  file?: { name: string; entries: Float64Array; scales: number[]; notes: string[] };
}

function checkSize(n: number, batch: number): void {
  if (n > MAX_ROWS)
    throw new Refusal(
      `The matrix has ${formatCount(n)} rows. Its eigenvectors are dense, so the limit is ${formatCount(MAX_ROWS)}.`,
    );
  if (n * n * batch > MAX_ENTRIES)
    throw new Refusal(`A batch holds at most ${formatCount(Math.floor(MAX_ENTRIES / n / n))} matrices of this size.`);
}

/** Scales a matrix and makes it exactly symmetric, in place. Gives the scale. */
function symmetrize(matrix: Float64Array, n: number, firstRow: number): number {
  const scale = largestOf(matrix) || 1;
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      const [below, above] = [matrix[i * n + j], matrix[j * n + i]];
      if (Math.abs(below / scale - above / scale) > ROUNDING)
        throw new Refusal(
          `The matrix is not symmetric: ${placeOf(firstRow + i, j)} holds ${below}, and ${placeOf(firstRow + j, i)} holds ${above}. Jacobi's rotations need a symmetric matrix.`,
        );
      matrix[i * n + j] = matrix[j * n + i] = (below / scale + above / scale) / 2;
    }
  }
  return scale;
}

function fromFile(input: InputFile, statement: Statement<Params>): Problem {
  const { params, seed } = statement;
  const { batch } = params;
  const matrix = readMatrix(input, statement);
  const n = matrix.width;
  if (matrix.rows !== n * batch) {
    const fault = batch > 1 ? `not ${formatCount(batch)} square matrices` : 'not square';
    const count = matrix.rows / n;
    const choices = [{ label: `Solve it as ${formatCount(count)} of ${n} × ${n}`, params: { batch: count } }];
    throw new Refusal(`The matrix is ${shapeOf(matrix)}, which is ${fault}.`, matrix.rows % n ? {} : { choices });
  }
  checkSize(n, batch);
  const entries = toDense(matrix);
  const scales = Array.from({ length: batch }, (_, index) =>
    symmetrize(entries.subarray(index * n * n, (index + 1) * n * n), n, index * n),
  );
  return { n, batch, seed, file: { name: input.name, entries, scales, notes: matrix.notes } };
}

export function prepare(statement: Statement<Params>): Problem {
  const { params, seed, input } = statement;
  if (input) return fromFile(input, statement);
  const { n, batch } = params;
  checkSize(n, batch);
  return { n, batch, seed };
}

/** One matrix of the batch as it is solved, row by row. A generated one is written into `room`. */
export function matrixOf({ n, seed, file }: Problem, index: number, room = new Float64Array(n * n)): Float64Array {
  if (file) return file.entries.subarray(index * n * n, (index + 1) * n * n);
  const word = randomStream(seed, index);
  for (let i = 0; i < n; i++)
    for (let j = i; j < n; j++) room[i * n + j] = room[j * n + i] = 2 * toUnit(word(i * n + j)) - 1;
  return room;
}
