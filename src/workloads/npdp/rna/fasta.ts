import { formatCount } from '../../../format/units';
import { type TextLine, linesOf } from '../../../input/lines';
import { Refusal, quote } from '../../../input/refusal';

export const MAX_BASES = 20_000;
const MAX_RECORDS = 20_000;
const MAX_IN_ALL = 5_000_000;
/** Room for the gaps of an alignment. */
const MAX_LINE_LENGTH = 50 * MAX_BASES;
const TOO_MUCH = `A run takes at most ${formatCount(MAX_RECORDS)} records and ${formatCount(MAX_IN_ALL)} bases in all.`;
/** A longer line that has only the letters of nucleotides is a sequence. */
const MAX_SPELLED_NAME = 12;
const NUCLEOTIDES = 'ACGUNRYSWKMBDHVXI';

/** Whether lines of bases with no name between them are one molecule, or one each. */
type Lines = 'joined' | 'separate';

export interface RnaRecord {
  name: string;
  /** Upper case, with U for T. */
  sequence: string;
}

/** A line of RNAfold's output, which people paste along with the sequence. */
function isStructure(line: string): boolean {
  return line.includes('(') && /^[.()]+(\s+\(\s*-?[\d.]+\))?$/.test(line);
}

function firstHeaderOf(text: string): number | undefined {
  for (const { text: content, line } of linesOf(text)) if (content.startsWith('>')) return line;
  return undefined;
}

/** A line without the marks of its ends, as in `5'-GGAC-3'`, and from 5' to 3'. */
function fromFivePrime(line: string): string {
  const bare = line.replace(/^[53]['’′]\s?[-–]?|[-–]?\s?[53]['’′]$/g, '');
  return /^3['’′]/.test(line) ? [...bare].reverse().join('') : bare;
}

function lettersOf(line: string): string {
  return line
    .replace(/[\s\d*~.-]|^"|[",;]{1,50}$/g, '')
    .toUpperCase()
    .replaceAll('T', 'U');
}

/** A title such as `tRNA` may be spelled in the letters of nucleotides, but has too many of the rare ones. */
function isName(line: string): boolean {
  const letters = lettersOf(fromFivePrime(line.slice(0, 1000)));
  const usual = letters.length > MAX_SPELLED_NAME ? new RegExp(`[${NUCLEOTIDES}]`, 'g') : /[ACGUN]/g;
  return letters.replace(usual, '').length * 5 > letters.length;
}

/** Lines that a program wrapped: numbered, or all of one usual width but for the last. */
function isWrapped(lines: TextLine[]): boolean {
  const widths = lines.map(({ text }) => lettersOf(text).length);
  const even = widths.every((width, at) => width === widths[0] || (at === widths.length - 1 && width < widths[0]));
  return lines.every(({ text }) => /^\d+\s|\s\d+$/.test(text)) || (even && widths[0] >= 50 && widths[0] % 10 === 0);
}

/** The lines that say something, with a `>` line before each molecule. Plain text gets them from its titles and its lines. */
function* fastaLines(text: string, lines: Lines | undefined, notes: Set<string>): Generator<TextLine> {
  const firstHeader = firstHeaderOf(text);
  let block: TextLine[] = [];
  let [title, unnamed]: [TextLine | undefined, number] = [undefined, 0];
  function* endBlock(): Generator<TextLine> {
    if (block.length > 1 && !lines && !isWrapped(block)) {
      throw new Refusal('this line may go on with the molecule above it, or be another.', {
        line: block[1].line,
        choices: [
          { label: 'One molecule', params: { lines: 'joined' } },
          { label: 'A molecule to a line', params: { lines: 'separate' } },
        ],
      });
    }
    const separate = lines === 'separate' && block.length > 1;
    for (const [at, row] of block.entries()) {
      const name = title?.text ?? 'sequence';
      if (separate || !at) yield { text: `>${name}${separate ? ` ${++unnamed}` : ''}`, line: row.line };
      yield row;
    }
    if (block.length) [block, title] = [[], undefined];
  }
  for (const row of linesOf(text)) {
    if (/^([;#]|\/\/|```|[",;]+$)/.test(row.text) || isStructure(row.text)) continue;
    if (row.text.length > MAX_LINE_LENGTH)
      throw new Refusal(`this line is too long for a record of at most ${formatCount(MAX_BASES)} bases.`, {
        line: row.line,
      });
    if (firstHeader && row.line < firstHeader && /[^ACGUN]/.test(lettersOf(row.text))) {
      notes.add(`The text above line ${firstHeader} was taken as a title.`);
    } else if (firstHeader) yield row;
    else if (isName(row.text)) {
      yield* endBlock();
      if (title) notes.add('Of several lines of text above a sequence, the last is its name.');
      title = row;
    } else block.push(row);
    if (block.length > MAX_RECORDS) throw new Refusal(TOO_MUCH);
  }
  yield* endBlock();
  // Letters with no sequence under them were meant as one.
  if (title) yield* [{ text: '>sequence', line: title.line }, title];
}

/** Reads FASTA or bare sequences, with any line ends, letter case, numbering and alignment gaps. */
export function readFasta(text: string, lines?: Lines): { records: RnaRecord[]; notes: string[] } {
  if (text.length > 5 * MAX_IN_ALL) throw new Refusal(TOO_MUCH);
  const records: (RnaRecord & { line: number })[] = [];
  const notes = new Set<string>();
  let total = 0;
  for (const { text: content, line } of fastaLines(text, lines, notes)) {
    if (content.startsWith('>')) {
      records.push({
        name: content.slice(1).trim().slice(0, 200) || `record ${records.length + 1}`,
        sequence: '',
        line,
      });
      if (records.length > MAX_RECORDS) throw new Refusal(TOO_MUCH);
      continue;
    }
    const bases = fromFivePrime(content);
    const letters = lettersOf(bases);
    const foreign = new RegExp(`[^${NUCLEOTIDES}]`, 'u').exec(letters)?.[0];
    if (foreign) {
      throw new Refusal(
        `${quote(foreign)} is no nucleotide. Give RNA or DNA, with each name on a line that starts with ">".`,
        { line },
      );
    }
    if (/[~.-]/.test(bases)) notes.add('Alignment gaps were dropped.');
    if (/[^ACGU]/.test(letters)) notes.add('Letters other than A, C, G, U and T stay unpaired.');
    if (!records.length) records.push({ name: 'sequence', sequence: '', line });
    const record = records[records.length - 1];
    record.sequence += letters;
    total += letters.length;
    if (record.sequence.length > MAX_BASES) {
      throw new Refusal(`${quote(record.name)} has more than ${formatCount(MAX_BASES)} bases. Fold it in parts.`, {
        line,
      });
    }
  }
  if (total > MAX_IN_ALL) throw new Refusal(TOO_MUCH);
  if (!records.length) throw new Refusal('The file has no sequence.');
  const empty = records.find(({ sequence }) => !sequence);
  if (empty) throw new Refusal(`${quote(empty.name)} has no sequence.`, { line: empty.line });
  return { records: records.map(({ name, sequence }) => ({ name, sequence })), notes: [...notes] };
}
