import { experimentOf } from '../../../course/exercise';
import { EXERCISES, type Shipped } from '../../../course/exercises';
import { quote } from '../../../input/refusal';
import type { Experiment } from '../../../lab/experiment/experiment';
import { inWorker } from '../worker-client';

export function shippedOf(id: string): Shipped {
  const shipped = EXERCISES.find((each) => each.id === id);
  if (shipped) return shipped;
  throw new Error(`The course has no exercise ${quote(id)}.`);
}

export function shippedHandout(id: string): Promise<Experiment> {
  return inWorker((api) => api.handout(experimentOf(shippedOf(id))));
}

export async function shippedSolution(id: string): Promise<Experiment> {
  return (await import('../../../course/solutions')).teachersCopy(shippedOf(id));
}
