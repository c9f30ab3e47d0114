import { formatCount, formatPlural } from '../../format/units';
import { type Line, firstOf, linesOf } from '../../input/lines';
import { Refusal, quote } from '../../input/refusal';

export interface List {
  kind: 'masks' | 'words';
  /** Read as they are asked for, once. */
  entries: Iterable<Line>;
  empty: boolean;
  notes: string[];
}

export interface Words {
  alphabet: string[];
  /** As the user wrote them. */
  texts: string[];
  /** The places of a word's characters in the alphabet. */
  placesOf(text: string): number[];
  notes: string[];
}

const MASK = /^(0x[\da-f]+|0b[01]+|\d+)$/i;
const SEPARATOR = /[\s,;"]/;
/** So many rows decide what kind of list a file is. */
const SAMPLED_ROWS = 1000;
const LONGEST_WORD = 5000;
const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });

function* rowsOf(text: string): Generator<Line> {
  for (const row of linesOf(text)) if (/[^\s,;"]/.test(row.text) && !/^(#|\/\/)/.test(row.text)) yield row;
}

function* cellsOf({ text }: Line): Generator<string> {
  for (const [cell] of text.matchAll(/[^\s,;"]+/g)) yield cell;
}

function faultOf(kind: List['kind'], cell: string, alone: boolean): string | undefined {
  if (kind === 'words')
    return !alone && /^[\d.]+$/.test(cell)
      ? 'has a number beside its words. Save the column of words alone.'
      : undefined;
  if (!alone || !MASK.test(cell)) return 'is not a mask. Write one to a line, in decimal, 0x or 0b.';
  const ambiguous = /^0[01]+$/.test(cell) && Number(cell) > 1;
  return ambiguous ? 'may be binary or decimal. Write 0b before it, or drop the leading zeros.' : undefined;
}

function* entriesOf(text: string, kind: List['kind'], titleLine?: number): Generator<Line> {
  for (const row of rowsOf(text)) {
    const { line } = row;
    if (line === titleLine) continue;
    const bare = !SEPARATOR.test(row.text);
    const alone = bare || firstOf(cellsOf(row), 2).length === 1;
    for (const cell of bare ? [row.text] : cellsOf(row)) {
      const fault = faultOf(kind, cell, alone);
      if (fault) throw new Refusal(`${quote(row.text)} ${fault}`, { line });
      yield { text: cell, line };
    }
  }
}

/**
 * The entries of a list of masks or words. Lines that start with `#` or `//` are comments. A first line of
 * several words above lines of one is a title, as is any first line that is no mask above lines that are.
 */
export function readList(text: string): List {
  const rows = firstOf(rowsOf(text), SAMPLED_ROWS);
  const starts = rows.map((row) => firstOf(cellsOf(row), 2));
  const sample = rows.length > 1 ? starts.slice(1) : starts;
  const numeric = sample.filter(([first]) => /^[-+]?\d[\d.]*$|^0[xb]/i.test(first)).length;
  const kind = numeric > sample.length / 2 ? 'masks' : 'words';
  const titled =
    rows.length > 1 &&
    (kind === 'masks'
      ? !/^[-+]?\d/.test(starts[0][0])
      : rows.length > 2 && starts[0].length > 1 && sample.every(({ length }) => length === 1));
  const notes = titled ? [`The first line, ${quote(rows[0].text)}, is taken as a title.`] : [];
  return { kind, entries: entriesOf(text, kind, titled ? rows[0].line : undefined), empty: !rows.length, notes };
}

export function maskOf({ text, line }: Line): number {
  const mask = Number(text);
  if (mask >= 2 ** 32) throw new Refusal(`${quote(text)} does not fit in 32 bits.`, { line });
  return mask;
}

function folded(text: string): string {
  return /^[ -@[-~]*$/.test(text) ? text : text.toLowerCase().normalize('NFC').replaceAll('ς', 'σ');
}

/** A text's characters as a reader sees them: an accent stays with its letter, and letter case is ignored. */
export function charactersOf(text: string): string[] {
  const plain = folded(text);
  if (/^[ -\u02ff\u0370-\u0482]*$/.test(plain)) return plain.split('');
  return Array.from(graphemes.segment(plain), ({ segment }) => segment);
}

/** The distinct characters that a user typed into a field. */
export function alphabetOf(typed: string): string[] {
  return [...new Set(charactersOf(typed.replace(/[\s,;]/g, '')))];
}

/** Words as sets of characters. The alphabet is that of all the entries, skipped ones too, unless it is given. */
export function readWords(entries: Iterable<Line>, most: number, given?: string[]): Words {
  const wanted = given && new Set(given);
  /** The last entry in which each character occurred. */
  const occurred = new Map<string, number>();
  const seen = new Set<string>();
  const skipped = { 'a repeated character': 0, 'a character that is not to be covered': 0, 'being listed before': 0 };
  const texts: string[] = [];
  let index = 0;
  for (const { text, line } of entries) {
    if (text.length > LONGEST_WORD)
      throw new Refusal(`A word may have at most ${formatCount(LONGEST_WORD)} characters.`, { line });
    if (text.includes('\ufffd')) throw new Refusal('A character is unreadable. Save the list as UTF-8.', { line });
    const characters = charactersOf(text);
    let repeats = false;
    index++;
    for (const character of characters) {
      repeats ||= occurred.get(character) === index;
      occurred.set(character, index);
    }
    if (repeats) skipped['a repeated character']++;
    else if (wanted && characters.some((each) => !wanted.has(each))) skipped['a character that is not to be covered']++;
    else if (seen.size === seen.add(folded(text)).size) skipped['being listed before']++;
    else if (texts.push(text) > most)
      throw new Refusal(`the list passes the limit of ${formatCount(most)} words here.`, { line });
  }
  const alphabet = given ?? [...occurred.keys()].sort();
  const places = new Map(alphabet.map((character, place) => [character, place]));
  const notes = Object.entries(skipped)
    .filter(([, count]) => count)
    .map(([reason, count]) => `${formatPlural(count, 'word')} skipped for ${reason}.`);
  return { alphabet, texts, placesOf: (text) => charactersOf(text).map((character) => places.get(character)!), notes };
}
