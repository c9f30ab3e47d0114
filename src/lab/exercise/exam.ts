import { BudgetError } from '../../agpu/errors';
import { Refusal, quote } from '../../input/refusal';
import { OWN_OBJECTIVE } from '../../workloads/common/own-objective';
import type { Case, Exercise } from '../experiment/exercise-format';
import type { Experiment } from '../experiment/experiment';
import { fieldsOf } from '../experiment/fields';
import { type Plan, complete, makePlan } from '../experiment/plan';
import type { Inspection } from '../inspect/inspection';
import { modelInfo } from '../inspect/model-session';
import { digestOf } from '../verdict/result';
import {
  type Examiner,
  SOLUTION_BUDGET,
  type Trial,
  attempt,
  faultOf,
  leavesObjectiveOpen,
  markOf,
  runOnModel,
} from './trial';

/** An exercise with everything that its cases are checked against. Goals are judged on the first trial. */
export interface Exam {
  exercise: Exercise;
  trials: Trial[];
  /** For the teacher: why a wrong kernel may pass all the cases. */
  caution?: string;
}

interface Prepared {
  trial: Trial;
  blindSpots: string[];
}

type Values = Record<string, unknown>;

const isRecord = (value: unknown): value is Values => typeof value === 'object' && !!value && !Array.isArray(value);

function merge(base: Values, over: Values = {}): Values {
  const merged = Object.entries(over).map(([name, value]) => {
    const old = base[name];
    return [name, isRecord(value) && isRecord(old) ? merge(old, value) : value];
  });
  return { ...base, ...Object.fromEntries(merged) };
}

function labelOf({ params = {}, hidden, shrink }: Case, index: number, { n }: Values): string {
  const settings = Object.entries({ n, ...params }).filter(
    ([, value]) => value !== undefined && typeof value !== 'object',
  );
  const words = [...settings.map(([name, value]) => `${name} = ${value}`), ...(shrink ? ['in miniature'] : [])].join(
    ', ',
  );
  return `${hidden ? 'Hidden case' : 'Case'} ${index + 1}${words ? ` (${words.slice(0, 150)})` : ''}`;
}

function withoutFiles(kernels: Experiment['kernels'], { starter }: Exercise): Record<string, string> {
  return Object.fromEntries(Object.entries(kernels ?? {}).filter(([file]) => !Object.hasOwn(starter, file)));
}

/** The solution's plan, on the step of the ladder that has the starter's files, with only the tabs that it uses. */
async function planOfSolution({ exercise, ...teacher }: Experiment): Promise<Plan> {
  if (!exercise) throw new Refusal('This experiment has no exercise. Make one from it in the page first.');
  if (exercise.handout)
    throw new Refusal("This is the students' copy, which has no solution and no hidden case. Use the private file.");
  const editable = Object.keys(exercise.starter);
  if (!editable.length || !exercise.cases.length)
    throw new Refusal('An exercise needs at least one starter file and one case.');
  const { variants } = (await complete(teacher)).workload;
  const owners = variants.filter(({ files }) => editable.includes(files[0]));
  const variant = teacher.variant ?? owners.at(-1)?.id;
  const plan = await makePlan({ ...teacher, variant }, modelInfo());
  const files = plan.tabs.filter(({ original }) => original !== undefined).map(({ file }) => file);
  const stray = editable.find((file) => !files.includes(file));
  if (stray) throw new Refusal(`The starter has ${quote(stray)}, and the run uses only ${files.join(', ')}.`);
  const {
    version,
    workload,
    seed,
    input,
    attachments,
    kernels = {},
    params = {},
  } = { ...plan.experiment, params: plan.workload.userProgram?.settled?.(plan.problem) ?? teacher.params };
  const used = Object.fromEntries(Object.entries(kernels).filter(([file]) => files.includes(file)));
  const experiment = { version, workload, variant: plan.variant.id, seed, params, input, attachments, kernels: used };
  return { ...plan, experiment };
}

async function trialOf(
  plan: Plan,
  exercise: Exercise,
  index: number,
  seed: number,
  examiner: Examiner,
): Promise<Prepared> {
  const given = exercise.cases[index];
  const { hidden } = given;
  // Expected values hold at one size only.
  const shrink = plan.workload.userProgram ? undefined : given.shrink;
  const { experiment } = await complete({
    ...plan.experiment,
    seed,
    params: merge(plan.experiment.params, given.params),
  });
  const usualN = experiment.attachments ? undefined : fieldsOf(plan.workload).n?.default;
  const label = labelOf({ ...given, shrink }, index, experiment.input ? {} : { n: usualN, ...experiment.params });
  const solve = async (changes: Pick<Experiment, 'params' | 'kernels'>): Promise<Inspection> => {
    const run = await runOnModel(
      { experiment: { ...experiment, ...changes }, shrink },
      exercise,
      examiner,
      SOLUTION_BUDGET,
    );
    if (run.error instanceof BudgetError) throw new Refusal(`${label}: ${run.error.message}`);
    const fault = faultOf(run);
    if (fault) throw new Refusal(`The exercise's own answer cannot be found. ${label}: ${fault.message}`);
    return run;
  };
  const { workload } = plan;
  const fixed = withoutFiles(experiment.kernels, exercise);
  if (!workload.userProgram) {
    const run = await solve({});
    const [answer, { dispatches }] = [exercise.anyAnswer ? undefined : markOf(run), run.profile!];
    return {
      trial: { label, hidden, shrink, answer, dispatches, experiment: { ...experiment, kernels: fixed } },
      blindSpots: [],
    };
  }
  const { params, kernels, blindSpots } = await workload.userProgram.seal(
    { params: experiment.params, kernels: { ...workload.kernels, ...experiment.kernels } },
    async (changes) => (await solve(changes)).outcome!.answer,
  );
  return {
    trial: { label, hidden, experiment: { ...experiment, params, kernels: { ...fixed, ...kernels } } },
    blindSpots,
  };
}

/**
 * An exercise of the first release does not say whether its objective is the teacher's own.
 * It is, where only the built-in problem's check stands against the solution.
 */
async function withObjective(teacher: Experiment, examiner: Examiner): Promise<Experiment> {
  const plan = await planOfSolution(teacher);
  if (!(await leavesObjectiveOpen(teacher))) return teacher;
  const solves = (given: Plan): Promise<boolean> =>
    trialOf(given, teacher.exercise!, 0, plan.experiment.seed, examiner).then(
      () => true,
      (error) => (error instanceof Refusal ? false : Promise.reject(error)),
    );
  const own = { ...teacher, params: { ...teacher.params, [OWN_OBJECTIVE]: true } };
  return (await solves(plan)) || !(await solves(await planOfSolution(own))) ? teacher : own;
}

/** Names the blind spots that all cases share. */
function cautionOf(cases: Prepared[]): string | undefined {
  const shared = cases[0].blindSpots.filter((spot) => cases.every(({ blindSpots }) => blindSpots.includes(spot)));
  return shared.length ? `A wrong kernel can earn full marks: in every case, ${shared.join(', and ')}.` : undefined;
}

/** The teacher's text of each file that students may edit. */
export async function solutionOf(teacher: Experiment): Promise<Record<string, string>> {
  const { workload } = await complete(teacher);
  const files = Object.keys(teacher.exercise!.starter);
  return Object.fromEntries(files.map((file) => [file, teacher.kernels?.[file] ?? workload.kernels[file]]));
}

/**
 * The teacher's exam. Public cases run as the students saw them, and again under the teacher's seed, as hidden ones do.
 * Without a `seed`, it comes from the private file, so students cannot know it.
 */
export async function examOf(teacher: Experiment, examiner: Examiner, seed?: number): Promise<Exam> {
  const plan = await planOfSolution(await withObjective(teacher, examiner));
  const exercise = teacher.exercise!;
  const secret = seed ?? parseInt(digestOf([plan.experiment.kernels, exercise.cases]).slice(0, 8), 16);
  const [trials, again]: Trial[][] = [[], []];
  const prepared: Prepared[] = [];
  const prepare = async (index: number, caseSeed: number): Promise<Trial> => {
    prepared.push(await trialOf(plan, exercise, index, caseSeed, examiner));
    return prepared.at(-1)!.trial;
  };
  const expectation = ({ experiment, answer }: Trial): string => JSON.stringify([experiment.params, answer]);
  for (const [index, { hidden, seed: own }] of exercise.cases.entries()) {
    const trial = await prepare(index, own ?? (hidden ? secret : plan.experiment.seed));
    trials.push(trial);
    if (hidden) continue;
    const other = await prepare(index, secret);
    if (exercise.anyAnswer || expectation(other) !== expectation(trial))
      again.push({ ...other, hidden: true, label: `${other.label} under the teacher's seed` });
  }
  const exam = { exercise, trials: [...trials, ...again], caution: cautionOf(prepared) };
  const solution = await solutionOf(teacher);
  for (const trial of exam.trials) {
    const { status, label, message } = await attempt(trial, solution, exercise, examiner);
    if (status !== 'right') throw new Refusal(`The exercise's own solution fails. ${label}: ${message}`);
  }
  return exam;
}

/** The students' copy: the starter and the public cases, with what their answers must be. */
export async function handoutOf(teacher: Experiment, examiner: Examiner): Promise<Experiment> {
  const plan = await planOfSolution(await withObjective(teacher, examiner));
  const exercise = teacher.exercise!;
  if (exercise.cases[0].hidden)
    throw new Refusal('The first case must be public: students see their goals judged on it.');
  const trials: Trial[] = [];
  for (const [index, { hidden, seed = plan.experiment.seed }] of exercise.cases.entries())
    if (!hidden) trials.push((await trialOf(plan, exercise, index, seed, examiner)).trial);
  const cases = trials.map(({ experiment: { params, seed }, hidden: _hidden, ...rest }) => ({ params, seed, ...rest }));
  const { experiment } = trials[0];
  return {
    ...experiment,
    title: exercise.title,
    // The teacher's versions of the kernel are solutions too.
    ladder: undefined,
    kernels: { ...exercise.starter, ...experiment.kernels },
    exercise: { ...exercise, cases, handout: true },
  };
}

/** What a student's Check runs. */
export function examOfHandout({ exercise, kernels, ...rest }: Experiment): Exam {
  const trials = exercise!.cases.map(({ params, seed, label, ...others }, index) => ({
    ...others,
    label: label ?? `Case ${index + 1}`,
    experiment: { ...rest, params, seed, kernels: withoutFiles(kernels, exercise!) },
  }));
  return { exercise: exercise!, trials };
}
