import { Refusal, quote } from './refusal';

/** Which mark a file uses before the decimals, where its numbers show it. */
export type DecimalMark = '.' | ',' | undefined;

const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = { '.': /^[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$/, ',': /^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/ };
const EITHER = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const MISSING = /^(|na|n\/a|#n\/a|nan|null|none|\?|-|–|—|\.)$/i;

function tidy(cell: string): string {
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

/** The mark that most of the telling cells use. `1,234` and `12` tell nothing. */
export function findDecimalMark(cells: string[]): DecimalMark {
  const votes = cells.map(tidy).map((cell) => Number(!!withMark(cell, '.')) - Number(!!withMark(cell, ',')));
  const balance = votes.reduce((sum, vote) => sum + vote, 0);
  return balance > 0 ? '.' : balance < 0 ? ',' : undefined;
}

/** A cell as JavaScript writes numbers, with every digit kept, or nothing if it is no number. */
export function plainNumber(cell: string, mark: DecimalMark, line: number): string | undefined {
  if (mark !== ',' && PLAIN.test(cell)) return cell;
  const text = tidy(cell);
  if (!mark && EITHER.test(text) && text.includes(',')) {
    const message = `${quote(cell)} may have a decimal comma or a thousands separator. Save the numbers with a decimal point and no separators.`;
    throw new Refusal(message, { line });
  }
  return withMark(text, mark ?? '.') ?? withMark(text, mark === ',' ? '.' : ',');
}
