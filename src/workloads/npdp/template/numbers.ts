import { Refusal, quote } from '../../../input/refusal';
import { looksNumeric } from '../../../input/number';
import { normalizeLines, openTable } from '../../../input/table';

export interface NumberRow {
  numbers: number[];
  line: number;
}

/** The rows of a table of numbers, or of a list in brackets. Reading ends with a refusal after `most` numbers. */
export function readNumberRows(
  text: string,
  most: number,
  tooMany: string,
): { rows: NumberRow[]; header?: string[]; notes: string[] } {
  const rows: NumberRow[] = [];
  let count = 0;
  const add = (cells: string[], line: number, plain: (cell: string, line: number) => string | undefined): void => {
    if ((count += cells.length) > most) throw new Refusal(tooMany);
    const numbers = cells.map((cell) => {
      const value = Number(plain(cell, line));
      if (!Number.isFinite(value)) throw new Refusal(`${quote(cell)} is not a number.`, { line });
      return value;
    });
    if (numbers.length) rows.push({ numbers, line });
  };
  if (text.length > 1000 * most) throw new Refusal(tooMany);
  const lines = normalizeLines(text).split('\n');
  if (/^\s*[[({]/.test(lines.join(' '))) {
    const plain = (cell: string): string | undefined => (looksNumeric(cell) ? cell : undefined);
    lines.forEach((line, index) => add(line.match(/[^\s,;[\](){}]+/g) ?? [], index + 1, plain));
    return { rows, notes: [] };
  }
  const table = openTable(text);
  table.rows((cells, line) => add(cells.filter(Boolean), line, table.plain));
  return { rows, header: table.header, notes: table.notes };
}
