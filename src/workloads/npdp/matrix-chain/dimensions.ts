import { formatCount } from '../../../format/units';
import { holdsMoreThan } from '../../../input/lines';
import { Refusal } from '../../../input/refusal';
import type { TableRequest } from '../../../input/table';
import { MAX_POINTS } from '../template/ladder';
import { readNumberRows } from '../template/numbers';

export const MAX_MATRICES = MAX_POINTS - 1;
export const MAX_DIMENSION = 2 ** 32 - 1;
const TOO_MANY = `A chain may have at most ${formatCount(MAX_MATRICES)} matrices.`;

/** Reads a row or a column of dimensions, or a shape for each matrix: `30x35`, or two columns. */
export function readDimensions(text: string, request: TableRequest = {}): { dimensions: number[]; notes: string[] } {
  if (holdsMoreThan(text, MAX_POINTS)) throw new Refusal(TOO_MANY);
  const shapes = /\d ?[x×*] ?\d/i.test(text);
  const spaced = shapes ? text.replace(/(?<=\d) ?[x×*] ?(?=\d)|[,;\t]/gi, ' ') : text;
  const { rows, header, notes } = readNumberRows(spaced, request, 2 * MAX_POINTS, TOO_MANY);
  if (header?.length === 2 && /^col/i.test(header[0])) for (const { numbers } of rows) numbers.reverse();
  const cells = rows.flatMap(({ numbers, line }) => numbers.map((value) => ({ value, line })));
  for (const { value, line } of cells) {
    if (Number.isInteger(value) && value >= 1 && value <= MAX_DIMENSION) continue;
    throw new Refusal(`${value} is no dimension: use whole numbers from 1 to ${formatCount(MAX_DIMENSION)}.`, {
      line,
    });
  }
  const paired = shapes || (rows.length > 1 && rows.every(({ numbers }) => numbers.length === 2));
  if (paired && cells.length % 2) throw new Refusal('each matrix needs both its rows and its columns.', cells.at(-1));
  const dimensions = cells.flatMap(({ value, line }, index) => {
    if (!paired || !index || index % 2) return [value];
    const columns = cells[index - 1].value;
    if (value === columns) return [];
    throw new Refusal(`matrix ${index / 2 + 1} has ${value} rows, and the one before it has ${columns} columns.`, {
      line,
    });
  });
  if (dimensions.length < 2) throw new Refusal('A chain needs at least two dimensions, such as 30 35 15.');
  if (dimensions.length > MAX_POINTS) throw new Refusal(TOO_MANY);
  return { dimensions, notes };
}
