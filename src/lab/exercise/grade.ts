import { quote } from '../../input/refusal';
import { maxPoints } from '../experiment/exercise-format';
import type { Experiment } from '../experiment/experiment';
import { complete } from '../experiment/plan';
import { type Threads, scoreEach } from './assistants';
import { examOf, handoutOf, solutionOf } from './exam';
import { exerciseDigest } from './identity';
import { skeletonOf } from './likeness';
import { type Score, doubtsAbout } from './score';
import { type StudentWork, nameKey, studentsOf } from './students';
import type { Submission } from './submissions';
import type { Examiner } from './trial';

const MAX_NAMES = 5;

export interface Grade
  extends
    Pick<Score, 'status' | 'points' | 'maxPoints' | 'reasons'>,
    Pick<Submission, 'student' | 'id' | 'system' | 'email'> {
  exercise: string;
  /** What the teacher should look at. Flags never change points. */
  flags: string[];
  /** The files that were graded. */
  kernels?: Record<string, string>;
}

type Files = Record<string, string>;

/** For each key, the places of the others that have it too, and how many they are. */
function twins(keys: (string | undefined)[]): { some: number[]; count: number }[] {
  const groups = new Map<string | undefined, number[]>(keys.map((key) => [key, []]));
  keys.forEach((key, at) => key !== undefined && groups.get(key)!.push(at));
  return keys.map((key, at) => {
    const group = groups.get(key)!;
    const some = group.slice(0, MAX_NAMES + 1).filter((other) => other !== at);
    return { some: some.slice(0, MAX_NAMES), count: Math.max(0, group.length - 1) };
  });
}

/** By skeleton: where a kernel that anybody can read is found. */
async function shippedKernels(teacher: Experiment): Promise<Map<string, string>> {
  const { workload } = await complete(teacher);
  const named = (kernels: Files = {}, name: (file: string) => string): [string, string][] =>
    Object.entries(kernels).map(([file, text]) => [skeletonOf(text), name(file)]);
  return new Map([
    ...(teacher.exercise!.id ? named(await solutionOf(teacher), () => 'solution') : []),
    ...workload.presets.flatMap(({ id, kernels }) => named(kernels, (file) => `${file} of ${id}`)),
    ...named(workload.kernels, (file) => file),
  ]);
}

/** For each student, why their work seems to answer another exercise. Its own Check then says nothing about its grade. */
async function mixUps(
  teacher: Experiment,
  students: StudentWork[],
  examiner: Examiner,
): Promise<(string | undefined)[]> {
  const { title } = teacher.exercise!;
  const copies = students.map(({ submission: { experiment } }) => experiment);
  const isTelling = ({ exercise }: Partial<Experiment> = {}): boolean =>
    !!exercise?.handout && (exercise.cases.length > 0 || !!exercise.digest);
  const digest = copies.some(isTelling) && exerciseDigest(await handoutOf(teacher, examiner));
  return copies.map((copy) => {
    const meant = copy?.exercise?.title ?? title;
    if (isTelling(copy) ? exerciseDigest(copy!) === digest : meant === title) return undefined;
    return meant === title
      ? 'Wrong exercise: it was handed in for another with this title, or for an earlier edition of this one.'
      : `Wrong exercise: it was handed in for ${quote(meant)}.`;
  });
}

async function flagsOf(teacher: Experiment, students: StudentWork[], examiner: Examiner): Promise<string[][]> {
  const { starter } = teacher.exercise!;
  const [submissions, files] = [students.map((each) => each.submission), students.map((each) => each.files)];
  const mixedUp = await mixUps(teacher, students, examiner);
  const shipped = await shippedKernels(teacher);
  const untouched = new Set(Object.values(starter).map(skeletonOf));
  const written = files.map((own) =>
    Object.values(own ?? {})
      .map(skeletonOf)
      .filter((each) => !untouched.has(each)),
  );
  const people = submissions.map(({ system, id, student }) =>
    id === undefined ? nameKey(student) : `\0${system} ${id}`,
  );
  const [repeats, copies] = [twins(people), twins(written.map((skeletons) => skeletons.join('\n') || undefined))];
  return students.map(({ flags }, at) => {
    const others = copies[at].some
      .filter((other) => people[other] !== people[at])
      .map((other) => submissions[other].student);
    const more = copies[at].count > MAX_NAMES ? ` and ${copies[at].count - MAX_NAMES} more` : '';
    const source = written[at].map((skeleton) => shipped.get(skeleton)).find(Boolean);
    return [
      mixedUp[at],
      ...flags,
      repeats[at].count > 0 && `Duplicate: this student has ${repeats[at].count + 1} submissions.`,
      files[at] && !written[at].length && 'The starter is unchanged.',
      others.length > 0 && `Same kernel as ${others.join(', ')}${more}, apart from names and comments.`,
      source && `Same kernel as the shipped ${source}, apart from names and comments.`,
    ].filter((flag) => typeof flag === 'string');
  });
}

/** The mark for work that cannot be scored. */
function unscored(
  { submission, files }: StudentWork,
  teacher: Experiment,
): Pick<Grade, 'status' | 'points' | 'reasons'> | undefined {
  const { fault, faultKind, experiment } = submission;
  const failed = (reason: string): ReturnType<typeof unscored> => ({ status: 'failed', points: 0, reasons: [reason] });
  if (faultKind === 'review') return { status: 'review', reasons: [fault!] };
  if (experiment && experiment.workload !== teacher.workload)
    return failed(`Wrong exercise: this is an experiment with ${experiment.workload}, not ${teacher.workload}.`);
  return files ? undefined : failed(fault ?? `It has no ${Object.keys(teacher.exercise!.starter).join(' or ')}.`);
}

/** Grades each student in turn, under the teacher's own exercise. Only a fault of the exercise itself is thrown. */
export async function* gradeAll(
  teacher: Experiment,
  submissions: Submission[],
  examiner: Examiner,
  seed?: number,
  threads?: Threads,
): AsyncGenerator<Grade> {
  const exam = await examOf(teacher, examiner, seed);
  const { exercise } = exam;
  const students = await studentsOf(teacher, submissions);
  const flags = await flagsOf(teacher, students, examiner);
  const doubts = await doubtsAbout(exam, examiner);
  const scorable = students.filter((work) => !unscored(work, teacher));
  const different = new Map(scorable.map(({ files }) => [JSON.stringify(files), files!]));
  const scoring = scoreEach(exam, [...different.values()], examiner, threads);
  const scores = new Map<string, Score>();
  try {
    for (const [at, work] of students.entries()) {
      const { student, id, system, email } = work.submission;
      const row = {
        student,
        id,
        system,
        email,
        exercise: exercise.title,
        flags: flags[at],
        maxPoints: maxPoints(exercise),
      };
      const mark = unscored(work, teacher);
      if (mark) {
        yield { ...row, ...mark };
        continue;
      }
      const key = JSON.stringify(work.files);
      if (!scores.has(key)) scores.set(key, (await scoring.next()).value!);
      const { status, points, reasons } = scores.get(key)!;
      yield { ...row, status, points, reasons, kernels: work.files, flags: [...row.flags, ...(points ? doubts : [])] };
    }
  } finally {
    await scoring.return();
  }
}
