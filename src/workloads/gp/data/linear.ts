import { type Dataset, gather } from './dataset';
import type { Sum } from './formula';
import { addScaled, dot, solve } from './vectors';

/** The baseline is fitted to about this many cells, for all classes together. */
const MOST_CELLS = 2_000_000;
const FEWEST_ROWS = 2000;
/** Of more inputs than this, only those with the largest weights are trimmed one by one. */
const MOST_TRIMMED = 32;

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

interface Fit {
  /** The standardised inputs, then a column of ones. */
  columns: Float64Array[];
  /** A weight for each column, for each class. */
  weights: Float64Array[];
  /** Such weights as a formula in the table's units. */
  toFormula(weights: Float64Array): Sum;
}

/** Least squares, or multinomial logistic regression, on some of the inputs. */
async function fitColumns(
  dataset: Dataset,
  chosen: number[],
  ridge: number,
  breathe: () => Promise<void>,
): Promise<Fit> {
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
  return {
    columns,
    weights: Array.from({ length: outputs }, (_, output) => weights.subarray(output * width, (output + 1) * width)),
    toFormula(own) {
      const slopes = units.map(({ spread }, index) => (own[index] * deviation) / spread);
      const terms = slopes.map((weight, index) => ({
        weight,
        factors: [{ base: { column: chosen[index] }, power: 1 }],
      }));
      return {
        terms: terms.filter(({ weight }) => weight),
        constant: slopes.reduce(
          (sum, slope, index) => sum - slope * units[index].centre,
          mean + deviation * own[width - 1],
        ),
      };
    },
  };
}

/** The baseline: a formula, or one for each class. Logistic weights get the usual unit ridge, which two classes share. */
export async function fitLinear(dataset: Dataset, breathe: () => Promise<void>): Promise<Sum[]> {
  const ridge = !dataset.classes ? 1e-9 : dataset.classes.length === 2 ? 2 : 1;
  const { weights, toFormula } = await fitColumns(dataset, [...dataset.inputs.keys()], ridge, breathe);
  return weights.map(toFormula);
}

/** Zeroes one weight after another, the least missed first, and lets the others make up for it ("optimal brain surgeon"). */
function trim(columns: Float64Array[], weights: Float64Array, most: number): Float64Array {
  const scores = columns.reduce<Float64Array>(
    (sum, column, index) => addScaled(sum, column, weights[index]),
    new Float64Array(columns[0].length),
  );
  const curvatures = scores.map((score) => 1 / (2 + 2 * Math.cosh(score)));
  const hessian = columns.map((left, row) => {
    const weighted = left.map((value, i) => value * curvatures[i]);
    return columns.map((right, column) => dot(weighted, right) + (row === column ? 0.02 : 0));
  });
  const inverse = columns.map((_, unit) =>
    Float64Array.from(solve(hessian.map((row, index) => [...row, Number(index === unit)]))),
  );
  const live = [...columns.keys()].slice(0, -1);
  while (live.length > most) {
    const cost = (index: number): number => weights[index] ** 2 / inverse[index][index];
    const cut = live.sort((a, b) => cost(b) - cost(a)).pop()!;
    const pivot = inverse[cut].slice();
    addScaled(weights, pivot, -weights[cut] / pivot[cut]);
    inverse.forEach((row, index) => addScaled(row, pivot, -pivot[index] / pivot[cut]));
  }
  return weights.map((weight, index) => (live.includes(index) || index === columns.length - 1 ? weight : 0));
}

/** Logistic regression for two classes as one formula of at most `most` inputs. Trimming loosens the ridge, so it starts at twice the usual. */
export async function fitTrimmedLogistic(dataset: Dataset, most: number, breathe: () => Promise<void>): Promise<Sum> {
  let chosen = [...dataset.inputs.keys()];
  for (;;) {
    const {
      columns,
      weights: [against, favour],
      toFormula,
    } = await fitColumns(dataset, chosen, 4, breathe);
    const weights = addScaled(favour, against, -1);
    if (chosen.length <= MOST_TRIMMED) return toFormula(trim(columns, weights, most));
    const order = [...chosen.keys()].sort((a, b) => Math.abs(weights[b]) - Math.abs(weights[a]));
    chosen = order.slice(0, MOST_TRIMMED).map((index) => chosen[index]);
  }
}
