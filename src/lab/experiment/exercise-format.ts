import { z } from 'zod';
import { WARP_WIDTHS } from '../../agpu/report';

// The page's content security policy forbids the code generation that zod would otherwise try.
z.config({ jitless: true });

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

const MAX_KERNEL_CHARACTERS = 200_000;

export const kernels = z.record(z.string().max(100), z.string().max(MAX_KERNEL_CHARACTERS));
export const seed = z.int().min(0).max(0xffffffff);
/** What tells one answer from another without giving it away. */
export const answerMark = z.object({
  digest: z.string().max(64),
  fingerprint: z.object({ values: z.array(z.number()).max(64), tolerance: z.number() }).optional(),
});

const count = z.enum(Object.keys(COUNTS) as Count[]);
const limit = z.number().min(0);
const points = z.number().min(0).max(1e6);

const goal = z.strictObject({
  count,
  atMost: limit,
  /** Further limits. One thread has no bank conflict and never diverges, so such goals need a `span` beside them. */
  within: z.partialRecord(count, limit).optional(),
  points,
});

const testCase = z.strictObject({
  params: z.record(z.string(), z.unknown()).optional(),
  hidden: z.boolean().optional(),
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
  prompt: z.string().max(50_000).default(''),
  hints: z.array(z.string().max(5000)).max(20).optional(),
  /** The files that may be edited, as the student finds them. */
  starter: kernels.default({}),
  cases: z.array(testCase).max(32).default([{}]),
  points: points.default(1),
  goals: z.array(goal).max(16).default([]),
  b: z.literal(WARP_WIDTHS).optional(),
  /** Takes any answer that passes the workload's check, and not only the solution's. */
  anyAnswer: z.boolean().optional(),
  /** The students' copy. It has no solution and no hidden case, and each case has all of its parameters. */
  handout: z.literal(true).optional(),
  /** In work that is handed in without the starter and the cases: tells which exercise they were. */
  digest: z.string().max(64).optional(),
});

export type Exercise = z.infer<typeof exerciseSchema>;
export type Goal = z.infer<typeof goal>;
export type Case = z.infer<typeof testCase>;

/** Whether an experiment is a teacher's own, with a solution that must not be shared. */
export function isPrivate({ exercise }: { exercise?: Exercise }): boolean {
  return exercise !== undefined && !exercise.handout;
}

export function limitsOf({ count: first, atMost, within }: Goal): [Count, number][] {
  return [[first, atMost], ...(Object.entries(within ?? {}) as [Count, number][])];
}

/** Rounds away what adding fractions in binary leaves over. */
export function sumPoints(parts: number[]): number {
  return Number(parts.reduce((sum, part) => sum + part, 0).toFixed(6));
}

export function maxPoints(exercise: Pick<Exercise, 'points' | 'goals'>): number {
  return sumPoints([exercise.points, ...exercise.goals.map((each) => each.points)]);
}
