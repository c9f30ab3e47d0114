import type { Hazard, ModelShape, Profile } from '../../agpu/report';
import type { ModelOptions } from '../../agpu/model-machine';
import { Control } from '../../lab/control';
import { type Diagnosis, type TraceRequest, type Traced, diagnose, traceWorkgroup } from '../../lab/debug';
import { standInFor } from '../../lab/model-run';
import { type Algorithm, experimentOf } from '../../lab/paper';
import type { Plan } from '../../lab/plan';
import type { Experiment } from '../../lab/experiment';
import type { Findings, Result } from '../../lab/result';
import { reviewMiniature } from '../../lab/review';
import { type RunOptions, runExperiment } from '../../lab/run';
import { currentDevice, planOf } from '../worker/context';
import type { Light } from '../worker/protocol';

// The worker's side of the model's pages.

let working: Control | undefined;

/** Only the latest request is worked on. */
async function onModel<T>(
  light: Light,
  shape: ModelShape,
  work: (plan: Plan, control: Control, model: ModelOptions) => Promise<T>,
): Promise<T> {
  working?.stop();
  const control = (working = new Control());
  const plan = await planOf(light);
  return work(plan, control, { ...standInFor(await currentDevice()), ...shape });
}

async function rightResult(experiment: Experiment, options: RunOptions): Promise<Result & { status: 'right' }> {
  const result = await runExperiment(experiment, options);
  if (result.status !== 'right') throw new Error(result.message);
  return result;
}

export const modelApi = {
  stopModel(): void {
    working?.stop();
  },

  count(light: Light, shape: ModelShape): Promise<Findings> {
    return onModel(light, shape, async (plan, control, model) => {
      const { findings, error } = await reviewMiniature(plan, control, model);
      if (error && !findings.hazards.length) throw error;
      return findings;
    });
  },

  trace(light: Light, shape: ModelShape, request: TraceRequest): Promise<Traced> {
    return onModel(light, shape, (plan, control, model) => traceWorkgroup(plan, control, model, request));
  },

  diagnose(light: Light, shape: ModelShape, hazard?: Hazard): Promise<Diagnosis> {
    return onModel(light, shape, (plan, control, model) => diagnose(plan, control, model, hazard));
  },

  async countSum(algorithm: Algorithm, n: number, shape: ModelShape): Promise<Profile> {
    return (await rightResult(experimentOf(algorithm, n, shape), { model: shape })).profile!;
  },

  /** In milliseconds, or nothing where there is no GPU. */
  async timeSum(algorithm: Algorithm, n: number): Promise<number | undefined> {
    const device = await currentDevice();
    return device && (await rightResult(experimentOf(algorithm, n), { device, timing: 'compare' })).timing.kernelMs;
  },
};
