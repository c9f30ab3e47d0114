import { baseName } from '../../format/paths';
import type { Exercise } from '../experiment/exercise-format';
import type { Experiment } from '../experiment/experiment';
import { complete } from '../experiment/plan';
import type { Submission } from './submissions';

type Files = Record<string, string>;

/** One student, with the one of their submissions that counts. */
export interface StudentWork {
  submission: Submission;
  /** The editable files, and nothing else that was handed in. */
  files?: Files;
  /** What else they handed in that the teacher should know of. */
  flags: string[];
}

/** A name without its case, accents and punctuation, and with its words in any order. */
export function nameKey(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words?.sort().join(' ') ?? name;
}

/** What tells a student from the others, across exercises. */
export function personOf({
  system,
  id,
  email,
  student,
}: Pick<Submission, 'system' | 'id' | 'email' | 'student'>): string {
  if (system && id) return `${system} ${id}`;
  return email ? `email ${email.toLowerCase()}` : id ? `id ${id}` : `name ${nameKey(student)}`;
}

const folderOf = (path = ''): string => path.slice(0, path.lastIndexOf('/') + 1);

/** Which of `names` a file is. It may have a prefix, and what a second upload or a text editor adds to its end. */
function tabOf(path: string, names: string[]): string | undefined {
  const plain = path.toLowerCase().replace(/\.txt$/, '');
  const first = plain.replace(/(-\d+| ?\(\d+\))\.wgsl$/, '.wgsl');
  return names.find((name) => [plain, first].some((each) => each.endsWith(name.toLowerCase())));
}

export function groupBy<T, Key>(items: T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key)!.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** A folder is one student's if its only work is kernels that have the tabs' own names. */
function ownFolders(submissions: Submission[], tabs: string[]): Set<string> {
  const works = submissions.filter(({ path, faultKind }) => folderOf(path) && faultKind !== 'enclosure');
  const isTab = ({ kernel }: Submission): boolean =>
    !!kernel && tabs.includes(baseName(kernel.name).replace(/\.txt$/i, ''));
  const folders = [...groupBy(works, ({ path }) => folderOf(path))];
  return new Set(folders.filter(([, inside]) => inside.every(isTab)).map(([folder]) => folder));
}

/** What a submission has beside its code, in an exercise that asks for more. */
function restOf({ experiment }: Submission): unknown[] {
  const { exercise, params, answers } = experiment ?? {};
  return [exercise?.open && params, answers];
}

/** Two students may share a name, and one may mistype an id, so neither alone makes two submissions one student's. */
function ownerOf(submission: Submission, folders: Set<string>): string | Submission {
  const { system, id, email, student, path, experiment } = submission;
  if (system) return `${system} ${id ?? student}`;
  if (email) return `email ${email.toLowerCase()}`;
  if (id) return `id ${id} ${nameKey(student)}`;
  if (folders.has(folderOf(path))) return `folder ${folderOf(path)}`;
  return experiment?.student
    ? `twice ${JSON.stringify([student, experiment.kernels, restOf(submission)])}`
    : submission;
}

/** `named` has the student's kernels by the starter's file that each is. */
function filesOf({ experiment, kernel }: Submission, named: Files, { starter }: Exercise): Files | undefined {
  const names = Object.keys(starter);
  const given: Files | undefined = kernel
    ? { ...named, [tabOf(kernel.name, names) ?? names[0]]: kernel.text }
    : experiment?.kernels;
  if (!given || !names.some((name) => Object.hasOwn(given, name))) return undefined;
  return Object.fromEntries(names.map((name) => [name, given[name] ?? starter[name]]));
}

/** Higher for what is more surely the student's answer to this exercise. */
function rankOf(
  { experiment, kernel, faultKind }: Submission,
  { workload, exercise }: Experiment,
  tabs: string[],
): number {
  if (experiment)
    return experiment.workload === workload && (experiment.exercise ?? exercise)!.title === exercise!.title ? 5 : 3;
  if (!kernel) return faultKind === 'enclosure' ? 0 : 2;
  if (tabOf(kernel.name, Object.keys(exercise!.starter))) return 5;
  return tabOf(kernel.name, tabs) ? 1 : 4;
}

function chooseWork(all: Submission[], teacher: Experiment, tabs: string[]): StudentWork {
  const ranks = all.map((each) => rankOf(each, teacher, tabs));
  const chosen = ranks.lastIndexOf(ranks.reduce((a, b) => Math.max(a, b)));
  const submission = all[chosen];
  const named: Files = {};
  for (const { kernel } of all) {
    const tab = kernel && tabOf(kernel.name, Object.keys(teacher.exercise!.starter));
    if (tab) named[tab] = kernel.text;
  }
  const filesFor = (each: Submission): Files | undefined => filesOf(each, named, teacher.exercise!);
  const files = filesFor(submission);
  const isWorthTelling = (other: Submission, at: number): boolean => {
    // Outside a course system, a file in this student's folder might be somebody else's after all.
    if (ranks[at] === 0) return !other.system;
    return (
      ranks[at] > 1 &&
      (!!other.fault ||
        JSON.stringify([filesFor(other), restOf(other)]) !== JSON.stringify([files, restOf(submission)]))
    );
  };
  const describe = ({ path, kernel, fault }: Submission, at: number): string =>
    path && (kernel || fault)
      ? baseName(path)
      : `${at < chosen ? 'an earlier' : 'a later'} ${fault ? 'entry that cannot be read' : 'submission'}`;
  const others = all.flatMap((other, at) => (at !== chosen && isWorthTelling(other, at) ? [describe(other, at)] : []));
  const listed = [...new Set(others)].slice(0, 5).join(', ');
  return { submission, files, flags: listed ? [`Also handed in, and not graded: ${listed}.`] : [] };
}

/** One for each student, in the order in which they first appear. */
export async function studentsOf(teacher: Experiment, submissions: Submission[]): Promise<StudentWork[]> {
  const tabs = Object.keys((await complete(teacher)).workload.kernels);
  const folders = ownFolders(submissions, tabs);
  const groups = groupBy(submissions, (submission) => ownerOf(submission, folders));
  return [...groups.values()].map((all) => chooseWork(all, teacher, tabs));
}
