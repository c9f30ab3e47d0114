import type { Legend } from './export/exports';
import { modelSize } from './fitting/choice';
import { predict, scoreOf } from './fitting/scores';
import type { Sum } from './formula/formula';
import type { Problem } from './problem';
import type { Dataset, Rows } from './table/dataset';

const MAX_POINTS = 400;

/** One model of the front. */
export interface ScoredModel {
  model: Sum[];
  size: number;
  trainScore: number;
  /** Only once the run has ended. */
  testScore?: number;
  /** How many of the shown rows have no finite prediction. */
  undefinedRows: number;
  /** For regression, a prediction for each of `actual`. For classification, the counts by actual and then predicted class. */
  outcomes: number[];
}

export interface Predictions {
  rows: Rows;
  values: Float64Array;
}

export interface Picture {
  columns: string[];
  /** The rest is absent where the table was refused. */
  legend?: Legend;
  seed?: number;
  front?: {
    entries: ScoredModel[];
    pick: number;
    /** The outcomes are those of the test rows once the run has ended, and of training rows until then. */
    actual: number[];
    /** Linear or logistic regression on all inputs, once the run has ended. */
    baseline?: ScoredModel;
  };
}

export function emptyPicture({ columns, dataset, seed }: Problem): Picture & { legend: Legend } {
  const features = dataset.inputs.map(({ symbol, column, source, level, fill }) => ({
    symbol,
    column,
    source,
    level,
    fill,
  }));
  const { target, classes, decimalComma } = dataset;
  return { columns, seed, legend: { target, classes, decimalComma, features } };
}

export function shownActual({ wanted }: Rows): number[] {
  return [...wanted.subarray(0, MAX_POINTS)];
}

export function scoreModel(model: Sum[], dataset: Dataset, training: Rows, test?: Rows): ScoredModel {
  const predictionsOn = (rows: Rows): Predictions => ({ rows, values: predict(model, rows, dataset) });
  return scorePredictions(model, dataset, predictionsOn(training), test && predictionsOn(test));
}

export function scorePredictions(
  model: Sum[],
  dataset: Dataset,
  training: Predictions,
  test?: Predictions,
): ScoredModel {
  const { rows, values: predicted } = test ?? training;
  const classes = dataset.classes?.length ?? 0;
  const outcomes = classes ? Array<number>(classes * classes).fill(0) : [...predicted.subarray(0, MAX_POINTS)];
  let undefinedRows = 0;
  predicted.forEach((value, row) => {
    if (Number.isNaN(value)) undefinedRows++;
    else if (classes) outcomes[rows.wanted[row] * classes + value]++;
  });
  return {
    model,
    size: modelSize(model),
    trainScore: scoreOf(training.values, training.rows, dataset),
    testScore: test && scoreOf(predicted, test.rows, dataset),
    undefinedRows,
    outcomes,
  };
}
