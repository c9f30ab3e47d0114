import type { System } from './system';

const MAX_PIXELS = 96;
const MAX_SAMPLED = 2 ** 14;

export interface Picture {
  /** Where the nonzeros are, in shades from 0 to 1. */
  pattern: Float32Array;
  /** Evenly spaced unknowns of the latest iterate, where that is the outcome or is expected to be. */
  sample?: { values: Float64Array; stride: number };
  /** Only of a run that converged. */
  solution?: Float64Array;
  /** After a failure: a weight that would work. */
  weight?: number;
}

export function patternOf({ n, origin }: System): Float32Array {
  const side = Math.min(n, MAX_PIXELS);
  const pattern = new Float32Array(side * side);
  const pixel = (index: number): number => Math.floor((index * side) / n);
  const mark = (row: number, column: number): void => {
    if (column >= 0 && column < n) pattern[pixel(row) * side + pixel(column)] = 0.55;
  };
  if ('matrix' in origin) {
    const { starts, columns } = origin.matrix;
    for (let row = 0; row < n; row++) for (let at = starts[row]; at < starts[row + 1]; at++) mark(row, columns[at]);
  } else if (origin.generator.bands) {
    for (let row = 0; row < n; row += Math.ceil(n / side / 8))
      for (const offset of origin.generator.offsets)
        for (const column of [row - offset, row + offset]) mark(row, column);
  } else pattern.fill(0.3);
  for (let i = 0; i < side; i++) pattern[i * side + i] = 1;
  return pattern;
}

export function sampleOf(x: Float64Array): Picture['sample'] {
  const stride = Math.ceil(x.length / MAX_SAMPLED);
  return { values: Float64Array.from({ length: Math.ceil(x.length / stride) }, (_, i) => x[i * stride]), stride };
}
