import { formatPlural } from '../../../../format/units';
import { type TextLine, firstOf } from '../../../../input/lines';
import { Refusal, quote } from '../../../../input/refusal';
import { type TableRequest, openTable } from '../../../../input/table';
import { rowsOf } from '../../lists';
import { MAX_ITEMS } from '../cover';
import { type StatedCover, OptionList, checkItems } from './dlx';

// Exact cover as textbooks state it: a family of sets, or a matrix of zeros and ones.

/** So many rows decide whether a file has one of these forms. */
const SAMPLED_ROWS = 200;
const SAMPLED_CHARACTERS = 2 ** 17;
/** A set's name, as in `A = {1, 4, 7}` or `A: 1 4 7`. */
const SET_NAME = /^[^\s:=,]{1,40}\s*[:=]\s*(?=[\s{[])/;

function membersOf({ text }: TextLine): string[] {
  return firstOf(text.replace(SET_NAME, '').matchAll(/[^\s,;"'{}[\]]+/g), MAX_ITEMS + 1).flat();
}

/** Sets in braces or brackets may share a line. */
function setsOf(text: string): Generator<TextLine> {
  return rowsOf(text.replace(/(?<=[}\]])[ \t]*,?[ \t]*(?=[{[])/g, '\n'));
}

/** Sets in brackets, or lines of several members of which most come again in other lines. The words of a list do not. */
export function looksLikeSets(text: string): boolean {
  const rows = firstOf(setsOf(text.slice(0, SAMPLED_CHARACTERS)), SAMPLED_ROWS);
  if (rows.length > 1 && rows.every((row) => /^[{[].*[}\]],?$/.test(row.text.replace(SET_NAME, '').trim())))
    return true;
  const sets = rows.map(membersOf);
  const [seen, again] = [new Set<string>(), new Set<string>()];
  for (const member of sets.flat()) {
    if (seen.has(member)) again.add(member);
    seen.add(member);
  }
  return sets.filter((set) => set.length > 1).length > 1 && again.size * 2 >= seen.size;
}

/** A set to a line. Everything that occurs in one is to be covered. */
export function readSets(text: string): StatedCover {
  const places = new Map<string, number>();
  const list = new OptionList();
  for (const row of setsOf(text)) {
    const members = membersOf(row);
    if (!members.length) continue;
    for (const member of members) if (!places.has(member)) places.set(member, places.size);
    checkItems(places.size);
    const option = [...new Set(members)].map((member) => places.get(member)!).sort((a, b) => a - b);
    list.add(option, `${SET_NAME.exec(row.text)?.[0].trim() ?? ''} ${members.join(' ')}`.trim(), row.line);
  }
  return { items: [...places.keys()], primary: places.size, ...list, notes: ['Each line is read as a set.'] };
}

/** Rows of zeros and ones, perhaps under a title and a header, and after a name. */
export function looksLikeMatrix(text: string): boolean {
  const rows = firstOf(rowsOf(text), SAMPLED_ROWS).map((row) =>
    firstOf(row.text.matchAll(/[^\s,;"|[\]]+/g), 50).flat(),
  );
  const isBit = (cell: string): boolean => /^[01](\.0*)?\)?$/.test(cell);
  const matches = rows.filter((cells) => cells.length > (isBit(cells[0]) ? 1 : 2) && cells.slice(1).every(isBit));
  return matches.length * 2 > rows.length && matches.some((cells) => cells.length > 2 || matches.length > 2);
}

/** A row for each option and a column for each item, with 1 where the option has the item. */
export function readMatrix(text: string, request: TableRequest): StatedCover {
  const spaced = text.replace(/^[01]{2,}(?=\s*$)/gm, (bits) => [...bits].join(' '));
  const table = openTable(spaced, { ...request, minColumns: 2 });
  if (!table.columns[0].numeric && request.params?.rowNames === undefined) table.reading.rowNames = true;
  const used = (table.reading.used = table.dataColumns);
  checkItems(used.length);
  const list = new OptionList();
  let empty = 0;
  table.each((row) => {
    const { line } = row;
    const option = [...used.keys()].filter((item) => {
      const value = table.requireNumber(row, used[item]);
      if (value !== 0 && value !== 1) throw new Refusal(`${quote(row.text(used[item]))} is not 0 or 1.`, { line });
      return value;
    });
    if (!option.length) empty++;
    else list.add(option, (table.reading.rowNames && row.text(0)) || `row ${list.options.length + empty + 1}`, line);
  });
  const items = used.map((column, item) => table.header?.[column] || `column ${item + 1}`);
  const notes = empty ? [`${formatPlural(empty, 'row')} dropped for having no 1.`] : [];
  return { items, primary: items.length, ...list, notes: [...table.notes, ...notes] };
}
