import { type Choice, Refusal, quote } from './refusal';
import type { Table } from './table';

const MAX_OFFERED = 12;

/** An answer for each of the first few columns. */
export function columnChoices(param: string, names: string[]): Choice[] {
  return names.slice(0, MAX_OFFERED).map((name) => ({ label: name, params: { [param]: name } }));
}

/** The index of a column that is given by its heading, in any letter case, or by its number from 1. */
export function findColumn(names: string[], wanted: string): number | undefined {
  const loose = (name: string): string => name.trim().replace(/\s+/g, ' ').toLowerCase();
  const named = names.includes(wanted) ? names.indexOf(wanted) : names.map(loose).indexOf(loose(wanted));
  const index = named < 0 ? Number(wanted) - 1 : named;
  return names[index] === undefined ? undefined : index;
}

/** The values of the parameter `column` that pick each column. A heading that comes again is picked by its number. */
function columnKeys({ header, reading: { names } }: Table): string[] {
  if (!header) return names;
  const firstColumns = new Map(names.map((name, column) => [name, column] as const).reverse());
  return names.map((name, column) => (firstColumns.get(name) === column ? name : String(column + 1)));
}

/** Asks which of some columns is meant. */
export function askForColumn(table: Table, message: string, among: number[]): Refusal {
  const keys = columnKeys(table);
  const offered = among.map((column) => keys[column]);
  table.reading.used = [];
  return new Refusal(message, { field: 'column', choices: columnChoices('column', offered) });
}

/**
 * The columns to read: the one that the user named, or else those that `usual` gives. The preview gets a control for
 * the choice, in which `usualLabel` stands for several columns.
 */
export function pickColumns(
  table: Table,
  wanted: string | undefined,
  usual: () => number[],
  usualLabel?: string,
): number[] {
  const { reading } = table;
  const options = columnKeys(table);
  const picker: typeof reading.picker = { param: 'column', label: 'Column', options, usual: usualLabel };
  if (table.width > 1) reading.picker = picker;
  const index = wanted ? findColumn(options, wanted) : undefined;
  if (wanted && index === undefined)
    throw askForColumn(table, `There is no column ${quote(wanted)}.`, table.dataColumns);
  reading.used = index === undefined ? usual() : [index];
  if (reading.used.length === 1) picker.chosen = options[reading.used[0]];
  else picker.usual ??= 'All';
  return reading.used;
}
