import { type Sum, valuesOf } from '../formula/formula';
import { type Dataset, type Rows, gather } from '../table/dataset';

const BATCH_ROWS = 8192;

/** A number or the index of a class for each row, from each formula's values. NaN where one of them is not finite. */
export function decide(values: Float64Array[], classifies: boolean): Float64Array {
  return values[0].map((first, row) => {
    let best = 0;
    for (let formula = 0; formula < values.length; formula++) {
      if (!Number.isFinite(values[formula][row])) return NaN;
      if (values[formula][row] > values[best][row]) best = formula;
    }
    return !classifies ? first : values.length === 1 ? Number(first > 0) : best;
  });
}

export function predict(model: Sum[], rows: Rows, { classes }: Dataset): Float64Array {
  return decide(
    model.map((formula) => valuesOf(formula, rows)),
    classes !== undefined,
  );
}

/** For any number of rows and columns: only a batch of the table is ever copied. */
export async function predictMany(
  model: Sum[],
  rows: Uint32Array,
  dataset: Dataset,
  yieldToEventLoop?: () => Promise<void>,
): Promise<Float64Array> {
  const predicted = new Float64Array(rows.length);
  for (let first = 0; first < rows.length; first += BATCH_ROWS) {
    predicted.set(predict(model, gather(dataset, rows.subarray(first, first + BATCH_ROWS)), dataset), first);
    await yieldToEventLoop?.();
  }
  return predicted;
}

/** Accuracy or R². A row with no prediction counts as wrong or, for R², as if the training mean were predicted. */
export function scoreOf(predicted: Float64Array, { wanted, count }: Rows, dataset: Dataset): number {
  if (dataset.classes) return predicted.reduce((hits, value, row) => hits + Number(value === wanted[row]), 0) / count;
  const unit = dataset.deviation || Math.abs(dataset.mean) || 1;
  const mean = wanted[0] + wanted.reduce((sum, value) => sum + (value - wanted[0]) / count, 0);
  let [error, spread] = [0, 0];
  for (let row = 0; row < count; row++) {
    error += (((Number.isNaN(predicted[row]) ? dataset.mean : predicted[row]) - wanted[row]) / unit) ** 2;
    spread += ((wanted[row] - mean) / unit) ** 2;
  }
  // Rows that do not vary have no R² of their own, and are measured against the training rows' variance.
  return Math.max(-Number.MAX_VALUE, 1 - error / (spread || count));
}

/** Whether a score is higher than another by enough to show in four digits. */
export function isBetter(score: number, other: number): boolean {
  return score - other >= 1e-4;
}
