import { SPACES } from './cells';
import { isFormatUnit, isMissing, unitOf } from './number';
import { Refusal, quote } from './refusal';
import { sampleRows, usualWidth } from './sample';
import type { Separator, TableParams } from './table-params';
import { startsWithTotal } from './totals';

/** In the order in which they are tried. No text has the last one. */
export const SEPARATORS: Record<Separator, string> = {
  tab: '\t',
  semicolon: ';',
  comma: ',',
  bar: '|',
  space: SPACES,
  none: '\0',
};
const CANDIDATES = (Object.keys(SEPARATORS) as Separator[]).slice(0, -1);

/** `1,5` on a line of its own is one number, although it looks like two cells. */
function isOneColumn(text: string, { decimal, column, skipLines }: TableParams): boolean {
  const all = sampleRows(text, SEPARATORS.none).rows.filter(({ line }) => !skipLines?.includes(line));
  const total = all.findIndex(({ cells }, at) => at > 1 && startsWithTotal(cells[0]));
  const rows = all.slice(0, total < 0 ? undefined : total).filter(({ cells }) => !isMissing(cells[0]));
  const lines = rows.map(({ cells }) => cells[0]);
  const isNumber = (line: string): boolean => isFormatUnit(unitOf(line)) && !/^,|,$/.test(line);
  const start = lines.findIndex(isNumber);
  const numbers = lines.slice(start);
  if (start < 0 || !numbers.every(isNumber) || /(^|\S),\S/.test(lines[start - 1] ?? '')) return false;
  if (!numbers.every((line) => /^[^,\s]*\d[,\s]\d/.test(line) && !unitOf(line))) return true;
  const [first] = numbers;
  const between = /^[^,\s]*,/.test(first) ? 'comma' : 'space';
  if (start > 0) return !lines[start - 1].includes(SEPARATORS[between]);
  if (column || (numbers.length === 1 && !/^-?\d+,\d+$/.test(first))) return false;
  if (decimal === 'comma') return true;
  throw new Refusal(`${quote(first)} may be one number or two.`, {
    line: rows[start].line,
    choices: [
      { label: 'One number', params: { separator: 'none' } },
      { label: 'Two numbers', params: { separator: between } },
    ],
  });
}

function splits(text: string, separator: Separator): boolean {
  const { rows, comments } = sampleRows(text, SEPARATORS[separator]);
  return usualWidth([...rows, ...comments.filter(({ numbered }) => numbered)]) > 1;
}

/** `mayBeColumn` says that a single column of numbers would make sense to the workload. */
export function findSeparator(text: string, params: TableParams, mayBeColumn = false): Separator {
  const declared = /^"?sep=(.)"?\n/i.exec(text)?.[1];
  const given = params.separator ?? CANDIDATES.find((name) => SEPARATORS[name] === declared);
  if (given) return given;
  const endsLines = (name: Separator): boolean =>
    name !== 'space' && text.slice(0, 2 ** 17).includes(`${SEPARATORS[name]}\n`);
  const separator = CANDIDATES.find((name) => splits(text, name)) ?? CANDIDATES.find(endsLines) ?? 'none';
  return mayBeColumn && (separator === 'comma' || separator === 'space') && isOneColumn(text, params)
    ? 'none'
    : separator;
}
