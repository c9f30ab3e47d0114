import { type Problem, ridgeOf } from '../problem';
import { type Rows, classOf } from '../table/dataset';

/** With more rows than this, any gain would pay for a longer formula, however little it meant. */
const MAX_EFFECTIVE_ROWS = 1000;

/** What one formula minimises: the squared error over the target's variance, or the logistic loss for its class. */
export interface Objective {
  loss(value: number, wanted: number): number;
  /** The loss's first and second derivatives by the value. */
  slope(value: number, wanted: number): number;
  curvature(value: number): number;
  /** The negative log-likelihood of the training rows at a mean loss, up to a constant. */
  negLogLikelihood(loss: number): number;
  /** The change in the mean loss that moves `negLogLikelihood` by 1. */
  nat(loss: number): number;
}

export function objectiveOf(problem: Problem, formula: number): Objective {
  const { dataset } = problem;
  const effectiveRows = Math.min(dataset.training.length, MAX_EFFECTIVE_ROWS);
  if (!dataset.classes) {
    const unit = 1 / (dataset.deviation || Math.abs(dataset.mean) || 1);
    // A few rows can be met exactly by chance, so they vouch for only a few digits.
    const floor = Math.max(1e-15, 10 ** (-effectiveRows / 3));
    // Where a few rows hold most of the variance, the others add little evidence.
    const evidence = effectiveRows * Math.min(1, Math.sqrt(3 / dataset.kurtosis));
    return {
      loss: (value, wanted) => ((value - wanted) * unit) ** 2,
      slope: (value, wanted) => 2 * (value - wanted) * unit * unit,
      curvature: () => 2 * unit * unit,
      negLogLikelihood: (loss) => (evidence / 2) * Math.log(loss + floor),
      nat: (loss) => (2 * loss) / evidence,
    };
  }
  const own = classOf(dataset, formula);
  const ridge = ridgeOf(problem);
  const chance = (value: number): number => 1 / (1 + Math.exp(-value));
  return {
    loss: (value, wanted) =>
      Math.max(wanted === own ? -value : value, 0) + Math.log1p(Math.exp(-Math.abs(value))) + ridge * value * value,
    slope: (value, wanted) => chance(value) - Number(wanted === own) + 2 * ridge * value,
    curvature: (value) => chance(value) * chance(-value) + 2 * ridge,
    negLogLikelihood: (loss) => effectiveRows * loss,
    nat: () => 1 / effectiveRows,
  };
}

/** Infinite if the formula has no value on some row. */
export function meanLoss(objective: Objective, values: Float64Array, { wanted }: Rows): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += objective.loss(values[i], wanted[i]);
  return Number.isNaN(sum) ? Infinity : sum / values.length;
}
