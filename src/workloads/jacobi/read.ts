import { looksNumeric, looksSpoiled, isMissing } from '../../input/number';
import { Refusal } from '../../input/refusal';
import { normalizeLines, openTable } from '../../input/table';
import type { InputFile } from '../workload';
import { Entries, type Matrix } from './matrix';
import { BANNER, COMPLEX, readMatrixMarket, valueOf } from './matrix-market';

export const MATRIX_FORMATS = 'Matrix Market (coordinate or array), or CSV with a line for each row.';

function isMatrixMarket(name: string, text: string): boolean {
  if (BANNER.test(text) || /\.(mtx|mm)$/i.test(name)) return true;
  // A square matrix's line of sizes, and then as many lines as it announces. Three such lines are a 3 × 3 table.
  const data = text.replace(/^[ \t]*%.*$/gm, '').trim();
  const sizes = /^(\d+)[ \t]+\1[ \t]+(\d+)[ \t]*\n/.exec(data);
  return !!sizes && sizes[2] !== '2' && data.match(/^[ \t]*\S/gm)!.length === Number(sizes[2]) + 1;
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
  const numbers: number[][] = [];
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
    numbers.push(cells.slice(Number(labelled)).map(read));
  });
  if (!numbers.length) throw new Refusal('The file has no numbers.');
  const width = numbers[0].length;
  if (!table.header && width > 1 && numbers.length === width + 1 && numbers[0][0] === 0 && countsUp(numbers[0])) {
    numbers.shift();
    notes.push('The first row numbers the columns, and was taken as a header.');
  }
  const entries = new Entries();
  numbers.forEach((values, row) => values.forEach((value, column) => entries.add(row, column, value)));
  return entries.compress(numbers.length, width, notes);
}

export function readMatrix({ name, text: original }: InputFile): Matrix {
  const text = normalizeLines(original);
  return isMatrixMarket(name, text) ? readMatrixMarket(text) : readTable(text);
}
