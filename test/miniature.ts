import { Control } from '../src/lab/control';
import type { Experiment } from '../src/lab/experiment';
import { inspectSmall } from '../src/lab/inspection';
import { modelInfo } from '../src/lab/model-run';
import { makePlan } from '../src/lab/plan';

/** The model's counts for an experiment's miniature. */
export async function miniatureProfile(experiment: Experiment) {
  return (await inspectSmall(await makePlan(experiment, modelInfo()), new Control(), {})).profile;
}
