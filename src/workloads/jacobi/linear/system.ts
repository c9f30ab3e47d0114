import { formatCount } from '../../../format/units';
import { Refusal } from '../../../input/refusal';
import { randomStream, toUnit } from '../../common/random';
import { Entries, type Matrix, placeOf, shapeOf } from '../matrix';
import type { Params } from './params';

export const MOST_DENSE_ROWS = 20_000;
/** Beyond this, one sweep could overflow f32. */
const LARGEST_SCALED_ENTRY = 1e20;

/** How generate.wgsl makes a matrix. A dense one has no bands. */
export type Recipe = { seed: number; size: number; bands: number; offsets: number[] };

/**
 * A square matrix A, and the scaling that gives it a diagonal of ones and entries that f32 can hold:
 * the GPU works with A[i][j] × columnScale(j) / rowScale(i). Jacobi's iterates are the same, but for their units.
 */
export interface System {
  n: number;
  nonzeros: number;
  /** A row of A times a vector, in f64. */
  dot(row: number, vector: Float64Array): number;
  rowScale(row: number): number;
  columnScale(column: number): number;
  origin: { matrix: Matrix } | { recipe: Recipe };
}

function dense(n: number, coupling: number, seed: number): System {
  if (n > MOST_DENSE_ROWS) throw new Refusal(`A dense system has at most ${formatCount(MOST_DENSE_ROWS)} unknowns.`);
  const size = Math.fround((2 * coupling) / Math.max(1, n - 1));
  const dot = (row: number, vector: Float64Array): number => {
    const word = randomStream(seed, row);
    let sum = vector[row];
    for (let column = 0; column < n; column++)
      if (column !== row) sum += Math.fround(size * toUnit(word(column))) * vector[column];
    return sum;
  };
  return {
    n,
    nonzeros: n * n,
    dot,
    rowScale: () => 1,
    columnScale: () => 1,
    origin: { recipe: { seed, size, bands: 0, offsets: [] } },
  };
}

/** Symmetric, with entries within an eighth of their mean. */
function banded(n: number, bands: number, coupling: number, seed: number): System {
  const side = Math.max(2, Math.round(n ** (1 / bands)));
  const offsets = Array.from({ length: bands }, (_, band) => side ** band);
  const size = Math.fround(-coupling / (2 * bands * 1024));
  const words = offsets.map((_, band) => randomStream(seed, band));
  const entry = (band: number, first: number): number => Math.fround(size * ((words[band](first) >>> 24) + 896));
  const dot = (row: number, vector: Float64Array): number => {
    let sum = vector[row];
    for (let band = 0; band < bands; band++) {
      const offset = offsets[band];
      if (row >= offset) sum += entry(band, row - offset) * vector[row - offset];
      if (row + offset < n) sum += entry(band, row) * vector[row + offset];
    }
    return sum;
  };
  const nonzeros = offsets.reduce((sum, offset) => sum + 2 * Math.max(0, n - offset), n);
  return {
    n,
    nonzeros,
    dot,
    rowScale: () => 1,
    columnScale: () => 1,
    origin: { recipe: { seed, size, bands, offsets } },
  };
}

export function generate({ system, n, coupling }: Pick<Params, 'system' | 'n' | 'coupling'>, seed: number): System {
  return system === 'dense'
    ? dense(n, coupling, seed)
    : banded(n, { line: 1, square: 2, cube: 3 }[system], coupling, seed);
}

function diagonalOf({ rows, starts, columns, values }: Matrix): Float64Array {
  return Float64Array.from({ length: rows }, (_, row) => {
    for (let at = starts[row]; at < starts[row + 1]; at++) if (columns[at] === row) return values[at];
    throw new Refusal(
      `The diagonal has a zero at ${placeOf(row, row)}, and Jacobi's iteration divides by it. Reorder the equations so that large entries lie on the diagonal.`,
    );
  });
}

export function fromMatrix(matrix: Matrix): System {
  const { rows: n, starts, columns, values } = matrix;
  if (n !== matrix.width) {
    const hint = matrix.width === n + 1 ? ' If its last column is b, give that as the right-hand side.' : '';
    throw new Refusal(`The matrix is ${shapeOf(matrix)}, and Jacobi's iteration needs a square one.${hint}`);
  }
  const diagonal = diagonalOf(matrix);
  // The rows, the columns or both alike may be in units of their own. The right guess leaves the smallest entries.
  // The first wins a tie, since it keeps a symmetric matrix symmetric.
  const guesses = [0.5, 0, 1].map((power) => {
    const ofColumns = diagonal.map((entry) => Math.abs(entry) ** -power);
    const ofRows = diagonal.map((entry, row) => entry * ofColumns[row]);
    let largest = 0;
    for (let row = 0; row < n; row++)
      for (let at = starts[row]; at < starts[row + 1]; at++)
        largest = Math.max(largest, Math.abs((values[at] * ofColumns[columns[at]]) / ofRows[row]));
    return { ofColumns, ofRows, largest };
  });
  const { ofColumns, ofRows, largest } = guesses.reduce((best, guess) =>
    guess.largest < best.largest / 2 ? guess : best,
  );
  if (!(largest <= LARGEST_SCALED_ENTRY))
    throw new Refusal(
      'Even after scaling, an entry is over 1e20 times its diagonal entry. Reorder the equations so that large entries lie on the diagonal.',
    );
  const dot = (row: number, vector: Float64Array): number => {
    let sum = 0;
    for (let at = starts[row]; at < starts[row + 1]; at++) sum += values[at] * vector[columns[at]];
    return sum;
  };
  return {
    n,
    nonzeros: values.length,
    dot,
    rowScale: (row) => ofRows[row],
    columnScale: (column) => ofColumns[column],
    origin: { matrix },
  };
}

/** The first n equations in the first n unknowns. */
export function leading({ starts, columns, values }: Matrix, n: number): System {
  const entries = new Entries();
  for (let row = 0; row < n; row++)
    for (let at = starts[row]; at < starts[row + 1] && columns[at] < n; at++) entries.add(row, columns[at], values[at]);
  return fromMatrix(entries.compress(n, n, []));
}
