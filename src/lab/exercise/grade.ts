import { quote } from '../../input/refusal';
import type { Experiment } from '../experiment';
import { complete } from '../plan';
import { examOf, solutionOf } from './exam';
import { type Exercise, maxPoints } from './format';
import { skeletonOf } from './likeness';
import { type Score, score } from './score';
import type { Submission } from './submissions';
import type { Examiner } from './trial';

const MOST_NAMES = 5;

export interface Grade extends Pick<Score, 'status' | 'points' | 'maxPoints' | 'reasons'> {
  student: string;
  id?: string;
  exercise: string;
  /** What the teacher should look at. Flags never change points. */
  flags: string[];
  /** The files that were graded. */
  kernels?: Record<string, string>;
}

type Files = Record<string, string>;

/** The editable files that a submission has, and nothing else of it. */
function filesOf({ experiment, kernel }: Submission, { starter }: Exercise): Files | undefined {
  const names = Object.keys(starter);
  const given = kernel
    ? { [names.find((name) => kernel.name.endsWith(name)) ?? names[0]]: kernel.text }
    : experiment?.kernels;
  if (!given || !names.some((name) => Object.hasOwn(given, name))) return undefined;
  return Object.fromEntries(names.map((name) => [name, given[name] ?? starter[name]]));
}

/** For each key, the places of the others that have it too, and how many they are. */
function twins(keys: (string | undefined)[]): { some: number[]; count: number }[] {
  const groups = new Map<string | undefined, number[]>(keys.map((key) => [key, []]));
  keys.forEach((key, at) => key !== undefined && groups.get(key)!.push(at));
  return keys.map((key, at) => {
    const group = groups.get(key)!;
    const some = group.slice(0, MOST_NAMES + 1).filter((other) => other !== at);
    return { some: some.slice(0, MOST_NAMES), count: Math.max(0, group.length - 1) };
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

async function flagsOf(
  teacher: Experiment,
  submissions: Submission[],
  files: (Files | undefined)[],
): Promise<string[][]> {
  const { title, starter } = teacher.exercise!;
  const shipped = await shippedKernels(teacher);
  const untouched = new Set(Object.values(starter).map(skeletonOf));
  const written = files.map((own) =>
    Object.values(own ?? {})
      .map(skeletonOf)
      .filter((each) => !untouched.has(each)),
  );
  const people = submissions.map(({ id, student }) => (id === undefined ? student.toLowerCase() : `\0${id}`));
  const [repeats, copies] = [twins(people), twins(written.map((skeletons) => skeletons.join('\n') || undefined))];
  return submissions.map(({ experiment }, at) => {
    const meant = experiment?.exercise?.title ?? title;
    const others = copies[at].some
      .filter((other) => people[other] !== people[at])
      .map((other) => submissions[other].student);
    const more = copies[at].count > MOST_NAMES ? ` and ${copies[at].count - MOST_NAMES} more` : '';
    const source = written[at].map((skeleton) => shipped.get(skeleton)).find(Boolean);
    return [
      meant !== title && `Wrong exercise: it was handed in for ${quote(meant)}.`,
      repeats[at].count > 0 && `Duplicate: this student has ${repeats[at].count + 1} submissions.`,
      files[at] && !written[at].length && 'The starter is unchanged.',
      others.length > 0 && `Same kernel as ${others.join(', ')}${more}, apart from names and comments.`,
      source && `Same kernel as the shipped ${source}, apart from names and comments.`,
    ].filter((flag) => typeof flag === 'string');
  });
}

/** Grades each submission in turn, under the teacher's own exercise. Only a fault of the exercise itself is thrown. */
export async function* gradeAll(
  teacher: Experiment,
  submissions: Submission[],
  examiner: Examiner,
  seed?: number,
): AsyncGenerator<Grade> {
  const exam = await examOf(teacher, examiner, seed);
  const { exercise } = exam;
  const files = submissions.map((submission) => filesOf(submission, exercise));
  const flags = await flagsOf(teacher, submissions, files);
  const scores = new Map<string, Score>();
  for (const [at, { student, id, fault, experiment }] of submissions.entries()) {
    const kernels = files[at];
    const row = { student, id, exercise: exercise.title, flags: flags[at], maxPoints: maxPoints(exercise) };
    const otherWorkload = experiment && experiment.workload !== teacher.workload;
    if (!kernels || otherWorkload) {
      const reason = otherWorkload
        ? `Wrong exercise: this is an experiment with ${experiment.workload}, not ${teacher.workload}.`
        : (fault ?? `It has no ${Object.keys(exercise.starter).join(' or ')}.`);
      yield { ...row, status: 'failed', points: 0, reasons: [reason] };
      continue;
    }
    const key = JSON.stringify(kernels);
    if (!scores.has(key)) scores.set(key, await score(exam, kernels, examiner));
    const { status, points, reasons } = scores.get(key)!;
    yield { ...row, status, points, reasons, kernels };
  }
}
