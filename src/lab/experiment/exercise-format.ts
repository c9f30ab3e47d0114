import { z } from 'zod';
import { WARP_WIDTHS } from '../../agpu/report';
import { MAX_TAB_CHARACTERS } from '../../workloads/workload';
import { imageUrl } from './answer-format';
import { inputFile } from './input-file';

/** The model's counts that a goal may limit, as they are called in a sentence. */
export const COUNTS = {
  steps: 'steps',
  span: 'steps on the critical path',
  time: 'steps of AGPU time',
  transactions: 'transactions',
  bankConflicts: 'bank conflicts',
  divergentBranches: 'divergent branches',
  barriers: 'barriers',
  workgroupWords: 'words of workgroup memory',
};
export type Count = keyof typeof COUNTS;

/** The times that a goal may limit: the estimate for a stored GPU, and a large case on the teacher's GPU. */
export const TIMES = {
  estimateMs: 'ms estimated',
  measuredMs: 'ms on the teacher’s GPU',
  timesSolution: 'times the solution’s time',
};
export const MEASURES = { ...COUNTS, ...TIMES };
export type Measure = keyof typeof MEASURES;

export const KINDS = {
  fill: 'Fill in the kernel',
  bug: 'Find the bug',
  budget: 'Meet the budget',
  assignment: 'Assignment',
};

/** What a teacher may leave to the students, beside the code. */
export const OPENINGS = ['passes', 'buffers', 'overrides'] as const;
export type Opening = (typeof OPENINGS)[number];

export const MAX_CASES = 32;

export const kernels = z.record(z.string().max(100), z.string().max(MAX_TAB_CHARACTERS));
export const seed = z.int().min(0).max(0xffffffff);
/** What tells one answer from another without giving it away. */
export const answerMark = z.object({
  digest: z.string().max(64),
  fingerprint: z.object({ values: z.array(z.number()).max(64), tolerance: z.number() }).optional(),
});

const count = z.enum(Object.keys(COUNTS) as Count[]);
const limit = z.number().min(0);
const points = z.number().min(0).max(1e6);

const name = z.string().min(1).max(200);
const params = z.record(z.string(), z.unknown());

const goal = z.strictObject({
  count: z.enum(Object.keys(MEASURES) as Measure[]),
  atMost: limit,
  /** Makes a sliding scale: the points fall evenly from all at `atMost` to none here. */
  zeroAt: limit.optional(),
  /** The stored GPU of `estimateMs`. */
  gpu: name.optional(),
  /** The case that it is judged on. By default, the first that suits it. */
  case: name.optional(),
  /** The part that must be right, and whose passes are measured. By default, the whole. */
  part: name.optional(),
  /** Further limits. One thread has no bank conflict and never diverges, so such goals need a `span` beside them. */
  within: z.partialRecord(count, limit).optional(),
  points,
});

const part = z.strictObject({
  name,
  points,
  /** The buffers that it is judged on. Passes that they do not need are left out. By default, all. */
  outputs: z.array(name).min(1).max(16).optional(),
});

const question = z.strictObject({
  name,
  prompt: z.string().max(10_000).default(''),
  points,
  /** Asks for a chart beside the text. */
  chart: z.boolean().optional(),
});

export const testCase = z.strictObject({
  name: name.optional(),
  params: params.optional(),
  /** These take the place of the experiment's own. */
  input: inputFile.optional(),
  attachments: z.record(z.string(), inputFile).optional(),
  hidden: z.boolean().optional(),
  /** It is run, checked and timed on a GPU, and not on the model. */
  large: z.boolean().optional(),
  /** The parts that it tests. By default, all. */
  parts: z.array(name).min(1).max(16).optional(),
  seed: seed.optional(),
  /** Runs the workload's own miniature of the problem, of this size, where the whole is too large for the model. */
  shrink: z.int().min(1).optional(),
  /** In a handout: the case in words, the solution's answer, and the dispatches that it took. */
  label: z.string().max(200).optional(),
  answer: answerMark.optional(),
  dispatches: z.int().min(0).optional(),
});

export const exerciseSchema = z.strictObject({
  title: z.string().min(1).max(200),
  /** Names one of the course's own exercises. */
  id: z.string().max(100).optional(),
  kind: z.enum(Object.keys(KINDS) as (keyof typeof KINDS)[]).optional(),
  prompt: z.string().max(50_000).default(''),
  /** By the names that the prompt, the hints and the questions give them. */
  images: z.record(name, imageUrl).optional(),
  hints: z.array(z.string().max(5000)).max(20).optional(),
  /** The files that may be edited, as the student finds them. */
  starter: kernels.default({}),
  open: z.array(z.enum(OPENINGS)).max(OPENINGS.length).optional(),
  /** The parameters that are `open`, as the student finds them. */
  launch: params.optional(),
  /** The students' copy has the reference kernel, which then checks runs of any size. */
  publicReference: z.boolean().optional(),
  cases: z.array(testCase).max(MAX_CASES).default([{}]),
  /** For being right throughout. */
  points: points.default(1),
  parts: z.array(part).max(16).optional(),
  goals: z.array(goal).max(16).default([]),
  questions: z.array(question).max(16).optional(),
  b: z.literal(WARP_WIDTHS).optional(),
  /** Takes any answer that passes the workload's check, and not only the solution's. */
  anyAnswer: z.boolean().optional(),
  /** The students' copy. It has no solution and no hidden case, and each case has all of its parameters. */
  handout: z.literal(true).optional(),
  /** Tells which exercise this is, in a copy that lacks the starter, the cases or some of their answers. */
  digest: z.string().max(64).optional(),
});

export type Exercise = z.infer<typeof exerciseSchema>;
export type Goal = z.infer<typeof goal>;
export type Part = z.infer<typeof part>;
export type Question = z.infer<typeof question>;
export type Case = z.infer<typeof testCase>;

/** Whether an experiment is a teacher's own, with a solution that must not be shared. */
export function isPrivate({ exercise }: { exercise?: Exercise }): boolean {
  return exercise !== undefined && !exercise.handout;
}

export function limitsOf({ count: first, atMost, within }: Goal): [Measure, number][] {
  return [[first, atMost], ...(Object.entries(within ?? {}) as [Count, number][])];
}

/** Rounds away what adding fractions in binary leaves over. */
export function sumPoints(parts: number[]): number {
  return Number(parts.reduce((sum, part) => sum + part, 0).toFixed(6));
}

export function maxPoints(exercise: Exercise): number {
  const { parts = [], goals, questions = [] } = exercise;
  return sumPoints([exercise, ...parts, ...goals, ...questions].map((each) => each.points));
}
