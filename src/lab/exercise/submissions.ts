import { Refusal } from '../../input/refusal';
import { openTable } from '../../input/table';
import type { InputFile } from '../../workloads/workload';
import type { Experiment } from '../experiment';
import { fromLink, fromText, isLink } from '../link';

/** One thing that was handed in. It has an experiment, the text of a bare kernel, or a fault. */
export interface Submission {
  student: string;
  /** The student's number in the course system. */
  id?: string;
  experiment?: Experiment;
  kernel?: InputFile;
  fault?: string;
}

/** A file, or why it could not be read. */
export type HandedIn = InputFile & { fault?: string };

/** Who the course system says it is from. A `fallback` is used only if the submission names nobody. */
interface Sender {
  id?: string;
  name?: string;
  fallback: string;
}

/** A whole link, even one that a mail program wrapped, or else what is left of one. */
const LINK = /#x\d+\.[\w\s-]*\.(?:\s*[0-9a-f]){8}(?![\w-])|#x\d+[\w.-]*/g;
const MOODLE = /(?:^|\/)([^/]+)_(\d+)_assignsubmission_/;
const CANVAS = /(?:^|\/)([^/_]+)_(?:LATE_)?(\d+)_(?:\d+_[^/]+|(?:link|text)\.html)$/;
const ID_HEADINGS = [
  /^(id|identifier)$/i,
  /\b(id|identifier)\b|_id$|^(student|user)id$|student n(o|umber)/i,
  /e-?mail|username/i,
];
const NAME_HEADING = /^(student|(student|full)?[ _]?name)$/i;
const NAME_PART = /^(first|given|last|family|sur)[ _]?name$/i;

function senderOf(path: string): Sender {
  const [, name, id] = MOODLE.exec(path) ?? [];
  if (id) return { id, name, fallback: name };
  const canvas = CANVAS.exec(path);
  return { id: canvas?.[2], fallback: canvas?.[1] ?? path };
}

function from({ id, name, fallback }: Sender, read: () => Partial<Submission>): Submission {
  try {
    const content = read();
    return { id, student: name || content.experiment?.student?.trim() || fallback, ...content };
  } catch (error) {
    if (error instanceof Refusal) return { id, student: name || fallback, fault: error.message };
    throw error;
  }
}

/** A page shows a link once as its target and once as its text, which may be cut short. */
function distinctLinks(text: string): string[] {
  const links = [...new Set(text.replace(/<wbr\s*\/?>/gi, '').match(LINK))];
  const stem = (link: string): string => link.replace(/\.+$/, '');
  return links.filter((link) => !links.some((other) => other.length > link.length && other.startsWith(stem(link))));
}

function fromLinks(text: string, sender: Sender, nothing: string): Submission[] {
  const links = distinctLinks(text);
  if (!links.length) return [from(sender, () => ({ fault: nothing }))];
  return links.map((link) => from(sender, () => ({ experiment: fromLink(link) })));
}

function fromSheet({ name: file, text }: InputFile): Submission[] {
  const table = openTable(text, { isValue: isLink });
  const header = table.header ?? [];
  const idColumn = ID_HEADINGS.map((pattern) => header.findIndex((cell) => pattern.test(cell))).find((at) => at >= 0);
  const columnsOf = (pattern: RegExp): number[] => header.flatMap((cell, at) => (pattern.test(cell) ? [at] : []));
  const whole = columnsOf(NAME_HEADING).slice(0, 1);
  const nameColumns = whole.length ? whole : columnsOf(NAME_PART);
  const rows: Submission[] = [];
  table.rows((cells, line) => {
    const id = (idColumn === undefined ? '' : cells[idColumn]) || undefined;
    const name = nameColumns
      .map((at) => cells[at])
      .join(' ')
      .trim();
    const fallback = cells.find((cell) => cell && !isLink(cell)) ?? `${file}, line ${line}`;
    rows.push(...fromLinks(cells.join(','), { id, name, fallback }, 'No link was handed in.'));
  });
  return rows;
}

/** Pasted links, each perhaps after a name on its line. */
function fromList({ name, text }: InputFile): Submission[] {
  let end = 0;
  return [...text.matchAll(LINK)].map(({ 0: link, index }, at, all) => {
    const before = text
      .slice(end, index)
      .split(/[\r\n]/)
      .at(-1)!
      .slice(0, 400);
    end = index + link.length;
    const words = before
      .replace(/\S*$/, '')
      .trim()
      .replace(/[:,;-]$/, '')
      .trim();
    const fallback = words || (all.length > 1 ? `${name}, link ${at + 1}` : name);
    return from({ fallback }, () => ({ experiment: fromLink(link) }));
  });
}

function fromFile(file: HandedIn): Submission[] {
  const { name, text } = file;
  const sender = senderOf(name);
  if (file.fault) return [from(sender, () => ({ fault: file.fault }))];
  if (/\.wgsl$/i.test(name)) return [from(sender, () => ({ kernel: file }))];
  if (/^\s*\{/.test(text) && !/\.rtf$/i.test(name)) return [from(sender, () => ({ experiment: fromText(text, name) }))];
  const isUtf16 = text.includes('#\0x\0');
  if (isUtf16 || /\.(xlsx?|ods|numbers)$/i.test(name))
    return [from(sender, () => ({ fault: `Save ${name} as "CSV UTF-8" first.` }))];
  if (sender.id || /\.html?$/i.test(name) || !isLink(text))
    return fromLinks(text, sender, `${name} holds no link and no experiment.`);
  if (!/\.[ct]sv$/i.test(name) && !/\S\t+\S/.test(text)) return fromList(file);
  try {
    return fromSheet(file);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${name}: ${error.message}`) : error;
  }
}

/** Everything handed in, in order: experiments, kernels, lists of links, spreadsheets, and the files of Canvas and Moodle. */
export function readSubmissions(files: HandedIn[]): Submission[] {
  const read = files.map((file) => ({ file, found: fromFile(file) }));
  const served = new Set(read.flatMap(({ found }) => found.filter(({ fault }) => !fault).map(({ id }) => id)));
  // A report or a comment beside a student's work is no second submission.
  const isEnclosure = ({ name, text }: InputFile): boolean => {
    const { id } = senderOf(name);
    return id !== undefined && served.has(id) && !isLink(text) && !/\.(json|wgsl)$/i.test(name);
  };
  return read.flatMap(({ file, found }) => (found[0]?.fault && isEnclosure(file) ? [] : found));
}
