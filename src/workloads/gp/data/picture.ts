import { modelSize } from './choice';
import type { Dataset, Rows } from './dataset';
import type { Legend } from './exports';
import type { Sum } from './formula';
import type { Problem } from './problem';
import { predict, scoreOf } from './scores';

const MOST_POINTS = 400;

/** One model of the front. */
export interface Entry {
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

export interface Picture {
  columns: string[];
  /** The rest is absent where the table was refused. */
  legend?: Legend;
  seed?: number;
  front?: {
    entries: Entry[];
    pick: number;
    /** The outcomes are those of the test rows once the run has ended, and of training rows until then. */
    actual: number[];
    baselineScore?: number;
    /** The pick is a trimmed logistic regression. */
    logistic?: boolean;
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
  return [...wanted.subarray(0, MOST_POINTS)];
}

export function entryOf(model: Sum[], dataset: Dataset, training: Rows, test?: Rows): Entry {
  const trained = predict(model, training, dataset);
  const predicted = test ? predict(model, test, dataset) : trained;
  const classes = dataset.classes?.length ?? 0;
  const outcomes = classes ? Array<number>(classes * classes).fill(0) : [...predicted.subarray(0, MOST_POINTS)];
  const { wanted } = test ?? training;
  let undefinedRows = 0;
  predicted.forEach((value, row) => {
    if (Number.isNaN(value)) undefinedRows++;
    else if (classes) outcomes[wanted[row] * classes + value]++;
  });
  return {
    model,
    size: modelSize(model),
    trainScore: scoreOf(trained, training, dataset),
    testScore: test && scoreOf(predicted, test, dataset),
    undefinedRows,
    outcomes,
  };
}
