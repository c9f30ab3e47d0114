import { formatCount } from '../../format/units';
import { looksNumeric, looksSpoiled, isMissing } from '../../input/number';
import { Refusal } from '../../input/refusal';
import { normalizeLines, openTable } from '../../input/table';
import type { InputFile } from '../workload';
import { Entries, MOST_FILE_ROWS, type Matrix } from './matrix';
import { BANNER, COMPLEX, readMatrixMarket, rowsOf, valueOf } from './matrix-market';

export const MATRIX_FORMATS = 'Matrix Market (coordinate or array), or CSV with a line for each row.';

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

function countsUp(values: number[]): boolean {
  return (values[0] === 0 || values[0] === 1) && values.every((value, index) => value === values[0] + index);
}

function readTable(text: string): Matrix {
  const table = openTable(text.replace(/^[ \t]*%/gm, '# '));
  if (table.header?.some((cell) => COMPLEX.test(cell)))
    throw new Refusal('This matrix is complex. Only real matrices are supported.');
  const notes = [...table.notes];
  const isName = (cell: string): boolean =>
    !looksNumeric(cell) && !looksSpoiled(cell) && !isMissing(cell) && !COMPLEX.test(cell);
  const entries = new Entries();
  let first: number[] = [];
  let rows = 0;
  let labelled: boolean | undefined;
  table.rows((cells, line) => {
    if (labelled === undefined) {
      // A data frame numbers its columns after an empty corner. Any other empty cell is a missing entry.
      const numbered = !table.header && countsUp(cells.slice(1).map(Number)) && cells[0] === '';
      labelled = table.width > 1 && (numbered || table.header?.[0] === '' || isName(cells[0]));
      if (labelled) notes.push('The first column was taken as the names of the rows.');
      if (numbered) return;
    }
    const read = (cell: string): number => {
      if (!cell) throw new Refusal('a cell is empty. Write 0 where the matrix has no entry.', { line });
      return valueOf(cell, table.plain(cell, line), line);
    };
    const values = cells.slice(Number(labelled)).map(read);
    if (!rows) first = values;
    values.forEach((value, column) => entries.add(rows, column, value));
    if (++rows > MOST_FILE_ROWS)
      throw new Refusal(`a matrix has at most ${formatCount(MOST_FILE_ROWS)} rows.`, { line });
  });
  if (!rows) throw new Refusal('The file has no numbers.');
  const width = first.length;
  const matrix = entries.compress(rows, width, notes);
  if (table.header || width === 1 || rows !== width + 1 || first[0] !== 0 || !countsUp(first)) return matrix;
  notes.push('The first row numbers the columns, and was taken as a header.');
  const { starts, columns, values } = matrix;
  return {
    ...matrix,
    rows: width,
    starts: starts.subarray(1).map((start) => start - starts[1]),
    columns: columns.subarray(starts[1]),
    values: values.subarray(starts[1]),
  };
}

export function readMatrix({ name, text: original }: InputFile): Matrix {
  const text = normalizeLines(original);
  return isMatrixMarket(name, text) ? readMatrixMarket(text) : readTable(text);
}
