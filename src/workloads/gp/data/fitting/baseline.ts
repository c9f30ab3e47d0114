import { type ScoredModel, type Predictions, scorePredictions } from '../picture';
import { type Dataset, gather } from '../table/dataset';
import { fitLinear } from './linear';
import { predictMany } from './scores';

/** The linear model, scored like the evolved ones: on the first `judged` training rows, and on the test rows. */
export async function baselineOf(
  dataset: Dataset,
  judged: number,
  yieldToEventLoop: () => Promise<void>,
): Promise<ScoredModel> {
  const model = await fitLinear(dataset, yieldToEventLoop);
  const predictionsOn = async (rows: Uint32Array): Promise<Predictions> => {
    // The model reads every column, which is several times faster in the table's own order.
    const inOrder = rows.toSorted();
    const values = await predictMany(model, inOrder, dataset, yieldToEventLoop);
    const byRow = new Float64Array(dataset.wanted.length);
    inOrder.forEach((row, index) => (byRow[row] = values[index]));
    return { rows: gather(dataset, rows), values: Float64Array.from(rows, (row) => byRow[row]) };
  };
  const training = await predictionsOn(dataset.training.subarray(0, judged));
  return scorePredictions(model, dataset, training, await predictionsOn(dataset.test));
}
