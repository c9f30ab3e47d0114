import { formatCount } from '../../../../format/units';
import { columnChoices, findColumn } from '../../../../input/column-choice';
import { headOf, readInPieces } from '../../../../input/pieces';
import type { Reading } from '../../../../input/reading';
import { Refusal, quote } from '../../../../input/refusal';
import { Table, type TableRequest } from '../../../../input/table';
import { type Column, ColumnReader } from './column';

export const MAX_ROWS = 4_000_000;
const MAX_COLUMNS = 2000;
const MAX_CELLS = 2 ** 28;

/** A table in memory, column by column. */
export interface Sheet {
  rows: number;
  columns: Column[];
  /** None for the measurements of a law. */
  reading?: Reading;
  notes: string[];
}

function columnNames({ header, width }: Table): string[] {
  const taken = new Set<string>();
  return Array.from({ length: width }, (_, index) => {
    const given = header?.[index].replace(/\s+/g, ' ').slice(0, 200) || `x${index + 1}`;
    let name = given;
    for (let copy = 2; taken.has(name); copy++) name = `${given} ${copy}`;
    taken.add(name);
    return name;
  });
}

export async function readSheet(blob: Blob, request: TableRequest = { params: {} }): Promise<Sheet> {
  const head = await headOf(blob);
  // Row numbers say where a row stands in the file, which in a sorted file gives the answer away.
  const table = new Table(head, { ...request, headsWords: true, minColumns: 2 });
  if (table.width < 2) throw new Refusal('The table needs at least two columns: an input, and the one to predict.');
  if (table.width > MAX_COLUMNS) {
    throw new Refusal(
      `The table has ${formatCount(table.width)} columns, and the limit is ${formatCount(MAX_COLUMNS)}.`,
    );
  }
  const names = (table.reading.names = columnNames(table));
  const maxRows = Math.min(MAX_ROWS, Math.floor(MAX_CELLS / table.width));
  // Memory that is never written costs nothing, so the guess is generous.
  let capacity = Math.min(maxRows, Math.ceil((1.1 * blob.size * head.split('\n').length) / head.length));
  const readers = table.dataColumns.map((index) => new ColumnReader(table, index, capacity));
  let rows = 0;
  const read = table.reader((row) => {
    if (rows === maxRows) {
      throw new Refusal(
        `With ${formatCount(table.width)} columns, a table may have ${formatCount(maxRows)} rows, and this one has more.`,
      );
    }
    if (rows === capacity) {
      capacity = Math.min(maxRows, 2 * capacity);
      for (const reader of readers) reader.grow(capacity);
    }
    for (let index = 0; index < readers.length; index++) readers[index].add(rows, row);
    rows++;
  });
  await readInPieces(blob, read);
  const columns = readers.map((reader) => reader.finish(names[reader.index], rows));
  const notes = table.notes;
  const amounts = columns.flatMap(({ name, source }) =>
    source?.unit ? [`${quote(source.unit)} in ${quote(name)}`] : [],
  );
  if (amounts.length) notes.push(`Read as numbers, without their units: ${amounts.slice(0, 6).join(', ')}.`);
  return { rows, columns, reading: table.reading, notes };
}

/** The column of that name, or else the one named "target", or else the last. */
export function findTarget({ columns }: Sheet, name: string | undefined): Column {
  const names = columns.map((column) => column.name);
  const index = findColumn(names, name || 'target');
  if (index !== undefined || !name) return columns[index ?? columns.length - 1];
  throw new Refusal(`The table has no column ${quote(name)}.`, {
    field: 'target',
    choices: columnChoices('target', names),
  });
}
