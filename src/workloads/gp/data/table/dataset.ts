import { formatPlural } from '../../../../format/units';
import { Refusal, quote } from '../../../../input/refusal';
import { randomStream } from '../../../common/random';
import type { Params } from '../params';
import type { Column } from './column';
import { type Input, inputsOf } from './features';
import { type Sheet, findTarget } from './sheet';

const MAX_CLASSES = 32;
const MAX_INFERRED_CLASSES = 10;
const MIN_ROWS = 4;

export interface Dataset {
  target: string;
  /** Only for classification. */
  classes?: string[];
  /** For each row of the sheet: the number or the index of the class. NaN where it is missing. */
  wanted: Float64Array;
  /** The GPU sees the target less its mean, over its standard deviation. */
  mean: number;
  deviation: number;
  /** Of the target: 3 for a normal distribution, and more where a few rows hold most of the variance. */
  kurtosis: number;
  inputs: Input[];
  decimalComma?: boolean;
  /** Rows of the sheet, in random order. */
  training: Uint32Array;
  test: Uint32Array;
  notes: string[];
}

/** Some rows of a dataset in f64. A column is gathered when it is first asked for. */
export interface Rows {
  count: number;
  wanted: Float64Array;
  column(index: number): Float64Array;
}

export function gather({ wanted, inputs }: Dataset, rows: Uint32Array): Rows {
  const pick = (valueAt: (row: number) => number): Float64Array => {
    const values = new Float64Array(rows.length);
    for (let i = 0; i < rows.length; i++) values[i] = valueAt(rows[i]);
    return values;
  };
  const columns: Float64Array[] = [];
  return {
    count: rows.length,
    wanted: pick((row) => wanted[row]),
    column: (index) => (columns[index] ??= pick(inputs[index].valueAt)),
  };
}

/** How many formulas make a model: one, but for more than two classes one for each. */
export function formulaCount({ classes }: Dataset): number {
  return classes && classes.length > 2 ? classes.length : 1;
}

/** The class that a formula tells from the others. */
export function classOf(dataset: Dataset, formula: number): number {
  return formulaCount(dataset) === 1 ? 1 : formula;
}

function readTarget(
  { name, values, levels, strays }: Column,
  task: Params['task'],
): Pick<Dataset, 'classes' | 'wanted'> {
  if (strays)
    throw new Refusal(`${quote(strays.cell)} is not a number, and most of ${quote(name)} is.`, { line: strays.line });
  if (levels && task === 'regression')
    throw new Refusal(`${quote(name)} holds text, so it can be classified but not fitted by regression.`);
  const distinct = new Set<number>();
  for (const value of values) if (!Number.isNaN(value) && distinct.size <= MAX_CLASSES) distinct.add(value);
  const codes = [...distinct].sort((a, b) => (levels?.length ? (levels[a] < levels[b] ? -1 : 1) : a - b));
  const few = codes.length > 1 && codes.length <= Math.min(MAX_INFERRED_CLASSES, Math.max(2, values.length / 5));
  if (!levels && (task ? task === 'regression' : !few || !codes.every(Number.isInteger))) return { wanted: values };
  if (codes.length > MAX_CLASSES || codes.length < 2) {
    throw new Refusal(
      `Classification needs 2 to ${MAX_CLASSES} classes, and ${quote(name)} has ${codes.length < 2 ? 'fewer' : 'more'}. Choose another target.`,
    );
  }
  return {
    classes: codes.map((code) => levels?.[code] ?? String(code)),
    wanted: values.map((value) => (Number.isNaN(value) ? NaN : codes.indexOf(value))),
  };
}

/** A typed array's own `filter` collects into a plain array first, which is slow for millions of rows. */
function indicesWhere(count: number, holds: (index: number) => boolean): Uint32Array {
  const indices = new Uint32Array(count);
  let length = 0;
  for (let index = 0; index < count; index++) if (holds(index)) indices[length++] = index;
  return indices.subarray(0, length);
}

/** Each class gives the test its share of its rows. */
function split(
  { wanted, classes }: Pick<Dataset, 'classes' | 'wanted'>,
  share: number,
  seed: number,
): Pick<Dataset, 'training' | 'test'> {
  const rows = indicesWhere(wanted.length, (row) => !Number.isNaN(wanted[row]));
  if (rows.length < MIN_ROWS) {
    throw new Refusal(
      `The table has ${formatPlural(rows.length, 'row')} with a target, and needs at least ${MIN_ROWS}.`,
    );
  }
  const random = randomStream(seed, 0xfffffffe);
  for (let last = rows.length - 1; last > 0; last--) {
    const other = random(last) % (last + 1);
    [rows[last], rows[other]] = [rows[other], rows[last]];
  }
  const seen = new Uint32Array(classes?.length ?? 1);
  const held = rows.map((row) => {
    const before = seen[classes ? wanted[row] : 0]++;
    return Math.floor((before + 1) * share + 0.49) - Math.floor(before * share + 0.49);
  });
  if (!held.includes(1)) held[held.length - 1] = 1;
  const part = (isHeld: number): Uint32Array =>
    indicesWhere(rows.length, (i) => held[i] === isHeld).map((i) => rows[i]);
  return { training: part(0), test: part(1) };
}

export function datasetOf(sheet: Sheet, params: Pick<Params, 'target' | 'task' | 'testShare'>, seed: number): Dataset {
  const column = findTarget(sheet, params.target);
  const target = readTarget(column, params.task);
  const { wanted, classes } = target;
  const { training, test } = split(target, params.testShare, seed);
  const { inputs, notes } = inputsOf(
    sheet.columns.filter((other) => other !== column),
    training,
  );
  if (!inputs.length)
    throw new Refusal(`No column is left from which to predict ${quote(column.name)}. ${notes.join(' ')}`.trim());
  const dropped = sheet.rows - training.length - test.length;
  if (dropped) notes.unshift(`Left out, because ${quote(column.name)} is missing: ${formatPlural(dropped, 'row')}.`);

  const first = wanted[training[0]];
  const mean = first + training.reduce((sum, row) => sum + (wanted[row] - first) / training.length, 0);
  const reach = training.reduce((max, row) => Math.max(max, Math.abs(wanted[row] - mean)), 0);
  if (reach > 1e150 || (reach && reach < 1e-150)) {
    throw new Refusal(`${quote(column.name)} must vary by between 1e-150 and 1e150. Give it in other units.`);
  }
  const deviation =
    reach &&
    reach * Math.sqrt(training.reduce((sum, row) => sum + ((wanted[row] - mean) / reach) ** 2, 0) / training.length);
  return {
    ...target,
    target: column.name,
    mean: classes ? 0 : mean,
    deviation: classes ? 1 : deviation,
    kurtosis: training.reduce((sum, row) => sum + ((wanted[row] - mean) / (deviation || 1)) ** 4, 0) / training.length,
    inputs,
    decimalComma: sheet.reading?.decimal === 'comma',
    training,
    test,
    notes: [...sheet.notes, ...notes],
  };
}
