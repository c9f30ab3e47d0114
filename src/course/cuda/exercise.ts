import type { Experiment } from '../../lab/experiment/experiment';
import { byFileName } from '../../workloads/workload';
import { marking } from '../exercise';
import type { Shipped } from '../exercises';
import { TWINS } from './twins';

const PROBLEMS = byFileName(import.meta.glob('./problems/*.cu', { query: '?raw', import: 'default', eager: true }));
const STARTERS = byFileName(import.meta.glob('./starters/*.cuh', { query: '?raw', import: 'default', eager: true }));

/** One of the course's exercises in CUDA, with `kernels` in the place of its solution. Its host code checks the answer. */
export function cudaExperimentOf(original: Shipped, kernels?: string): Experiment {
  const shipped = { ...original, ...TWINS[original.id] };
  const { id, title, prompt, hints, problem, sizes, hidden, blocks = '' } = shipped;
  const starter = STARTERS[`${id}.cuh`];
  const sized = (n: unknown): Record<string, string> => ({ arguments: String(n) });
  return {
    version: 1,
    workload: 'cuda',
    title,
    params: { ...sized(sizes[0]), expectedOutput: 'All {*} values are right.' },
    kernels: { 'kernels.cuh': kernels ?? starter, 'main.cu': PROBLEMS[`${problem}.cu`].replace('BLOCKS', blocks) },
    exercise: {
      id,
      title,
      prompt,
      hints,
      starter: { 'kernels.cuh': starter },
      cases: [
        ...sizes.map((n) => ({ params: sized(n) })),
        ...hidden.map(({ n }) => ({ params: sized(n), hidden: true })),
      ],
      ...marking(shipped),
    },
  };
}
