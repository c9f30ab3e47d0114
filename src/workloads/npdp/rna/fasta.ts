import { formatCount } from '../../../format/units';
import { linesOf } from '../../../input/lines';
import { Refusal, quote } from '../../../input/refusal';

export const MOST_BASES = 20_000;
const MOST_RECORDS = 20_000;
const MOST_IN_ALL = 5_000_000;
/** Room for the gaps of an alignment. */
const LONGEST_LINE = 50 * MOST_BASES;
const NUCLEOTIDES = 'ACGUNRYSWKMBDHVXI';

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

/** Reads FASTA or one bare sequence, with any line ends, letter case, numbering and alignment gaps. */
export function readFasta(text: string): { records: RnaRecord[]; notes: string[] } {
  const tooMuch = `A run takes at most ${formatCount(MOST_RECORDS)} records and ${formatCount(MOST_IN_ALL)} bases in all.`;
  if (text.length > 5 * MOST_IN_ALL) throw new Refusal(tooMuch);
  const records: (RnaRecord & { line: number })[] = [];
  const notes = new Set<string>();
  const firstHeader = firstHeaderOf(text);
  let total = 0;
  for (const { text: content, line } of linesOf(text)) {
    if (content.startsWith('>')) {
      records.push({
        name: content.slice(1).trim().slice(0, 200) || `record ${records.length + 1}`,
        sequence: '',
        line,
      });
      if (records.length > MOST_RECORDS) throw new Refusal(tooMuch);
      continue;
    }
    if (/^([;#]|\/\/)/.test(content) || isStructure(content)) continue;
    if (content.length > LONGEST_LINE)
      throw new Refusal(`this line is too long for a record of at most ${formatCount(MOST_BASES)} bases.`, { line });
    const letters = content
      .replace(/[\s\d*~.-]/g, '')
      .toUpperCase()
      .replaceAll('T', 'U');
    const stranger = new RegExp(`[^${NUCLEOTIDES}]`, 'u').exec(letters)?.[0];
    if (firstHeader && !records.length && /[^ACGUN]/.test(letters)) {
      notes.add(`The text above line ${firstHeader} was taken as a title.`);
      continue;
    }
    if (stranger) {
      throw new Refusal(
        `${quote(stranger)} is no nucleotide. Give RNA or DNA, with each name on a line that starts with ">".`,
        { line },
      );
    }
    if (/[~.-]/.test(content)) notes.add('Alignment gaps were dropped.');
    if (/[^ACGU]/.test(letters)) notes.add('Letters other than A, C, G, U and T stay unpaired.');
    if (!records.length) records.push({ name: 'sequence', sequence: '', line });
    const record = records[records.length - 1];
    record.sequence += letters;
    total += letters.length;
    if (record.sequence.length > MOST_BASES) {
      throw new Refusal(`${quote(record.name)} has more than ${formatCount(MOST_BASES)} bases. Fold it in parts.`, {
        line,
      });
    }
  }
  if (total > MOST_IN_ALL) throw new Refusal(tooMuch);
  if (!records.length) throw new Refusal('The file has no sequence.');
  const empty = records.find(({ sequence }) => !sequence);
  if (empty) throw new Refusal(`${quote(empty.name)} has no sequence.`, { line: empty.line });
  return { records: records.map(({ name, sequence }) => ({ name, sequence })), notes: [...notes] };
}
