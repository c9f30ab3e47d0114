import type { Experiment } from '../src/lab/experiment/experiment';
import { makePlan } from '../src/lab/experiment/plan';
import { Control } from '../src/lab/host/control';
import { inspectSmall } from '../src/lab/inspect/inspection';
import { modelInfo } from '../src/lab/inspect/model-session';

/** The model's counts for an experiment's miniature. */
export async function miniatureProfile(experiment: Experiment) {
  return (await inspectSmall(await makePlan(experiment, modelInfo()), new Control(), {})).profile;
}
