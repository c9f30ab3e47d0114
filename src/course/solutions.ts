import type { Experiment } from '../lab/experiment/experiment';
import { byFileName } from '../workloads/workload';
import { cudaExperimentOf } from './cuda/exercise';
import { experimentOf } from './exercise';
import type { Shipped } from './exercises';

// The page loads this module only when a teacher asks for it.

const SOLUTIONS = byFileName(import.meta.glob('./solutions/*.wgsl', { query: '?raw', import: 'default', eager: true }));

export function teachersCopy(shipped: Shipped): Experiment {
  return experimentOf(shipped, SOLUTIONS[`${shipped.id}.wgsl`]);
}

const CUDA_SOLUTIONS = byFileName(
  import.meta.glob('./cuda/solutions/*.cuh', { query: '?raw', import: 'default', eager: true }),
);

export function cudaTeachersCopy(shipped: Shipped): Experiment {
  return cudaExperimentOf(shipped, CUDA_SOLUTIONS[`${shipped.id}.cuh`]);
}
