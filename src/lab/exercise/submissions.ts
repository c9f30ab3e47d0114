import { baseName } from '../../format/paths';
import { checkText } from '../../input/lines';
import { Refusal } from '../../input/refusal';
import type { InputFile } from '../../workloads/workload';
import type { Experiment } from '../experiment/experiment';
import { fromLink, fromText } from '../experiment/link';
import { type HandedIn, PASTED } from './handed-in';
import { LINK, isLinkList, readLinkList } from './link-lists';
import { type Sender, sendersOf } from './sender';

/** One thing that was handed in. It has an experiment, the text of a bare kernel, or a fault. */
export interface Submission extends Pick<Sender, 'id' | 'system' | 'email'> {
  student: string;
  /** The file that it is, unless it is one entry of a list. */
  path?: string;
  experiment?: Experiment;
  kernel?: InputFile;
  fault?: string;
  /** Of a fault: `enclosure` is a file that is no work at all, such as a report; `review` is work that a person can still read. */
  faultKind?: 'enclosure' | 'review';
  /** For the teacher, beside its grade. */
  flag?: string;
}

type Content = Pick<Submission, 'experiment' | 'kernel' | 'fault' | 'faultKind'>;

/** Editors and course systems that do not know the type add `.txt`. */
const KERNEL_FILE = /\.wgsl(\.txt)?$/i;

function experimentIn(read: () => Experiment): Content {
  try {
    return { experiment: read() };
  } catch (error) {
    if (error instanceof Refusal) return { fault: error.message };
    throw error;
  }
}

/** A page shows a link once as its target and once as its text, which may be cut short. */
function distinctLinks(text: string): string[] {
  const links = [...new Set(text.replace(/<wbr\s*\/?>/gi, '').match(LINK))];
  const stem = (link: string): string => link.replace(/\.+$/, '');
  return links.filter((link) => !links.some((other) => other.length > link.length && other.startsWith(stem(link))));
}

function linksIn(text: string, nothing: Content): Content[] {
  const links = distinctLinks(text);
  if (links.length) return links.map((link) => experimentIn(() => fromLink(link)));
  if (text.includes('#draft/'))
    return [
      { fault: "This is a draft's address, which opens only in the student's browser. Ask for the link from Hand in." },
    ];
  if (text.includes('#exercise/'))
    return [{ fault: "This is the exercise's address, with no work in it. Ask for the link from Hand in." }];
  return [nothing];
}

function contentsOf(file: HandedIn): Content[] {
  const { text, fault, binary } = file;
  const name = baseName(file.name);
  if (/\.(xlsx?|ods|numbers)$/i.test(name))
    return [{ fault: `Save ${name} as "CSV UTF-8" first.`, faultKind: 'enclosure' }];
  if (fault && !binary) return [{ fault }];
  if (binary && (KERNEL_FILE.test(name) || /\.json$/i.test(name))) return [{ fault, faultKind: 'review' }];
  if (KERNEL_FILE.test(name)) return [{ kernel: file }];
  if (/^\s*\{/.test(text) && !/\.rtf$/i.test(name)) return [experimentIn(() => fromText(text, name))];
  const isKernel = /\.txt$/i.test(name) && text.includes('@compute');
  return linksIn(
    text,
    isKernel ? { kernel: file } : { fault: `${name} holds no link and no experiment.`, faultKind: 'enclosure' },
  );
}

function submissionOf({ name, fallback, ...ids }: Sender, content: Content): Submission {
  return { ...ids, student: name || content.experiment?.student?.trim() || fallback, ...content };
}

function fromFile(file: HandedIn, sender: Sender): Submission[] {
  const { name, text, fault, binary } = file;
  // A list stands for a whole class, so one that cannot be read stops the grading and is not one student's failure.
  if (!sender.system && /\.[ct]sv$|^[^/]+\.txt$/i.test(name) && !KERNEL_FILE.test(name)) {
    if (binary) throw new Refusal(fault!);
    checkText(text, name, '"CSV UTF-8"');
  }
  const isList =
    !sender.system && !KERNEL_FILE.test(name) && !/^\s*\{/.test(text) && (name === PASTED || isLinkList(file));
  const entries = isList ? readLinkList({ name: sender.fallback, text }) : [];
  if (!entries.length) return contentsOf(file).map((content) => ({ ...submissionOf(sender, content), path: name }));
  return entries.flatMap((entry) =>
    linksIn(entry.text, { fault: 'No link was handed in.' }).map((content) => submissionOf(entry.sender, content)),
  );
}

/** Everything handed in, in order: experiments, kernels, lists of links, spreadsheets, and the files of Canvas and Moodle. */
export function readSubmissions(files: HandedIn[]): Submission[] {
  const senders = sendersOf(files.map(({ name }) => name));
  return files.flatMap((file, at) => fromFile(file, senders[at]));
}
