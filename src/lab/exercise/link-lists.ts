import Papa from 'papaparse';
import { Refusal } from '../../input/refusal';
import type { InputFile } from '../../workloads/workload';
import { isLink } from '../experiment/link';
import type { Sender } from './sender';

// Lists and spreadsheets of links. Every line or row under the heading is a student, whatever is in it.
// That is why the reader of numeric tables, which leaves out comments and totals, is not used here.

/** A student's row or line. `text` has their links, if there are any. */
export interface Entry {
  sender: Sender;
  text: string;
}

/** A whole link, even one that a mail program wrapped, or else what is left of one. */
export const LINK = /#x\d+\.[\w\s-]*\.(?:\s*[0-9a-f]){8}(?![\w-])|#x\d+[\w.-]*(?:\r?\n[\w-]{30,}$)*/gm;
const ADDRESS = /(?:https?:\/\/|#(?:x\d|draft\/|exercise\/))/;
const EMAIL = /^[^\s@]+@[^\s@]+$/;
/** A date, a time or a row's number. */
const TIMESTAMP = /^[\d\s/.:,+-]*(?:T[\d:.]+Z?)?(?:\s*[ap]\.?m\.?)?(?:\s*(?:GMT|UTC|[A-Z]{1,3}T))?[\d:+-]*$/;
const SEPARATORS = ['\t', ',', ';', '|'];
const MAX_HEADING_LINE = 20;

const ID_HEADINGS = [
  /^(id|identifier)$/i,
  /\b(id|identifier)\b|_id$|^(student|user)id$|student n(o|r|umber)|matri(kel|cul)/i,
  /e-?mail|user ?name/i,
];
const NAME_HEADING = /^(student|(student|full)[ _]?name)$|\b(name|nom|nombre|nome|naam)\b/i;
const NAME_PART = /\b(first|given|fore|last|family|sur|vor|nach)[ _]?name\b|^(prénom|apellidos?)$/i;
const OTHER_NAME = /(user|file|group|team|course|section|exercise|assignment|kernel)('s)?[ _]?name/i;
const OTHER_HEADING = /^(link|url|timestamp|submission)s?$/i;

const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

function headingsIn(cells: string[]): number {
  if (cells.some((cell) => ADDRESS.test(cell) || EMAIL.test(cell))) return 0;
  const patterns = [...ID_HEADINGS, NAME_HEADING, NAME_PART, OTHER_HEADING];
  return cells.filter((cell) => patterns.some((pattern) => pattern.test(cell))).length;
}

function rowsOf(text: string, separator: string): Papa.ParseResult<string[]> {
  const parsed = Papa.parse<string[]>(text, { delimiter: separator, newline: '\n' });
  return { ...parsed, data: parsed.data.map((cells) => cells.map((cell) => cell.trim())) };
}

/** The row above the first link that has the most headings. Without one, -1. */
function findHeader(rows: string[][]): number {
  const firstLink = rows.findIndex((cells) => cells.some((cell) => ADDRESS.test(cell)));
  const counts = rows.slice(0, Math.min(MAX_HEADING_LINE, firstLink < 0 ? Infinity : firstLink)).map(headingsIn);
  const largest = Math.max(0, ...counts);
  return largest ? counts.indexOf(largest) : -1;
}

/** What separates the cells, if the text is a spreadsheet: the mark beside most links, or else between the headings. */
function separatorOf(text: string): string | undefined {
  const start = text.slice(0, 100_000).split('\n', 100).join('\n');
  const addresses = start.split('\n').filter((line) => ADDRESS.test(line)).length;
  const scores = SEPARATORS.map((separator) => {
    const { data: rows } = rowsOf(start, separator);
    const wide = rows.filter((cells) => cells.length > 1);
    const apart = wide.filter((cells) => cells.some((cell) => cell.search(ADDRESS) === 0)).length;
    const header = rows[findHeader(rows)] ?? [];
    return (apart * 2 > addresses ? apart : 0) + (header.length > 1 ? headingsIn(header) : 0);
  });
  const best = Math.max(...scores);
  return best ? SEPARATORS[scores.indexOf(best)] : undefined;
}

function senderReader(header: string[]): (cells: string[], place: string) => Sender {
  const columnsOf = (pattern: RegExp): number[] => header.flatMap((cell, at) => (pattern.test(cell) ? [at] : []));
  // Microsoft Forms numbers its responses under the heading ID.
  const idHeadings = header.includes('Completion time') ? ID_HEADINGS.slice(1) : ID_HEADINGS;
  const isCounter = (at: number): boolean => idHeadings !== ID_HEADINGS && /^id$/i.test(header[at]);
  const idColumn = idHeadings.flatMap(columnsOf).find((at) => !isCounter(at));
  const parts = columnsOf(NAME_PART);
  const wholes = columnsOf(NAME_HEADING).filter((at) => !parts.includes(at) && !OTHER_NAME.test(header[at]));
  return (cells, place) => {
    const whole = wholes.map((at) => cells[at]).find(Boolean);
    const joined = parts.map((at) => cells[at] ?? '').join(' ');
    // Beside a single part, as in "Vorname, Name", the other column is the rest of the name.
    const name = (
      parts.length === 1 && !whole?.includes(joined) ? `${joined} ${whole ?? ''}` : (whole ?? joined)
    ).trim();
    const email = cells.find((cell) => EMAIL.test(cell) && !ADDRESS.test(cell));
    const id = (idColumn === undefined ? email : cells[idColumn]?.replace(/^anonymous$/, '')) || undefined;
    const words = cells.find((cell) => cell !== email && !ADDRESS.test(cell) && !TIMESTAMP.test(cell.slice(0, 50)));
    const number = cells.find((cell) => /^\d+$/.test(cell));
    return { id, email, name, fallback: (header.length ? (id ?? words) : (words ?? id)) ?? number ?? place };
  };
}

function fromSheet({ name, text }: InputFile, separator: string): Entry[] {
  const { data: rows, errors } = rowsOf(text, separator);
  if (errors.length)
    throw new Refusal(
      `${name}, row ${errors[0].row! + 1}: a quotation mark is out of place, so the rows after it cannot be told apart.`,
    );
  const at = findHeader(rows);
  const senderOf = senderReader(rows[at] ?? []);
  return rows.flatMap((cells, index) =>
    index > at && cells.some(hasWords)
      ? [{ sender: senderOf(cells, `${name}, row ${index + 1}`), text: cells.join(' , ') }]
      : [],
  );
}

/** Links, each perhaps after a name on its line. */
function fromList({ name, text }: InputFile): Entry[] {
  const lines = text.replace(LINK, (link) => link.replace(/\s/g, '')).split('\n');
  const pieces = lines
    // Several links on one line are several students.
    .flatMap((line) => line.split(/(?![\w.-])(?<=#x\d+[\w.-]*)(?=.*#x\d)/))
    .map((piece) => piece.trim())
    .filter((piece, at) => hasWords(piece) && (at > 0 || !OTHER_HEADING.test(piece)));
  return pieces.map((piece, at) => {
    const address = piece.search(ADDRESS);
    const before =
      address < 0
        ? piece
        : piece
            .slice(0, address)
            .slice(0, 400)
            .replace(/[^\s,;:]*(:\d+\S*)?$/, '');
    const words = before.slice(0, 200).replace(/^[\s,;]+|[\s:,;-]+$/g, '');
    return { sender: { fallback: words || (pieces.length > 1 ? `${name}, link ${at + 1}` : name) }, text: piece };
  });
}

/** Whether a file that no course system has named is about several students, or is just some file. */
export function isLinkList({ name, text }: InputFile): boolean {
  if (/\.(html?|rtf)$/i.test(name)) return false;
  if (isLink(text) || text.includes('#draft/')) return true;
  return (
    /\.[ct]sv$/i.test(name) &&
    headingsIn(
      text
        .slice(0, 2000)
        .split(/[\r\n]/)[0]
        .split(/[\t,;]/),
    ) > 1
  );
}

export function readLinkList({ name, text: original }: InputFile): Entry[] {
  const [, declared, text] = /^(?:"?sep=(.)"?\n)?([^]*)/.exec(original.replace(/\r\n?/g, '\n'))!;
  const separator = declared ?? separatorOf(text);
  return separator ? fromSheet({ name, text }, separator) : fromList({ name, text });
}
