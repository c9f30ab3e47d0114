import { toCsv } from '../../../../format/csv';
import type { Statement } from '../../../workload';
import { predictMany } from '../fitting/scores';
import type { Sum } from '../formula/formula';
import type { Params } from '../params';
import { sheetOf } from '../problem';
import { datasetOf } from '../table/dataset';

/** A line for each row of the table, in its order. Rows with no target get a prediction too. */
export async function predictionsCsv(statement: Statement<Params>, model: Sum[]): Promise<string> {
  const sheet = await sheetOf(statement);
  const dataset = datasetOf(sheet, statement.params, statement.seed);
  const { target, classes, wanted, training, test } = dataset;
  const predicted = await predictMany(model, Uint32Array.from(wanted.keys()), dataset);
  const uses = Array<string>(sheet.rows).fill('no target');
  for (const row of training) uses[row] = 'training';
  for (const row of test) uses[row] = 'test';
  const cell = (value: number): string | number | undefined =>
    Number.isNaN(value) ? undefined : (classes?.[value] ?? value);
  return toCsv(
    ['row', 'set', target, 'predicted'],
    uses.map((use, row) => [row + 1, use, cell(wanted[row]), cell(predicted[row])]),
  );
}
