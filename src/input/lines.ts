import { Refusal } from './refusal';

/** A line of a file, or a word of one. Lines count from 1. */
export interface TextLine {
  text: string;
  line: number;
}

const [NEWLINE, RETURN] = [10, 13];
const REPLACED_AT_ONCE = 2 ** 16;
/** Room for names, remarks and indentation beside each entry. A piece is a run of digits or letters, or a separator. */
const [CHARACTERS_AN_ENTRY, PIECES_AN_ENTRY] = [600, 48];

/** UTF-16, which Windows calls Unicode, and binary files both have zero bytes early on. */
export function checkText(text: string, what = 'This', saveAs = 'UTF-8'): void {
  if (text.slice(0, 1000).includes('\0')) throw new Refusal(`${what} is not UTF-8 text. Save it as ${saveAs}.`);
}

/** Lines end in `\n` from here on, whatever saved the file. */
export function normalizeLines(text: string): string {
  const plain = text.replace(/^\uFEFF/, '');
  // Looking for one character is many times faster than matching.
  if (!plain.includes('\r')) return plain;
  // In pieces, since replacing keeps some 30 bytes for every match until it is done.
  const pieces = [];
  for (let start = 0, end; start < plain.length; start = end) {
    end = start + REPLACED_AT_ONCE + Number(plain[start + REPLACED_AT_ONCE] === '\n');
    pieces.push(plain.slice(start, end).split(/\r\n?/).join('\n'));
  }
  return pieces.join('');
}

/** The lines that are not blank, trimmed and one at a time, whatever ends them. */
export function* linesOf(whole: string): Generator<TextLine, undefined> {
  checkText(whole);
  for (let start = 0, line = 1; start < whole.length; line++) {
    let end = start;
    for (let code; end < whole.length && (code = whole.charCodeAt(end)) !== NEWLINE && code !== RETURN;) end++;
    const text = end > start ? whole.slice(start, end).trim() : '';
    if (text) yield { text, line };
    start = end + (whole.charCodeAt(end) === RETURN && whole.charCodeAt(end + 1) === NEWLINE ? 2 : 1);
  }
}

/** The number of the line that holds a place, in text whose lines end in `\n`. */
export function lineAt(text: string, place: number): number {
  let line = 1;
  for (let at = 0; at < place; at++) if (text.charCodeAt(at) === NEWLINE) line++;
  return line;
}

/** Whether a text is too long to hold only `maxEntries`, judged before anything is made of it. */
export function holdsMoreThan(text: string, maxEntries: number): boolean {
  if (text.length > CHARACTERS_AN_ENTRY * maxEntries) return true;
  const piece = /\d+|[a-z]+|[,;|\t\r\x80-\uffff]/gi;
  let pieces = 0;
  while (piece.test(text)) if (++pieces > PIECES_AN_ENTRY * maxEntries) return true;
  return false;
}

/** The first few of what may be a great many. */
export function firstOf<T>(items: Iterable<T>, count: number): T[] {
  const first: T[] = [];
  for (const item of items) {
    first.push(item);
    if (first.length >= count) break;
  }
  return first;
}
