import { formatCount, formatPlural } from '../../format/units';
import { type TextLine, firstOf, linesOf } from '../../input/lines';
import { Refusal, quote } from '../../input/refusal';
import { tableParams } from '../../input/table-params';

/** A list has no preview, so the line of its heading is a field. */
export const headerParam = tableParams.header.meta({ ...tableParams.header.meta(), hidden: false, advanced: true });

export interface List {
  kind: 'masks' | 'words';
  /** Read as they are asked for, once. */
  entries: Iterable<TextLine>;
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
const HEADING = /^(words?|word_?list|terms?|entry|entries|text|wort|wörter|mots?|palabras?):?$/i;
/** Among fewer, one word may differ from all the others by chance. */
const MANY_WORDS = 8;
const MAX_WORD_LENGTH = 5000;
const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });

export function* rowsOf(text: string): Generator<TextLine> {
  for (const row of linesOf(text)) if (/[^\s,;"]/.test(row.text) && !/^(#|\/\/)/.test(row.text)) yield row;
}

function* cellsOf({ text }: TextLine): Generator<string> {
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

function* entriesOf(text: string, kind: List['kind'], headerLine: number): Generator<TextLine> {
  for (const row of rowsOf(text)) {
    const { line } = row;
    if (line <= headerLine) continue;
    const bare = !SEPARATOR.test(row.text);
    const alone = bare || firstOf(cellsOf(row), 2).length === 1;
    for (const cell of bare ? [row.text] : cellsOf(row)) {
      const fault = faultOf(kind, cell, alone);
      if (fault) throw new Refusal(`${quote(row.text)} ${fault}`, { line });
      yield { text: cell, line };
    }
  }
}

/** Whether a list's first word names it. A word that stands out from the others may, and the user is asked. */
function isHeading([first, ...rest]: TextLine[]): boolean {
  if (!rest.length || SEPARATOR.test(first.text.replace(/^"|[",;]+$/g, ''))) return false;
  const [word] = firstOf(cellsOf(first), 1);
  const capitals = (text: string): string => text.replace(/\p{Lu}+/gu, 'A').replace(/[^A]+/g, 'a');
  const words = rest.map((row) => firstOf(cellsOf(row), 1)[0]);
  const byCase = /\p{Lu}/u.test(word) && words.every((other) => other === other.toLowerCase());
  const byLength = words.every(({ length }) => length === words[0].length && length !== word.length);
  const standsOut = words.length >= MANY_WORDS ? byCase || byLength : byCase && (byLength || word.endsWith('s'));
  const likeTheRest = words.every((other) => other.length === word.length && capitals(other) === capitals(word));
  if (word.endsWith(':') || (HEADING.test(word) && !likeTheRest)) return true;
  if (!HEADING.test(word) && !(standsOut && words.length > 1)) return false;
  throw new Refusal(`${quote(word)} may be a heading, or the first word of the list.`, {
    line: first.line,
    choices: [
      { label: 'It is a heading', params: { header: first.line } },
      { label: 'It is a word', params: { header: 0 } },
    ],
  });
}

/**
 * The entries of a list of masks or words. Lines that start with `#` or `//` are comments. Unless `header` gives the
 * line of the heading, a first line of several words above lines of one is a title, as is any first line that is no
 * mask above lines that are.
 */
export function readList(text: string, header?: number, given?: List['kind']): List {
  const rows = firstOf(rowsOf(text), SAMPLED_ROWS);
  const starts = rows.map((row) => firstOf(cellsOf(row), 2));
  const sample = rows.length > 1 ? starts.slice(1) : starts;
  const numeric = sample.filter(([first]) => /^[-+]?\d[\d.]*$|^0[xb]/i.test(first)).length;
  const kind = given ?? (numeric > sample.length / 2 ? 'masks' : 'words');
  const isTitled = (): boolean =>
    kind === 'masks'
      ? !/^[-+]?\d/.test(starts[0][0])
      : sample.every(({ length }) => length === 1) && (starts[0].length > 1 ? rows.length > 2 : isHeading(rows));
  const headerLine = header ?? (rows.length > 1 && isTitled() ? rows[0].line : 0);
  const title = rows.findLast(({ line }) => line <= headerLine);
  const notes = title ? [`Line ${title.line}, ${quote(title.text)}, is taken as a title.`] : [];
  return { kind, entries: entriesOf(text, kind, headerLine), empty: !rows.length, notes };
}

export function maskOf({ text, line }: TextLine): number {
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
export function readWords(entries: Iterable<TextLine>, maxWords: number, given?: string[]): Words {
  const wanted = given && new Set(given);
  /** The last entry in which each character occurred. */
  const occurred = new Map<string, number>();
  const seen = new Set<string>();
  const skipped = { 'a repeated character': 0, 'a character that is not to be covered': 0, 'being listed before': 0 };
  const texts: string[] = [];
  let index = 0;
  for (const { text, line } of entries) {
    if (text.length > MAX_WORD_LENGTH)
      throw new Refusal(`A word may have at most ${formatCount(MAX_WORD_LENGTH)} characters.`, { line });
    if (text.includes('\ufffd')) throw new Refusal('A character is unreadable. Save the list as UTF-8.', { line });
    const characters = charactersOf(text);
    let repeats = false;
    index++;
    for (const character of characters) {
      repeats ||= occurred.get(character) === index;
      occurred.set(character, index);
    }
    const key = folded(text);
    if (repeats) skipped['a repeated character']++;
    else if (wanted && characters.some((each) => !wanted.has(each))) skipped['a character that is not to be covered']++;
    else if (seen.has(key)) skipped['being listed before']++;
    else {
      seen.add(key);
      texts.push(text);
    }
    if (texts.length > maxWords)
      throw new Refusal(`the list passes the limit of ${formatCount(maxWords)} words here.`, { line });
  }
  const alphabet = given ?? [...occurred.keys()].sort();
  const places = new Map(alphabet.map((character, place) => [character, place]));
  const notes = Object.entries(skipped)
    .filter(([, count]) => count)
    .map(([reason, count]) => `${formatPlural(count, 'word')} skipped for ${reason}.`);
  return { alphabet, texts, placesOf: (text) => charactersOf(text).map((character) => places.get(character)!), notes };
}
