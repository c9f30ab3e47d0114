import type { Hazard } from '../../agpu/report';
import type { Check } from '../../workloads/check';

/** All that is known about a run that ended. */
export interface Observations {
  /** Why the run has no usable answer, such as an iteration that diverged. */
  failure?: string;
  check?: Check;
  hazards: Hazard[];
  /** The check of the same kernels on the model, beside a run on the GPU, and the size at which it was made. */
  modelCheck?: Check;
  modelSize?: string;
}

export type Verdict =
  { status: 'right'; message?: undefined } | { status: 'unchecked' | 'wrong' | 'failed'; message: string };

/**
 * The one place where a run is called right. The page, the command line and the grader all ask here.
 * `references` are the tabs that the answer is checked against, whose faults are not the kernel's.
 */
export function judge(
  { failure, check, hazards, modelCheck, modelSize }: Observations,
  references: string[] = [],
): Verdict {
  if (failure) return { status: 'failed', message: failure };
  const own = hazards.find(({ places }) => !places.length || places.some(({ file }) => !references.includes(file)));
  if (own) return { status: 'wrong', message: own.message };
  if (hazards.length) {
    const { places, message } = hazards[0];
    return {
      status: 'failed',
      message: `The fault is in ${places[0].file}, so your kernel could not be checked against it. ${message}`,
    };
  }
  if (check?.kind === 'failed') return { status: 'wrong', message: check.message };
  if (modelCheck?.kind === 'failed') {
    const where = modelSize ? `at ${modelSize}` : 'for this same problem';
    return { status: 'wrong', message: `On the model the answer is wrong ${where}. ${modelCheck.message}` };
  }
  if (check?.kind === 'passed') return { status: 'right' };
  return { status: 'unchecked', message: check?.why ?? 'Nothing was compared.' };
}
