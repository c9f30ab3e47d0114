import { add, scale as scaleBy } from './algebra';
import { type Dataset, gather } from './dataset';
import type { Sum } from './formula';

/** The baseline is fitted to about this many cells, for all classes together. */
const MOST_CELLS = 2_000_000;
const FEWEST_ROWS = 2000;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function addScaled(target: Float64Array, source: Float64Array, by: number): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] += by * source[i];
  return target;
}

function conjugateGradients(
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

/** Turns each row's scores into probabilities, in place. */
function softmax(scores: Float64Array[]): Float64Array[] {
  for (let row = 0; row < scores[0].length; row++) {
    let [most, sum] = [-Infinity, 0];
    for (const score of scores) most = Math.max(most, score[row]);
    for (const score of scores) sum += score[row] = Math.exp(score[row] - most);
    for (const score of scores) score[row] /= sum;
  }
  return scores;
}

/** Least squares, or multinomial logistic regression with a unit ridge, on standardised inputs: a formula for each class. */
async function fitColumns(
  dataset: Dataset,
  chosen: number[],
  breathe: () => Promise<void>,
): Promise<{ model: Sum[]; weights: Float64Array }> {
  const { inputs, classes, mean, deviation } = dataset;
  const outputs = classes?.length ?? 1;
  const rows = gather(
    dataset,
    dataset.training.subarray(0, Math.max(FEWEST_ROWS, MOST_CELLS / chosen.length / outputs)),
  );
  const { count, wanted } = rows;
  const units = chosen.map((column) => {
    const { scale } = inputs[column];
    const values = rows.column(column);
    const centre = values.reduce((sum, value) => sum + value / count, 0);
    return {
      centre,
      spread: scale * (Math.sqrt(values.reduce((sum, value) => sum + ((value - centre) / scale) ** 2 / count, 0)) || 1),
    };
  });
  const columns = [
    ...units.map(({ centre, spread }, index) => rows.column(chosen[index]).map((value) => (value - centre) / spread)),
    new Float64Array(count).fill(1),
  ];
  const width = columns.length;
  const ridge = classes ? 1 : 1e-9;
  const forward = (weights: Float64Array): Float64Array[] =>
    Array.from({ length: outputs }, (_, output) =>
      columns.reduce<Float64Array>(
        (sum, column, index) => addScaled(sum, column, weights[output * width + index]),
        new Float64Array(count),
      ),
    );
  const backward = (errors: Float64Array[], weights: Float64Array): Float64Array =>
    weights.map(
      (weight, at) =>
        dot(columns[at % width], errors[Math.floor(at / width)]) + ridge * weight * (at % width < width - 1 ? 1 : 1e-3),
    );

  const weights = new Float64Array(outputs * width);
  for (let step = 0; step < (classes ? 10 : 1); step++) {
    const fitted = classes ? softmax(forward(weights)) : forward(weights);
    const errors = fitted.map((values, output) =>
      values.map(
        (value, row) => value - (classes ? Number(wanted[row] === output) : (wanted[row] - mean) / (deviation || 1)),
      ),
    );
    const curvature = (vector: Float64Array): Float64Array => {
      const moved = forward(vector);
      for (let row = 0; classes && row < count; row++) {
        let shared = 0;
        for (let output = 0; output < outputs; output++) shared += fitted[output][row] * moved[output][row];
        for (let output = 0; output < outputs; output++)
          moved[output][row] = fitted[output][row] * (moved[output][row] - shared);
      }
      return backward(moved, vector);
    };
    addScaled(
      weights,
      conjugateGradients(curvature, backward(errors, weights), classes ? 15 : 150, classes ? 1e-3 : 1e-20),
      -1,
    );
    await breathe();
  }
  const model = Array.from({ length: outputs }, (_, output) => {
    const slopes = units.map(({ spread }, index) => (weights[output * width + index] * deviation) / spread);
    return {
      terms: slopes.map((weight, index) => ({ weight, factors: [{ base: { column: chosen[index] }, power: 1 }] })),
      constant: slopes.reduce(
        (sum, slope, index) => sum - slope * units[index].centre,
        mean + deviation * weights[output * width + width - 1],
      ),
    };
  });
  return { model, weights };
}

export async function fitLinear(dataset: Dataset, breathe: () => Promise<void>): Promise<Sum[]> {
  return (await fitColumns(dataset, [...dataset.inputs.keys()], breathe)).model;
}

/** Logistic regression for two classes as one formula, refitted without its weakest inputs until at most `most` are left. */
export async function fitTrimmedLogistic(dataset: Dataset, most: number, breathe: () => Promise<void>): Promise<Sum> {
  let chosen = [...dataset.inputs.keys()];
  for (;;) {
    const { model, weights } = await fitColumns(dataset, chosen, breathe);
    if (chosen.length <= most) return add(model[1], scaleBy(model[0], -1));
    const kept = Math.max(most, Math.floor(chosen.length * (chosen.length > 3 * most ? 0.3 : 0.75)));
    const order = [...chosen.keys()].sort((a, b) => Math.abs(weights[b]) - Math.abs(weights[a]));
    chosen = order.slice(0, kept).map((index) => chosen[index]);
  }
}
