import type { Experiment } from '../experiment/experiment';
import { type Plan, makePlan } from '../experiment/plan';
import { modelInfo } from '../inspect/model-session';
import { type Result, resultOfError } from '../verdict/result';
import type { Run } from './base-run';
import type { RunOptions } from './events';
import { RunOnGpu, needsReview } from './run-on-gpu';
import { RunOnModel } from './run-on-model';

/** A run on the device of `options`, or else on the model. */
export function createRun(plan: Plan, options: RunOptions): Run {
  return options.device ? new RunOnGpu(plan, options, options.device) : new RunOnModel(plan, options);
}

export async function openRun(experiment: Experiment, options: RunOptions): Promise<Run> {
  return createRun(await makePlan(experiment, options.device?.info ?? modelInfo(options.model)), options);
}

/** Runs an experiment to its last verdict. An input that is refused is a result too. */
export async function runExperiment(experiment: Experiment, options: RunOptions): Promise<Result> {
  let run: Run | undefined;
  try {
    run = await openRun(experiment, options);
    let result = await run.start();
    if (needsReview(run.plan, options)) for await (const revised of run.reviews(run.control)) result = revised;
    if (run.buffers) await options.beforeFreeing?.(run.buffers);
    return result;
  } catch (error) {
    return resultOfError(error);
  } finally {
    run?.dispose();
  }
}
