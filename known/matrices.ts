import assert from 'node:assert/strict';
import type { Result } from '../src/lab/verdict/result';
import type { Answer as Eigen } from '../src/workloads/jacobi/eigen/run';
import type { Answer as Linear } from '../src/workloads/jacobi/linear/run';
import type { InputFile } from '../src/workloads/workload';
import type { Known, KnownSet } from './known';

const LARGEST_LIGHT = 200;
/** Above this radius, the default sweeps do not reach twelve digits. */
const SLOWEST = 0.9997;
/** Symmetric only to rounding, so the table gives no eigenvalues for it. */
const NEARLY_SYMMETRIC: Record<string, MatrixRow> = {
  'ani1.mtx': { eig_min: '0.097458473383495781', eig_max: '2.228384908486416' },
};

type MatrixRow = Record<string, string>;

function near(actual: number | undefined, expected: number, allowed: number): void {
  assert.ok(Math.abs(actual! - expected) <= allowed, `${actual} is not within ${allowed} of ${expected}`);
}

function refused(result: Result, reason: RegExp): void {
  assert.equal(result.status, 'refused');
  assert.match(result.message!, reason);
}

function linear(row: MatrixRow, input: InputFile, weight: number, radius: number, b?: InputFile): Known {
  return {
    name: `${row.file} solved with weight ${weight.toFixed(2)}`,
    heavy: radius >= SLOWEST && radius < 1,
    experiment: {
      version: 1,
      workload: 'jacobi-linear',
      input,
      attachments: b && { b },
      params: { weight, tolerance: 1e-12 },
    },
    verify(result) {
      if (row.file === 'complex.mtx') return refused(result, /complex/);
      if (row.rows !== row.cols) return refused(result, /square/);
      if (row.zero_on_diagonal === 'yes') return refused(result, /zero/);
      assert.equal(result.status, radius < SLOWEST ? 'right' : 'failed');
      const { x, converged, spectralRadius } = (result as { answer?: unknown }).answer as Linear;
      assert.equal(converged, radius < SLOWEST);
      if (!converged) {
        assert.match(result.message!, radius < 1 ? /stalled.*more sweeps/ : /diverges/);
        if (Number(row.rho_jacobi_w2_3) < SLOWEST) assert.match(result.message!, /Try a weight/);
        return near(spectralRadius, radius, radius < 1 ? 2 * (1 - radius) : 0.01 * radius);
      }
      near(x[0], Number(row.x0), 1e-9 * Number(row.x_norm2));
      near(Math.hypot(...x), Number(row.x_norm2), 1e-9 * Number(row.x_norm2));
    },
  };
}

function eigen(row: MatrixRow, input: InputFile): Known {
  const [min, max] = [row.eig_min, row.eig_max].map(Number);
  return {
    name: `${row.file} diagonalised`,
    heavy: !Number.isNaN(min) && Number(row.rows) > LARGEST_LIGHT,
    experiment: { version: 1, workload: 'jacobi-eigen', input },
    verify(result) {
      if (Number.isNaN(min)) return refused(result, /complex|not square|not symmetric/);
      assert.equal(result.status, 'right');
      const { values } = result.answer as Eigen;
      const allowed = 1e-5 * Math.max(-min, max);
      near(values[0], min, allowed);
      near(values.at(-1), max, allowed);
    },
  };
}

export const cases: KnownSet = (read) => {
  const [header, ...lines] = read('matrices/answers.tsv')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  const file = (name: string): InputFile => ({ name, text: read(`matrices/${name}`) });
  return lines.flatMap((cells) => {
    const row = Object.fromEntries(header.map((name, index) => [name, cells[index]]));
    const input = file(row.file);
    return [
      linear(row, input, 1, Number(row.rho_jacobi), row.file === 'ginkgo_A.mtx' ? file('ginkgo_b.mtx') : undefined),
      linear(row, input, 2 / 3, Number(row.rho_jacobi_w2_3)),
      eigen({ ...row, ...NEARLY_SYMMETRIC[row.file] }, input),
    ];
  });
};
