import { cudaExperimentOf } from '../../../course/cuda/exercise';
import { TWINS } from '../../../course/cuda/twins';
import { experimentOf } from '../../../course/exercise';
import { EXERCISES, type Shipped } from '../../../course/exercises';
import type { Language } from '../../../course/path';
import { quote } from '../../../input/refusal';
import type { Experiment } from '../../../lab/experiment/experiment';
import { inWorker } from '../worker-client';

export function shippedOf(id: string): Shipped {
  const shipped = EXERCISES.find((each) => each.id === id);
  if (shipped) return shipped;
  throw new Error(`The course has no exercise ${quote(id)}.`);
}

export function shippedHandout(id: string, language: Language): Promise<Experiment> {
  const make = language === 'cuda' && TWINS[id] ? cudaExperimentOf : experimentOf;
  return inWorker((api) => api.handout(make(shippedOf(id))));
}

export async function shippedSolution(id: string, language: Language = 'wgsl'): Promise<Experiment> {
  const { teachersCopy, cudaTeachersCopy } = await import('../../../course/solutions');
  return (language === 'cuda' && TWINS[id] ? cudaTeachersCopy : teachersCopy)(shippedOf(id));
}
