import { formatCount, formatPlural } from '../../../../format/units';
import { linesOf } from '../../../../input/lines';
import { Refusal, quote } from '../../../../input/refusal';
import { type Cover, MAX_ITEMS, MAX_OPTIONS } from '../cover';

/** A problem as a file states it. `labels` has each option as the user wrote it. */
export type StatedCover = Omit<Cover, 'unused'> & { labels: string[]; notes: string[] };

export function checkItems(count: number): void {
  if (count > MAX_ITEMS) throw new Refusal(`The problem passes the limit of ${formatCount(MAX_ITEMS)} items.`);
}

/** Collects options with their labels, up to the limit. */
export class OptionList<Option = number[]> {
  readonly options: Option[] = [];
  readonly labels: string[] = [];

  add(option: Option, label: string, line: number): void {
    if (this.options.length === MAX_OPTIONS)
      throw new Refusal(`the problem passes the limit of ${formatCount(MAX_OPTIONS)} options here.`, { line });
    this.options.push(option);
    this.labels.push(label);
  }
}

/** The names of a row. One more than the limit is enough to refuse it. */
export function namesOf(row: string): string[] {
  return row ? row.split(/\s+/, MAX_ITEMS + 1) : [];
}

function readItems(row: string, line: number): { places: Map<string, number>; primary: number } {
  const multiplicity = /(?:^|\s)(\d{1,9}(?::\d{1,9})?\|[^\s|]+)/.exec(row)?.[1];
  if (multiplicity)
    throw new Refusal(
      `${quote(multiplicity)} is a multiplicity of DLX3, which is a different problem. A bar before secondary items stands between spaces.`,
      { line },
    );
  const sides = row.split('|', 3).map((side) => namesOf(side.trim()));
  if (sides.length > 2) throw new Refusal('The line of items has more than one "|".', { line });
  checkItems(sides.flat().length);
  const places = new Map<string, number>();
  for (const name of sides.flat()) {
    if (places.has(name)) throw new Refusal(`The item ${quote(name)} is named twice.`, { line });
    places.set(name, places.size);
  }
  return { places, primary: sides[0].length };
}

/** Reads Knuth's DLX format: a line of items, with the secondary ones after `|`, and then an option to a line. */
export function readDlx(text: string): StatedCover {
  const rows = linesOf(text);
  let head = rows.next().value;
  while (head?.text.startsWith('|')) head = rows.next().value;
  if (!head) throw new Refusal('The file has no line of items.');
  const { places, primary } = readItems(head.text, head.line);
  const list = new OptionList();
  let [dropped, firstDropped] = [0, 0];
  for (const { text: row, line } of rows) {
    if (row.startsWith('|')) continue;
    const names = namesOf(row);
    const option = names.map((name) => {
      if (places.has(name)) return places.get(name)!;
      const message = name.includes(':')
        ? `${quote(name)} has a colour. Colours belong to DLX2, a different problem.`
        : `${quote(name)} is not among the items of line ${head.line}. Names are separated by spaces, and a comment starts with "|".`;
      throw new Refusal(message, { line });
    });
    option.sort((a, b) => a - b);
    const twice = option.find((item, at) => item === option[at + 1]);
    if (twice !== undefined) throw new Refusal(`The option has ${quote([...places.keys()][twice])} twice.`, { line });
    if (option[0] >= primary) {
      dropped++;
      firstDropped ||= line;
    } else list.add(option, names.join(' '), line);
  }
  const notes = dropped
    ? [`${formatPlural(dropped, 'option')} dropped for having no primary item, the first on line ${firstDropped}.`]
    : [];
  return { items: [...places.keys()], primary, ...list, notes };
}
