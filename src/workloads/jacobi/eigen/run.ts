import { formatCount, formatNumber, formatPlural } from '../../../format/units';
import { LimitError } from '../../../gpu/machine';
import { roundUp } from '../../../wgsl/layout';
import { maxBufferBytes } from '../../common/buffers';
import { fold } from '../../common/grid';
import type { Job, Program } from '../../workload';
import { largestOf } from '../../../input/matrix';
import { check } from './check';
import type { Picture } from './picture';
import { MAX_SWEEPS, type Problem } from './problem';
import type { EigenVariant, MatrixBuffers } from './solvers';

/** The most entries of vectors that an answer spells out. */
const LISTED = { file: 2 ** 22, generated: 2 ** 16 };

export interface Answer {
  /** Ascending, matrix after matrix. */
  values: Float64Array;
  /** One for each value, unless they are too many. */
  vectors?: Float32Array[];
  sweeps: number;
}

async function upload(job: Job<Problem, EigenVariant>): Promise<MatrixBuffers> {
  const { machine } = job;
  const { n, batch, seed, file } = job.problem;
  const side = roundUp(n, job.variant.rowMultiple);
  const room = maxBufferBytes(machine.info) / 4;
  if (batch * side * side > room) {
    const limit =
      side * side > room
        ? `${formatCount(32 * Math.floor(Math.sqrt(room) / 32))} rows`
        : `${formatCount(Math.floor(room / side / side))} such matrices`;
    throw new LimitError(`This GPU has room for at most ${limit}.`);
  }
  const shape = { n, side, batch };
  const given = machine.allocate('given', 4 * batch * side * side);
  if (file) {
    const padded = new Float32Array(batch * side * side);
    for (let row = 0; row < batch * n; row++)
      padded.set(file.entries.subarray(row * n, (row + 1) * n), (Math.floor(row / n) * side + (row % n)) * side);
    machine.write(given, padded);
  } else {
    const generate = await job.compile('generate');
    machine.dispatch(generate, { shape, seed, entries: given }, fold(Math.ceil(given.bytes / 256)));
  }
  return {
    shape,
    given,
    values: machine.allocate('values', 4 * batch * n),
    vectors: machine.allocate('vectors', given.bytes),
  };
}

export async function setUp(job: Job<Problem, EigenVariant>): Promise<Program<Answer, Picture>> {
  const { machine, problem } = job;
  const { n, batch, file } = problem;
  const shared = await upload(job);
  const { side } = shared.shape;
  const solve = await job.variant.createSolver(job, shared);

  return async function* () {
    const solving = solve();
    let frames: Float32Array[] = [];
    let step = await solving.next();
    for (; !step.done; step = await solving.next()) {
      frames = step.value.picture?.frames ?? frames;
      yield step.value;
    }
    const sweeps = step.value;
    const scaled = new Float32Array(await machine.read(shared.values));
    const values = new Float64Array(scaled).map((value, i) => value * (file?.scales[Math.floor(i / n)] ?? 1));
    const listed = batch * n * n <= LISTED[file ? 'file' : 'generated'];
    const readVectors = async (): Promise<Float32Array> => new Float32Array(await machine.read(shared.vectors));
    const vectors = listed || job.watched ? await readVectors() : undefined;
    const vectorAt = (i: number): Float32Array => {
      const start = (Math.floor(i / n) * side + (i % n)) * side;
      return vectors!.slice(start, start + n);
    };
    const ends = [values[0], values[n >> 1], values[n - 1], values[batch * n - 1]];
    const whose = batch > 1 ? `${formatCount(batch)} matrices. The first has ` : '';
    const overflows = !Number.isFinite(largestOf(values)) && Number.isFinite(largestOf(scaled));
    return {
      answer: {
        values,
        vectors: listed ? Array.from(values, (_, i) => vectorAt(i)) : undefined,
        sweeps,
      },
      summary: `${whose}${formatPlural(n, 'eigenvalue')} from ${formatNumber(ends[0], 5)} to ${formatNumber(ends[2], 5)}, in ${batch > 1 ? 'at most ' : ''}${formatPlural(sweeps, 'sweep')}`,
      work: batch,
      failure: overflows
        ? 'An eigenvalue lies outside the range of 64-bit floats. Scale the matrix down.'
        : sweeps >= MAX_SWEEPS
          ? `The matrix is not diagonal after ${MAX_SWEEPS} sweeps, where about ten should do. Check the rotations.`
          : undefined,
      fingerprint: { values: ends, tolerance: 1e-4 * largestOf(values) },
      picture: job.watched ? { frames, basis: { vectors: vectors!, n, side } } : undefined,
      check: async () => check(job, { values: scaled, vectors: vectors ?? (await readVectors()), side }),
    };
  };
}
