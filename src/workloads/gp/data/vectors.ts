export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function addScaled(target: Float64Array, source: Float64Array, by: number): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] += by * source[i];
  return target;
}

/** Solves a positive definite system whose right side is its last column. The rows are used up. */
export function solve(system: number[][]): number[] {
  system.forEach((pivot, index) => {
    for (const row of system) {
      const ratio = row[index] / pivot[index];
      if (row !== pivot) for (let k = index; k < row.length; k++) row[k] -= ratio * pivot[k];
    }
  });
  return system.map((row, index) => row[system.length] / row[index]);
}
