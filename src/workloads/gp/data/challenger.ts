// Where many inputs each tell a little, or a few rows must place a straight border, no evolved formula beats a
// well-shrunk linear classifier. This one competes for the pick.
import type { Model } from './choice';
import type { Dataset } from './dataset';
import { complexityOf, valuesOf } from './formula';
import { type Design, designOf, fitWeights, softmax } from './linear';
import { MOST_WITNESSES } from './objective';
import { roundScore } from './polish';
import { predict, scoreOf } from './scores';
import { addScaled, combine, dot, invert } from './vectors';

/** Of more inputs than this, only those with the largest weights are trimmed one by one. */
const MOST_TRIMMED = 32;
/** Each fold is a fit of its own, so they get fewer cells than the baseline. */
const MOST_CELLS = 200_000;
const FOLDS = 5;
/** Trimming loosens the ridge, so it starts at twice the usual. */
const RIDGE = 4;
const FEWEST_ROWS = 2 * FOLDS;
/** An evolved classifier that misses fewer than this share of the rows leaves too little to gain. */
const FEW_MISSES = 0.02;
/** The nats by which the challenger must win, for being no discovery. */
const HANDICAP = 2;
/** An input whose removal costs less than this is trimmed even within the size limit. */
const NEEDLESS = 0.05;
/** One wrong label must not decide the contest. */
const LEAST_CHANCE = 1e-4;

type Breathe = () => Promise<void>;

/** The nats that it takes to state each row's class, given the scores of the classes. */
function surpriseOf(scores: Float64Array[], wanted: Float64Array): number {
  const chances = softmax(scores);
  return wanted.reduce((sum, own, row) => sum - Math.log((chances[own][row] || 0) + LEAST_CHANCE), 0);
}

/** Fisher's linear discriminant: the best weights if the classes are normal clouds of one shape. */
function discriminant({ columns, wanted, outputs }: Design): Float64Array[] {
  const inputs = columns.slice(0, -1);
  const members = Array.from({ length: outputs }, (_, own) => wanted.map((other) => Number(other === own)));
  const counts = members.map((member) => dot(member, member) || 0.5);
  const means = members.map((member, own) => Float64Array.from(inputs, (input) => dot(input, member) / counts[own]));
  const within = inputs.map((input, index) => input.map((value, row) => value - means[wanted[row]][index]));
  // The fewer rows there are for each input, the less the clouds' thinnest directions can be trusted.
  const blur = (0.2 * inputs.length) / wanted.length;
  const precision = invert(
    within.map((left, row) =>
      within.map((right, column) => dot(left, right) / wanted.length + (row === column ? blur : 0)),
    ),
  );
  return means.map((mean, own) => {
    const slopes = combine(precision, mean);
    return Float64Array.of(...slopes, Math.log(counts[own] / wanted.length) - dot(slopes, mean) / 2);
  });
}

/** Zeroes one input's weights after another, the least missed first, and lets the others make up for it ("optimal brain surgeon"). */
function trim({ columns, wanted, outputs }: Design, weights: Float64Array[], most: number): Float64Array[] {
  const chances = softmax(weights.map((own) => combine(columns, own)));
  const curvatures = wanted.map((_, row) => chances.reduce((sum, own) => sum + own[row] * (1 - own[row]), 0) / outputs);
  const inverse = invert(
    columns.map((left, row) => {
      const weighted = left.map((value, i) => value * curvatures[i]);
      return columns.map((right, column) => dot(weighted, right) + (row === column ? 0.02 : 0));
    }),
  );
  const cost = (index: number): number =>
    weights.reduce((sum, own) => sum + own[index] ** 2, 0) / inverse[index][index];
  const live = [...columns.keys()].slice(0, -1);
  while (live.length > 1) {
    const cut = live.sort((a, b) => cost(b) - cost(a))[live.length - 1];
    if (live.length <= most && cost(cut) > NEEDLESS) break;
    live.pop();
    const pivot = inverse[cut].slice();
    for (const own of [...weights, ...inverse]) addScaled(own, pivot, -own[cut] / pivot[cut]);
  }
  return weights.map((own) =>
    own.map((weight, index) => (live.includes(index) || index === own.length - 1 ? weight : 0)),
  );
}

function rowsOf(design: Design, keeps: (row: number) => boolean): Design {
  const kept = (values: Float64Array): Float64Array => values.filter((_, row) => keeps(row));
  return { ...design, columns: design.columns.map(kept), wanted: kept(design.wanted) };
}

async function strongestInputs(dataset: Dataset, breathe: Breathe): Promise<number[]> {
  const all = [...dataset.inputs.keys()];
  if (all.length <= MOST_TRIMMED) return all;
  const weights = await fitWeights(designOf(dataset, all), { ridge: RIDGE }, breathe);
  const strengths = all.map((index) => weights.reduce((sum, own) => sum + own[index] ** 2, 0));
  return all.sort((a, b) => strengths[b] - strengths[a]).slice(0, MOST_TRIMMED);
}

/** Logistic regression, trimmed. Its ridge draws the weights to 0, or to the discriminant. */
async function fit(design: Design, most: number, discriminates: boolean, breathe: Breathe): Promise<Float64Array[]> {
  const prior = discriminates ? discriminant(design) : undefined;
  return trim(design, await fitWeights(design, { ridge: RIDGE, prior }, breathe), most);
}

/** The surprise of all rows, each under a fit that did not see it. */
async function crossValidate(design: Design, most: number, discriminates: boolean, breathe: Breathe): Promise<number> {
  let surprise = 0;
  // Many classes need more rows than `MOST_CELLS` allows, and then get fewer fits.
  const folds = design.wanted.length * design.columns.length * design.outputs > 2 * MOST_CELLS ? 2 : FOLDS;
  for (let fold = 0; fold < folds; fold++) {
    const weights = await fit(
      rowsOf(design, (row) => row % folds !== fold),
      most,
      discriminates,
      breathe,
    );
    const { columns, wanted } = rowsOf(design, (row) => row % folds === fold);
    surprise += surpriseOf(
      weights.map((own) => combine(columns, own)),
      wanted,
    );
  }
  return surprise;
}

/** A linear classifier of at most `most` inputs, if it promises to do better on new rows than the evolved one. */
export async function challenge(
  evolved: Model,
  dataset: Dataset,
  most: number,
  breathe: Breathe,
): Promise<Model | undefined> {
  if (dataset.training.length < FEWEST_ROWS) return undefined;
  const design = designOf(dataset, await strongestInputs(dataset, breathe), MOST_CELLS);
  const { rows, wanted } = design;
  const misses = (1 - scoreOf(predict(evolved, rows, dataset), rows, dataset)) * rows.count;
  if (misses + 1 < FEW_MISSES * rows.count) return undefined;

  const scores = evolved.map((formula) => valuesOf(formula, rows));
  const complexity = evolved.reduce((sum, formula) => sum + complexityOf(formula), 0);
  // The evolved formulas were chosen on these rows. On new ones they lose about a nat for each unit of complexity.
  const bar =
    surpriseOf(scores.length === 1 ? [new Float64Array(rows.count), ...scores] : scores, wanted) +
    complexity * Math.max(1, rows.count / MOST_WITNESSES);
  const plain = await crossValidate(design, most, false, breathe);
  const drawn = await crossValidate(design, most, true, breathe);
  // The discriminant assumes more of the rows, so it must win by more than luck.
  const discriminates = drawn < 0.8 * plain;
  if ((discriminates ? drawn : plain) + HANDICAP >= bar) return undefined;
  const weights = await fit(design, most, discriminates, breathe);
  return (weights.length === 2 ? [addScaled(weights[1], weights[0], -1)] : weights).map((own) =>
    roundScore(design.toFormula(own), rows),
  );
}
