export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function addScaled(target: Float64Array, source: Float64Array, by: number): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] += by * source[i];
  return target;
}

/** The sum of the columns, each times its weight. */
export function combine(columns: Float64Array[], weights: Float64Array): Float64Array {
  const sum = new Float64Array(columns[0].length);
  columns.forEach((column, index) => addScaled(sum, column, weights[index]));
  return sum;
}

/** Solves a positive definite system that is known only by its product with a vector. */
export function conjugateGradients(
  times: (vector: Float64Array) => Float64Array,
  right: Float64Array,
  steps: number,
  tolerance: number,
): Float64Array {
  const solution = new Float64Array(right.length);
  const residual = right.slice();
  let direction: Float64Array = right.slice();
  let size = dot(right, right);
  const enough = size * tolerance;
  for (let step = 0; step < steps && size > enough; step++) {
    const image = times(direction);
    const length = size / dot(direction, image);
    addScaled(solution, direction, length);
    addScaled(residual, image, -length);
    const before = size;
    size = dot(residual, residual);
    direction = addScaled(residual.slice(), direction, size / before);
  }
  return solution;
}
