import { formatCount, formatPlural } from '../../format/units';
import { Refusal, quote } from '../../input/refusal';

/** An entry of a list, with its line of the file. */
export interface Entry {
  text: string;
  line: number;
}

export interface Word {
  text: string;
  /** Places in the alphabet, ascending. */
  characters: number[];
}

const MASK = /^(0x[\da-f]+|0b[01]+|\d+)$/i;
const SEPARATOR = /[\s,;"]+/;
/** So many rows decide what kind of list a file is. */
const SAMPLED_ROWS = 1000;
const LONGEST_WORD = 5000;
const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });

export function linesOf(text: string): string[] {
  return text.split(/\r\n|[\r\n]/);
}

function cellsOf({ text }: Entry): string[] {
  return SEPARATOR.test(text) ? text.split(SEPARATOR).filter(Boolean) : [text];
}

function faultOf(kind: 'masks' | 'words', cells: string[]): string | undefined {
  if (kind === 'words') {
    const mixed = cells.length > 1 && cells.some((cell) => /^[\d.]+$/.test(cell));
    return mixed ? 'has a number beside its words. Save the column of words alone.' : undefined;
  }
  if (cells.length > 1 || !MASK.test(cells[0])) return 'is not a mask. Write one to a line, in decimal, 0x or 0b.';
  const ambiguous = /^0[01]+$/.test(cells[0]) && Number(cells[0]) > 1;
  return ambiguous ? 'may be binary or decimal. Write 0b before it, or drop the leading zeros.' : undefined;
}

/**
 * The entries of a list of masks or words. Lines that start with `#` or `//` are comments. A first line of
 * several words above lines of one is a title, as is any first line that is no mask above lines that are.
 */
export function readList(text: string): { kind: 'masks' | 'words'; entries: Entry[]; notes: string[] } {
  if (text.includes('\0')) throw new Refusal('This is not a text file. Save the list as UTF-8 text.');
  const rows: Entry[] = [];
  linesOf(text).forEach((untrimmed, index) => {
    const row = untrimmed.trim();
    if (/[^\s,;"]/.test(row) && !/^(#|\/\/)/.test(row)) rows.push({ text: row, line: index + 1 });
  });
  const sample = (rows.length > 1 ? rows.slice(1, SAMPLED_ROWS) : rows).map(cellsOf);
  const numeric = sample.filter(([first]) => /^[-+]?\d[\d.]*$|^0[xb]/i.test(first)).length;
  const kind = numeric > sample.length / 2 ? 'masks' : 'words';
  const titled =
    rows.length > 1 &&
    (kind === 'masks'
      ? !/^[-+]?\d/.test(cellsOf(rows[0])[0])
      : rows.length > 2 && cellsOf(rows[0]).length > 1 && sample.every(({ length }) => length === 1));
  const notes = titled ? [`The first line, ${quote(rows.shift()!.text)}, is taken as a title.`] : [];
  const entries: Entry[] = [];
  for (const row of rows) {
    const cells = cellsOf(row);
    const fault = faultOf(kind, cells);
    if (fault) throw new Refusal(`${quote(row.text)} ${fault}`, { line: row.line });
    for (const cell of cells) entries.push(cell === row.text ? row : { text: cell, line: row.line });
  }
  return { kind, entries, notes };
}

export function maskOf({ text, line }: Entry): number {
  const mask = Number(text);
  if (mask >= 2 ** 32) throw new Refusal(`${quote(text)} does not fit in 32 bits.`, { line });
  return mask;
}

/** A text's characters as a reader sees them: an accent stays with its letter, and letter case is ignored. */
export function charactersOf(text: string): string[] {
  const folded = text.toLowerCase().normalize('NFC').replaceAll('ς', 'σ');
  if (/^[ -\u02ff\u0370-\u0482]*$/.test(folded)) return folded.split('');
  return Array.from(graphemes.segment(folded), ({ segment }) => segment);
}

/** The distinct characters that a user typed into a field. */
export function alphabetOf(typed: string): string[] {
  return [...new Set(charactersOf(typed.replace(/[\s,;]/g, '')))];
}

/** Words as sets of characters. The alphabet is that of all the entries, skipped ones too, unless it is given. */
export function readWords(entries: Entry[], given?: string[]): { alphabet: string[]; words: Word[]; notes: string[] } {
  const spelled = entries.map(({ text, line }) => {
    if (text.length > LONGEST_WORD)
      throw new Refusal(`A word may have at most ${formatCount(LONGEST_WORD)} characters.`, { line });
    if (text.includes('\ufffd')) throw new Refusal('A character is unreadable. Save the list as UTF-8.', { line });
    return charactersOf(text);
  });
  const occurring = new Set<string>();
  for (const characters of spelled) for (const character of characters) occurring.add(character);
  const alphabet = given ?? [...occurring].sort();
  const places = new Map(alphabet.map((character, place) => [character, place]));
  const seen = new Set<string>();
  const skipped = { 'a repeated character': 0, 'a character that is not to be covered': 0, 'being listed before': 0 };
  const words: Word[] = [];
  spelled.forEach((characters, index) => {
    const spelling = characters.join('');
    if (new Set(characters).size < characters.length) skipped['a repeated character']++;
    else if (characters.some((character) => !places.has(character))) skipped['a character that is not to be covered']++;
    else if (seen.has(spelling)) skipped['being listed before']++;
    else {
      seen.add(spelling);
      const sorted = characters.map((character) => places.get(character)!).sort((a, b) => a - b);
      words.push({ text: entries[index].text, characters: sorted });
    }
  });
  const notes = Object.entries(skipped)
    .filter(([, count]) => count)
    .map(([reason, count]) => `${formatPlural(count, 'word')} skipped for ${reason}.`);
  return { alphabet, words, notes };
}
