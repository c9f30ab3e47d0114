import { formatCount } from '../../format/units';
import { countsUp } from '../../input/header';
import { normalizeLines } from '../../input/lines';
import { looksNumeric, looksSpoiled, isMissing, withoutUnit } from '../../input/number';
import { Refusal } from '../../input/refusal';
import { type TableRequest, openTable } from '../../input/table';
import type { InputFile } from '../workload';
import { Entries, MAX_FILE_ROWS, type Matrix } from '../../input/matrix';
import { BANNER, COMPLEX, readMatrixMarket, rowsOf, valueOf } from '../../input/matrix-market';

export const MATRIX_FORMATS = 'Matrix Market (coordinate or array), CSV with a line for each row, or [[2, 1], [1, 2]].';

function isMatrixMarket(name: string, text: string): boolean {
  if (BANNER.test(text) || /\.(mtx|mm)$/i.test(name)) return true;
  // A square matrix's line of sizes, and then as many lines as it announces. Three such lines are a 3 × 3 table.
  const rows = rowsOf(text);
  const sizes = /^(\d+) \1 (\d+)$/.exec(rows.next().value?.words.join(' ') ?? '');
  if (!sizes || sizes[2] === '2') return false;
  let count = 0;
  while (!rows.next().done) count++;
  return count === Number(sizes[2]);
}

function readTable(text: string, request: TableRequest): Matrix {
  const table = openTable(text.replace(/^[ \t]*%/gm, '# '), request);
  if (table.header?.some((cell) => COMPLEX.test(cell)))
    throw new Refusal('This matrix is complex. Only real matrices are supported.');
  const isName = (cell = ''): boolean =>
    !looksNumeric(cell) && !looksSpoiled(cell) && !isMissing(cell) && !COMPLEX.test(cell);
  const named = table.header?.[0] === '' || isName(table.sample[0]?.[0]);
  if (table.width > 1 && named && request.params?.rowNames === undefined) table.reading.rowNames = true;
  const used = (table.reading.used = table.dataColumns);
  const entries = new Entries();
  let first: number[] = [];
  let [rows, firstLine] = [0, 0];
  table.each((row) => {
    const { line } = row;
    const read = (column: number): number => {
      const value = column < row.count && !table.columns[column].unit ? row.numbers[column] : NaN;
      if (value && Number.isFinite(value)) return value;
      // A zero may be a number too small for f64, and a unit may be the i of a complex number.
      const cell = row.text(column);
      if (cell === '0') return 0;
      if (!cell) throw new Refusal('a cell is empty. Write 0 where the matrix has no entry.', { line });
      return valueOf(cell, table.plain(withoutUnit(cell, ''), line), line);
    };
    const values = used.map(read);
    if (!rows) [first, firstLine] = [values, line];
    values.forEach((value, column) => entries.add(rows, column, value));
    if (++rows > MAX_FILE_ROWS) throw new Refusal(`a matrix has at most ${formatCount(MAX_FILE_ROWS)} rows.`, { line });
  });
  if (!rows) throw new Refusal('The file has no numbers.');
  const width = first.length;
  // A data frame that is saved without its index numbers its columns, and so has one row too many.
  const numbered = !table.header && width > 1 && rows === width + 1 && countsUp(first.map(String), 0);
  if (numbered && request.params?.header === undefined)
    return readTable(text, { ...request, params: { ...request.params, header: firstLine } });
  return entries.compress(rows, width, table.notes);
}

export function readMatrix({ name, text: original }: InputFile, request: TableRequest = {}): Matrix {
  const text = normalizeLines(original);
  return isMatrixMarket(name, text) ? readMatrixMarket(text) : readTable(text, request);
}
