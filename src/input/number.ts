import { Refusal, quote } from './refusal';

/**
 * Which mark a file uses before the decimals. Where none of its numbers shows it, `1.234` has a decimal point and
 * `1,234` needs the user's word. With `open`, both do.
 */
export type DecimalMark = '.' | ',' | 'open' | undefined;

export const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** Numbers with thousands separators, by their decimal mark. */
export const GROUPED = {
  '.': /^[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$/,
  ',': /^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/,
};
const EITHER = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const MISSING = /^(|na|n\/a|#n\/a|nan|null|none|\?|-|–|—|\.)$/i;
const CURRENCY = /[A-Z]{0,2}\p{Sc}|\b(?:USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN)/u;
/** What follows a number's last digit, if it is no part of the number. */
const SUFFIX = /\d\.?\s?([^\d\s.,+\-)][^\d()]{0,11}?)\)?$/u;

function tidy(cell: string): string {
  if (!/[^\d.,-]/.test(cell)) return cell;
  return cell
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replaceAll('−', '-')
    .replace(/(?<=\d)[\s'’](?=\d{3}(\D|$))/g, '')
    .replace(/(?<=[\d.])d(?=[-+]\d+$)/i, 'e');
}

function withMark(text: string, mark: '.' | ','): string | undefined {
  const grouped = GROUPED[mark].test(text);
  if (mark === ',' && !grouped && text.includes('.')) return undefined;
  const plain = grouped ? text.replaceAll(mark === '.' ? ',' : '.', '') : text;
  const candidate = mark === ',' ? plain.replace(',', '.') : plain;
  return PLAIN.test(candidate) ? candidate : undefined;
}

/** Whether a cell is a number with either decimal mark. */
export function looksNumeric(cell: string): boolean {
  return (withMark(tidy(cell), '.') ?? withMark(tidy(cell), ',')) !== undefined;
}

/** Whether a cell that is no number may have been meant as one: `1O`, `about 1.5`, `inf`, `#DIV/0!`. */
export function looksSpoiled(cell: string): boolean {
  return /^[-+.]?\d\w?[\d.,]*$|^(\S+\s*)?\b\d+[.,]\d+\b\s*\S*$|^[-+]?(inf(inity)?|∞)$|^#[A-Z/\d]+[!?]$/i.test(
    cell.slice(0, 50),
  );
}

/** Whether a cell is one of the usual ways to say that there is no value. */
export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

/** A cell without its unit, and with a minus in front where an accountant writes `(5)` or `5-`. `$ -` is 0. */
export function withoutUnit(cell: string, unit: string): string {
  const at = unit ? cell.indexOf(unit) : -1;
  let text = cell;
  if (at >= 0) {
    const [before, after] = [cell.slice(0, at), cell.slice(at + unit.length)];
    if (!/\d/.test(before) || !/\d/.test(after)) text = before.trim() + after.trim();
    if (text === '-') return '0';
  }
  if (text.startsWith('(') && text.endsWith(')')) return `-${text.slice(1, -1).trim()}`;
  return text.length > 1 && text.endsWith('-') ? `-${text.slice(0, -1)}` : text;
}

/** The unit of a cell such as `$5`, `3 mm` or `12%`; an empty one for a number without; nothing for any other cell. */
export function unitOf(cell: string): string | undefined {
  if (PLAIN.test(cell)) return '';
  if (!/[\d０-９]/.test(cell)) return undefined;
  if (looksNumeric(withoutUnit(cell, ''))) return '';
  if (cell.length > 50) return undefined;
  const unit = CURRENCY.exec(cell)?.[0] ?? SUFFIX.exec(cell)?.[1];
  return unit && looksNumeric(withoutUnit(cell, unit)) ? unit : undefined;
}

/** Whether a unit is one that spreadsheets write as part of a number's format. */
export function isFormatUnit(unit: string | undefined): boolean {
  return unit !== undefined && (unit === '' || unit === '%' || CURRENCY.test(unit));
}

/** The mark of a table's numbers, given column by column without their units. */
export function findDecimalMark(columns: string[][], separator: string): DecimalMark {
  const tidied = columns.map((cells) => cells.map(tidy));
  // `1,234` and `12` can be read with either mark, and have no vote.
  const vote = (cell: string): number => Number(!!withMark(cell, '.')) - Number(!!withMark(cell, ','));
  const balance = tidied.flat().reduce((sum, cell) => sum + vote(cell), 0);
  if (balance) return balance > 0 ? '.' : ',';

  const inDoubt = (cells: string[], mark: string): string[] =>
    cells.filter((cell) => EITHER.test(cell) && cell.includes(mark));
  const besideWhole = tidied.filter((cells) => cells.some((cell) => /^[-+]?[1-9]\d{0,2}$/.test(cell))).flat();
  // A format that writes 12 as `12,000` would not write 987 without decimals.
  const groupsThousands = (mark: string): boolean => inDoubt(besideWhole, mark).some((cell) => cell.endsWith('0'));
  // Semicolons are the separator of the countries that write 1.234,5.
  if (groupsThousands(',') && separator !== ';') return '.';
  const dotted = inDoubt(tidied.flat(), '.');
  if (!dotted.length) return undefined;
  if (groupsThousands('.') || separator === ';') return 'open';
  // Programs write commas and spaces between cells, and never group thousands. People paste tabs and single columns.
  const round = dotted.filter((cell) => cell.endsWith('00')).length * 4 >= dotted.length;
  return !', '.includes(separator) && (round || inDoubt(besideWhole, '.').length) ? 'open' : undefined;
}

function isInDoubt(text: string, mark: DecimalMark): boolean {
  return (mark === 'open' || (!mark && text.includes(','))) && EITHER.test(text);
}

/** A cell as JavaScript writes numbers, with every digit kept. Nothing if it is no number, or has two readings. */
export function plainNumber(cell: string, mark: DecimalMark): string | undefined {
  const text = tidy(cell);
  if (isInDoubt(text, mark)) return undefined;
  return mark === ',' ? (withMark(text, ',') ?? withMark(text, '.')) : (withMark(text, '.') ?? withMark(text, ','));
}

/** Asks what a cell such as `1,234` means, if the file does not show it. */
export function checkDecided(cell: string, mark: DecimalMark, line: number): void {
  if (!isInDoubt(tidy(cell), mark)) return;
  const [point, comma] = [Number(plainNumber(cell, '.')), Number(plainNumber(cell, ','))];
  throw new Refusal(`${quote(cell)} may mean ${point} or ${comma}, and the file does not show which.`, {
    line,
    choices: [
      { label: `It means ${point}`, params: { decimal: 'point' } },
      { label: `It means ${comma}`, params: { decimal: 'comma' } },
    ],
  });
}
