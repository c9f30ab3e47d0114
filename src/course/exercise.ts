import type { Exercise, Goal } from '../lab/experiment/exercise-format';
import type { Experiment } from '../lab/experiment/experiment';
import { byFileName } from '../workloads/workload';
import type { Shipped } from './exercises';

const PROBLEMS = byFileName(import.meta.glob('./problems/*.wgsl', { query: '?raw', import: 'default', eager: true }));
const STARTERS = byFileName(import.meta.glob('./starters/*.wgsl', { query: '?raw', import: 'default', eager: true }));

/** A budget's starter is right already, so being right earns nothing there. */
export function marking({ kind, limits }: Shipped): Pick<Exercise, 'points' | 'goals'> {
  const [[count, atMost], ...within] = Object.entries(limits);
  const points = kind === 'budget' ? 0 : 6;
  const goal = { count, atMost, within: within.length ? Object.fromEntries(within) : undefined, points: 10 - points };
  return { points, goals: [goal as Goal] };
}

/** One of the course's exercises, with `main` in the place of its solution. The problem's serial kernel gives the answers. */
export function experimentOf(shipped: Shipped, main?: string): Experiment {
  const { id, title, prompt, hints, problem, params, sizes, hidden } = shipped;
  const starter = STARTERS[`${id}.wgsl`];
  return {
    version: 1,
    workload: 'playground',
    title,
    params: { ...params, n: sizes[0], referencePasses: [{ entry: 'main', workgroups: [1] }] },
    kernels: { 'main.wgsl': main ?? starter, 'reference.wgsl': PROBLEMS[`${problem}.wgsl`] },
    exercise: {
      id,
      title,
      prompt,
      hints,
      starter: { 'main.wgsl': starter },
      cases: [...sizes.map((n) => ({ params: { n } })), ...hidden.map((each) => ({ params: each, hidden: true }))],
      ...marking(shipped),
    },
  };
}
