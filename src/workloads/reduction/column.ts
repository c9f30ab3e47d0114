import { askForColumn, pickColumns } from '../../input/column-choice';
import { GrowingArray } from '../../input/growing';
import { isMissing } from '../../input/number';
import { Refusal, quote } from '../../input/refusal';
import { type Table, type TableRequest, openTable } from '../../input/table';
import { isSum } from '../../input/totals';

/** A file's numbers, with what is needed to hold them exactly. */
export interface NumberColumn {
  values: Float64Array;
  /** The integers that a double would round, by their place in `values`. */
  large: Map<number, bigint>;
  /** The most decimal places of any value. */
  decimals: number;
  notes: string[];
}

/** The columns to read where the user names none, from left to right in each row. */
function usualColumns(table: Table, matrices: boolean): number[] {
  const { dataColumns } = table;
  if (dataColumns.length === 1 || (table.sample.length === 1 && !table.header && table.columns[0].numeric))
    return dataColumns;
  const numeric = dataColumns.filter((column) => table.columns[column].numeric);
  if (numeric.length === 1 || (matrices && (numeric.length === 2 || numeric.length === 4))) return numeric;
  throw numeric.length
    ? askForColumn(table, 'The file has several columns of numbers. Choose one.', numeric)
    : askForColumn(table, 'No column of the file starts with numbers.', dataColumns);
}

function decimalPlaces(plain: string): number {
  const [, fraction = '', exponent = '0'] = /^[^.e]*(?:\.(\d*[1-9])?0*)?(?:e(.*))?$/i.exec(plain)!;
  return fraction.length - Number(exponent);
}

/** A spreadsheet's sum stands under its column with any label, or with none. */
function checkLastRow(values: Float64Array, line: number, { params = {} }: TableRequest): void {
  if (params.totals === 'keep' || params.keepLines?.includes(line)) return;
  const last = values[values.length - 1];
  let [sum, summed] = [0, 0];
  for (let at = 0; at < values.length - 1; at++) {
    if (Math.abs(values[at]) >= Math.abs(last)) return;
    sum += values[at];
    if (values[at]) summed++;
  }
  // The sum of two short numbers may come next by chance, as in 100, 200, 300.
  const telling = summed > 2 || (summed === 2 && Number(last.toPrecision(2)) !== last && values[1] !== 2 * values[0]);
  if (!telling || !isSum(last, sum, 0)) return;
  throw new Refusal('the last number is the sum of those above it.', {
    line,
    choices: [
      { label: 'It is a total', params: { skipLines: [...(params.skipLines ?? []), line] } },
      { label: 'It is data', params: { keepLines: [...(params.keepLines ?? []), line] } },
    ],
  });
}

export function readColumn(text: string, request: TableRequest, matrices = false): NumberColumn {
  const column: NumberColumn = { values: new Float64Array(), large: new Map(), decimals: 0, notes: [] };
  if (!text.trim()) return column;
  const table = openTable(text, { ...request, mayBeColumn: true });
  const usual = (): number[] => usualColumns(table, matrices);
  const chosen = pickColumns(table, request.params?.column, usual);
  const values = new GrowingArray(Float64Array);
  let [scale, lastLine] = [1, 0];
  table.each((row) => {
    const before = values.length;
    for (const index of chosen) {
      if (!matrices && Number.isNaN(table.number(row, index)) && isMissing(row.text(index))) continue;
      const value = table.requireNumber(row, index);
      // Most numbers have no more digits than those before them, and need no second look.
      if (!Number.isSafeInteger(value) && (Number.isInteger(value) || Math.round(value * scale) / scale !== value)) {
        const plain = table.plain(row.text(index), row.line, index)!;
        if (/^[-+]?\d+$/.test(plain)) column.large.set(values.length, BigInt(plain));
        column.decimals = Math.max(column.decimals, decimalPlaces(plain));
        scale = 10 ** column.decimals;
      }
      values.push(value);
    }
    if (values.length === before) return 'no value';
    lastLine = row.line;
    return undefined;
  });
  column.values = values.values;
  if (!column.values.length) throw new Refusal('The file holds no numbers.');
  if (chosen.length === 1 && !matrices && !table.reading.leftOut.total) checkLastRow(column.values, lastLine, request);
  column.notes.push(...table.notes);
  if (table.header)
    column.notes.push(
      `The numbers are those under ${chosen.map((index) => quote(table.reading.names[index])).join(', ')}.`,
    );
  return column;
}
