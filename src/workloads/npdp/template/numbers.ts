import { pickColumns } from '../../../input/column-choice';
import { firstOf, linesOf } from '../../../input/lines';
import { looksNumeric } from '../../../input/number';
import { Refusal, quote } from '../../../input/refusal';
import { type TableOptions, openTable } from '../../../input/table';

export interface NumberRow {
  numbers: number[];
  line: number;
}

interface NumberRows {
  rows: NumberRow[];
  header?: string[];
  notes: string[];
}

/** Takes each row, and ends the reading with a refusal once there are too many numbers. */
type Collect = (numbers: number[], line: number) => void;

/** A list as a program prints one. Each line is a row. */
function readList(whole: string, maxNumbers: number, collect: Collect): void {
  for (const { text, line } of linesOf(whole)) {
    const numbers = firstOf(text.matchAll(/[^\s,;[\](){}]+/g), maxNumbers + 1).map(([word]) => {
      if (looksNumeric(word) && Number.isFinite(Number(word))) return Number(word);
      throw new Refusal(`${quote(word)} is not a number.`, { line });
    });
    if (numbers.length) collect(numbers, line);
  }
}

function readTable(text: string, options: TableOptions, collect: Collect): Omit<NumberRows, 'rows'> {
  const table = openTable(text, options);
  const { header, sample, dataColumns } = table;
  // Under a header, a column with words and no number holds names or remarks.
  const holdsWords = (column: number): boolean =>
    !table.columns[column].numeric &&
    sample.some((cells) => cells[column]) &&
    !sample.some((cells) => /^[-+−.]?\d/.test(cells[column]));
  const usual = (): number[] => dataColumns.filter((column) => !header || !holdsWords(column));
  const used = pickColumns(table, options.params?.column, usual, 'All, row by row');
  table.each((row) => {
    // With no header, the rows are lines of a list, and may end early.
    const filled = header || used.length === 1 ? used : used.filter((column) => column < row.count);
    collect(
      filled.map((column) => table.requireNumber(row, column)),
      row.line,
    );
  });
  return { header: header && used.map((column) => header[column]), notes: table.notes };
}

/** The rows of a table of numbers, or of a list in brackets. Reading ends with a refusal after `maxNumbers` numbers. */
export function readNumberRows(text: string, options: TableOptions, maxNumbers: number, tooMany: string): NumberRows {
  const rows: NumberRow[] = [];
  let count = 0;
  const collect: Collect = (numbers, line) => {
    rows.push({ numbers, line });
    count += numbers.length;
    if (Math.max(count, rows.length) > maxNumbers) throw new Refusal(tooMany);
  };
  if (!/^\s*[[({]/.test(text)) return { rows, ...readTable(text, options, collect) };
  readList(text, maxNumbers, collect);
  return { rows, notes: [] };
}
