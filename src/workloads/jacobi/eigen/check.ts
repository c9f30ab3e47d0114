import { formatNumber, formatPlural } from '../../../format/units';
import { type Check, passedUnless } from '../../check';
import { randomStream } from '../../common/random';
import type { Job } from '../../workload';
import { normOf } from '../../../input/matrix';
import { type Problem, matrixOf } from './problem';

/** Up to this many multiplications, every vector is checked by itself. */
const WHOLE_CHECK = 2 ** 26;
const RANDOM_PROBES = 3;

interface Eigenpairs {
  values: Float32Array;
  /** `side` rows of `side` entries for each matrix. */
  vectors: Float32Array;
  side: number;
}

/**
 * The squared lengths of (AV − VΛ)z and (VᵀV − I)z. Summed over the unit vectors z they are the squared Frobenius
 * norms of the two matrices, and for z of random signs that is what they are on average.
 */
function probe(matrix: Float64Array, { values, vectors, side }: Eigenpairs, z: Float64Array): [number, number] {
  const n = z.length;
  const [mixed, stretched] = [new Float64Array(n), new Float64Array(n)];
  for (let k = 0; k < n; k++) {
    if (!z[k]) continue;
    for (let i = 0; i < n; i++) {
      const part = z[k] * vectors[k * side + i];
      mixed[i] += part;
      stretched[i] += part * values[k];
    }
  }
  let [residual, skew] = [0, 0];
  for (let i = 0; i < n; i++) {
    let image = 0;
    let along = 0;
    for (let j = 0; j < n; j++) {
      image += matrix[i * n + j] * mixed[j];
      along += vectors[i * side + j] * mixed[j];
    }
    residual += (image - stretched[i]) ** 2;
    skew += (along - z[i]) ** 2;
  }
  return [residual, skew];
}

export async function check(job: Job<Problem>, { values, vectors, side }: Eigenpairs): Promise<Check> {
  const { n, batch, seed } = job.problem;
  const whole = batch * n ** 3 <= WHOLE_CHECK || n <= RANDOM_PROBES;
  // Rounding errors add up like a random walk over the n rotations that a row has in each sweep, with a slight drift.
  const tolerance = 1e-6 * (1 + Math.sqrt(n) + n / 100);
  const word = randomStream(seed, 2 ** 31);
  const probes = Array.from({ length: whole ? n : RANDOM_PROBES }, (_, p) =>
    Float64Array.from({ length: n }, (_unused, k) => (whole ? Number(k === p) : 2 * (word(p * n + k) >>> 31) - 1)),
  );
  const room = new Float64Array(job.problem.file ? 0 : n * n);
  let [residual, skew] = [0, 0];
  let message: string | undefined;
  for (let index = 0; index < batch && !message; index++) {
    const matrix = matrixOf(job.problem, index, room);
    const own = {
      values: values.subarray(index * n, (index + 1) * n),
      vectors: vectors.subarray(index * side * side),
      side,
    };
    const sums = [0, 0];
    for (const z of probes) probe(matrix, own, z).forEach((sum, i) => (sums[i] += sum / (whole ? 1 : RANDOM_PROBES)));
    residual = Math.max(residual, Math.sqrt(sums[0]) / (normOf(matrix) || 1));
    skew = Math.max(skew, Math.sqrt(sums[1] / n));
    const where = batch > 1 ? `In matrix ${index + 1}, the` : 'The';
    const allowed = `, and rounding explains at most ${formatNumber(tolerance, 2)}.`;
    if (!(residual <= tolerance))
      message = `${where} residual ‖AV − VΛ‖ / ‖A‖ is ${formatNumber(residual, 2)}${allowed}`;
    else if (!(skew <= tolerance))
      message = `${where} vectors are ${formatNumber(skew, 2)} away from orthonormal${allowed}`;
    else if (own.values.some((value, i) => i > 0 && value < own.values[i - 1]))
      message = `${where} values do not ascend.`;
    await job.yieldToEventLoop();
  }
  const what = whole
    ? `all ${formatPlural(batch * n, 'vector')}`
    : `${RANDOM_PROBES} random mixtures of each matrix's vectors`;
  return passedUnless(message, {
    by: 'certificate',
    compared: batch * n,
    method: `residual ${formatNumber(residual, 2)} and orthogonality ${formatNumber(skew, 2)}, in f64 on ${what}`,
  });
}
