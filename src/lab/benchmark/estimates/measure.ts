import type { GpuProfile } from '../../../explain/gpu-profile';
import type { Device } from '../../../gpu/device';
import type { Run } from '../../run/base-run';
import { openRun } from '../../run/run';
import { resultOfError, succeeded } from '../../verdict/result';
import type { EstimateCase } from './cases';
import type { Estimated } from './score';

/** Times a case on a GPU, and explains it as the page would. Or says why it cannot. */
export async function measureEstimate(
  each: EstimateCase,
  device: Device,
  gpu: GpuProfile,
): Promise<(Estimated & { explainMs: number }) | string> {
  let run: Run | undefined;
  try {
    run = await openRun(each.experiment, { device, timing: 'bench', keepsJournal: true });
    const result = await run.start();
    if (!succeeded(result)) return result.message;
    const start = performance.now();
    const { diagnosis } = (await run.explain(gpu, run.control))!;
    return { ...each, measuredMs: result.timing.kernelMs, diagnosis, explainMs: performance.now() - start };
  } catch (error) {
    return resultOfError(error).message!;
  } finally {
    run?.dispose();
  }
}
