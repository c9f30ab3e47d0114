import { firstOf, linesOf } from '../../../input/lines';
import { looksNumeric } from '../../../input/number';
import { Refusal, quote } from '../../../input/refusal';
import { type Table, openTable } from '../../../input/table';

export interface NumberRow {
  numbers: number[];
  line: number;
}

type Source = Pick<Table, 'header' | 'notes' | 'rows' | 'plain'>;

/** A list as a program prints one. Each line is a row. */
function openList(whole: string, most: number): Source {
  return {
    notes: [],
    rows(visit) {
      for (const { text, line } of linesOf(whole))
        visit(firstOf(text.matchAll(/[^\s,;[\](){}]+/g), most + 1).flat(), line);
    },
    plain: (cell) => (looksNumeric(cell) ? cell : undefined),
  };
}

/** The rows of a table of numbers, or of a list in brackets. Reading ends with a refusal after `most` numbers. */
export function readNumberRows(
  text: string,
  most: number,
  tooMany: string,
): { rows: NumberRow[]; header?: string[]; notes: string[] } {
  const table = /^\s*[[({]/.test(text) ? openList(text, most) : openTable(text);
  const given: { cells: string[]; line: number }[] = [];
  let count = 0;
  table.rows((cells, line) => {
    if ((count += cells.filter(looksNumeric).length) > most) throw new Refusal(tooMany);
    if (cells.length && given.push({ cells, line }) > most) throw new Refusal(tooMany);
  });
  // Under a header, a column with words and no number holds names or remarks.
  const isWords = table.header?.map(
    (_, column) =>
      given.some(({ cells }) => cells[column]) && !given.some(({ cells }) => /^[-+−.]?\d/.test(cells[column])),
  );
  const kept = (cells: string[]): string[] => cells.filter((_, column) => !isWords?.[column]);
  const rows = given.map(({ cells, line }) => {
    // With no header, the rows are lines of a list, and may be of any length.
    const filled = table.header ? kept(cells) : cells.slice(0, cells.findLastIndex(Boolean) + 1);
    const numbers = filled.map((cell) => {
      const value = Number(table.plain(cell, line));
      if (Number.isFinite(value)) return value;
      throw new Refusal(cell ? `${quote(cell)} is not a number.` : 'a number is missing.', { line });
    });
    return { numbers, line };
  });
  return { rows, header: table.header && kept(table.header), notes: table.notes };
}
