import type { Experiment } from '../experiment/experiment';
import { type Plan, makePlan } from '../experiment/plan';
import { modelInfo } from '../inspect/model-session';
import { type Result, resultOfError, succeeded } from '../verdict/result';
import type { Run } from './base-run';
import type { RunOptions } from './events';
import { RunOnGpu, needsReview } from './run-on-gpu';
import { RunOnModel } from './run-on-model';
import { calibrate } from '../timing/calibration';
import { STORED_GPUS } from '../../explain/stored-gpus';
import { type Device } from '../../gpu/device';

/** A run on the device of `options`, or else on the model. */
export function createRun(plan: Plan, options: RunOptions): Run {
  return options.device ? new RunOnGpu(plan, options, options.device) : new RunOnModel(plan, options);
}

export async function openRun(experiment: Experiment, options: RunOptions): Promise<Run> {
  return createRun(await makePlan(experiment, options.device?.info ?? modelInfo(options.model)), options);
}

/** A real GPU is measured. For anything else the stored H100 stands in. */
async function withDiagnosis(result: Result, run: Run, device: Device | undefined): Promise<Result> {
  try {
    const gpu = device?.info.kind === 'gpu' ? await calibrate(device, run.control) : STORED_GPUS.h100;
    const { diagnosis, counts } = (await run.explain(gpu, run.control)) ?? {};
    return { ...result, diagnosis, scaledProfile: counts };
  } catch (error) {
    // A fault in explaining never changes a verdict.
    return { ...result, notes: [...result.notes, `This run cannot be explained. ${resultOfError(error).message}`] };
  }
}

/** Runs an experiment to its last verdict, and with `keepsJournal` explains it. An input that is refused is a result too. */
export async function runExperiment(experiment: Experiment, options: RunOptions): Promise<Result> {
  let run: Run | undefined;
  try {
    run = await openRun(experiment, options);
    let result = await run.start();
    if (needsReview(run.plan, options)) for await (const revised of run.reviews(run.control)) result = revised;
    if (run.buffers) await options.beforeFreeing?.(run.buffers);
    return options.keepsJournal && succeeded(result) ? await withDiagnosis(result, run, options.device) : result;
  } catch (error) {
    return resultOfError(error);
  } finally {
    run?.dispose();
  }
}
