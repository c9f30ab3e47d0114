import { formatCount } from '../../../format/units';
import { firstOf, holdsMoreThan, linesOf } from '../../../input/lines';
import { isFormatUnit, unitOf } from '../../../input/number';
import { Refusal } from '../../../input/refusal';
import type { TableRequest } from '../../../input/table';
import { MAX_POINTS } from '../template/ladder';
import { readNumberRows } from '../template/numbers';

export const MAX_VALUES = MAX_POINTS - 2;
const TOO_MANY = `A recurrence takes at most ${formatCount(MAX_VALUES)} values.`;

export interface ValueList {
  values: number[];
  /** Whether they are the codes of characters. */
  letters: boolean;
  notes: string[];
}

function* rowsOf(whole: string): Generator<string> {
  for (const { text } of linesOf(whole)) if (/[^\s,;"]/.test(text) && !/^[>#]/.test(text)) yield text;
}

/** A line of numbers, or a row of a table with a number in it. `1 + 2` is neither. */
function holdsNumbers(line: string): boolean {
  const cells = line.split(/[,;\t|[\]"]/).map((cell) => cell.trim());
  return cells.some((cell) => cell.split(/\s+/).every((word) => isFormatUnit(unitOf(word))));
}

/** A text is a list of numbers if two lines, or half of them, hold numbers. Otherwise each character but for spaces is a value. */
export function readValues(original: string, request: TableRequest = {}): ValueList {
  if (holdsMoreThan(original, MAX_VALUES)) throw new Refusal(TOO_MANY);
  const lines = firstOf(rowsOf(original), MAX_VALUES + 1);
  if (2 * lines.filter(holdsNumbers).length >= Math.max(1, Math.min(lines.length, 4))) {
    const { rows, notes } = readNumberRows(original, { ...request, mayBeColumn: true }, MAX_VALUES, TOO_MANY);
    const wide = rows.length > 1 && rows.find(({ numbers }) => numbers.length > 1);
    const order = wide ? ['The table was read row by row.'] : [];
    return { values: rows.flatMap(({ numbers }) => numbers), letters: false, notes: [...notes, ...order] };
  }
  const text = lines.join('').replace(/\s/g, '');
  if (text.length > MAX_VALUES) throw new Refusal(TOO_MANY);
  return { values: Array.from(text, (letter) => letter.codePointAt(0)!), letters: true, notes: [] };
}
