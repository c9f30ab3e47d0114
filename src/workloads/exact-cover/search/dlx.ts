import { formatPlural } from '../../../format/units';
import { Refusal, quote } from '../../../input/refusal';
import { linesOf } from '../lists';
import type { Cover } from './cover';

/** A problem as a file states it. `labels` has each option as the user wrote it. */
export type Stated = Omit<Cover, 'unused'> & { labels: string[]; notes: string[] };

function readItems(row: string, line: number): { places: Map<string, number>; primary: number } {
  const sides = row.split('|').map((side) => side.split(/\s+/).filter(Boolean));
  if (sides.length > 2) throw new Refusal('The line of items has more than one "|".', { line });
  const places = new Map<string, number>();
  for (const name of sides.flat()) {
    if (/^\d+:\d+$/.test(name) && sides[0].at(-1) === name && !/\s\|/.test(row))
      throw new Refusal(`${quote(name)} is a multiplicity of DLX3, which is a different problem.`, { line });
    if (places.has(name)) throw new Refusal(`The item ${quote(name)} is named twice.`, { line });
    places.set(name, places.size);
  }
  return { places, primary: sides[0].length };
}

/** Reads Knuth's DLX format: a line of items, with the secondary ones after `|`, and then an option to a line. */
export function readDlx(text: string): Stated {
  const rows = linesOf(text)
    .map((row, index) => ({ row: row.trim(), line: index + 1 }))
    .filter(({ row }) => row && !row.startsWith('|'));
  if (!rows.length) throw new Refusal('The file has no line of items.');
  const { places, primary } = readItems(rows[0].row, rows[0].line);
  const [options, labels, dropped]: [number[][], string[], number[]] = [[], [], []];
  for (const { row, line } of rows.slice(1)) {
    const names = row.split(/\s+/);
    const option = names.map((name) => {
      if (places.has(name)) return places.get(name)!;
      const message = name.includes(':')
        ? `${quote(name)} has a colour. Colours belong to DLX2, a different problem.`
        : `${quote(name)} is not among the items of line ${rows[0].line}. Names are separated by spaces, and a comment starts with "|".`;
      throw new Refusal(message, { line });
    });
    option.sort((a, b) => a - b);
    const twice = option.find((item, at) => item === option[at + 1]);
    if (twice !== undefined) throw new Refusal(`The option has ${quote([...places.keys()][twice])} twice.`, { line });
    if (option[0] >= primary) dropped.push(line);
    else {
      options.push(option);
      labels.push(names.join(' '));
    }
  }
  const notes = dropped.length
    ? [`${formatPlural(dropped.length, 'option')} dropped for having no primary item, the first on line ${dropped[0]}.`]
    : [];
  return { items: [...places.keys()], primary, options, labels, notes };
}
