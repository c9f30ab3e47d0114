import { cudaWording, inCudaWords } from '../../format/cuda-words';
import type { ModelOptions } from '../../agpu/model-machine';
import type { Profile } from '../../agpu/report';
import { type SampledRun, diagnose } from '../../explain/diagnose';
import type { Diagnosis, Finding } from '../../explain/diagnosis';
import type { GpuProfile } from '../../explain/gpu-profile';
import { DEFAULT_LIMITS, type MachineInfo } from '../../gpu/machine';
import type { Experiment } from '../experiment/experiment';
import { type Plan, makePlan } from '../experiment/plan';
import type { Control } from '../host/control';
import type { Journal } from './journal';
import { sampleRun } from './sample-run';
import { sketchRun } from './sketch';

/** A stored GPU is taken to offer the most that any does. */
const LARGEST_LIMITS = {
  bufferBytes: 2 ** 31 - 4,
  bindingBytes: 2 ** 31 - 4,
  workgroupBytes: 49152,
  lanes: 1024,
  storageBuffers: 16,
};
const OPEN_ENDED =
  'How long this run goes on depends on its results, which only a real run shows. The figures are for its start alone.';

export interface Explanation {
  diagnosis: Diagnosis;
  /** The model's counts for the whole run, scaled up from the same sample. */
  counts?: Profile;
}

function forCuda(diagnosis: Diagnosis): Diagnosis {
  const { sentence, findings, findingsAtScale } = diagnosis;
  const reworded = (finding: Finding): Finding => ({ ...inCudaWords(finding), advice: cudaWording(finding.advice) });
  return {
    ...diagnosis,
    sentence: cudaWording(sentence),
    findings: findings.map(reworded),
    findingsAtScale: findingsAtScale?.map(reworded),
  };
}

/** Nothing for a run that put no work on the clock. */
export async function explainJournal(
  { workload }: Plan,
  journal: Journal,
  gpu: GpuProfile,
  control: Control,
  options: ModelOptions,
  { measured, doubt }: Pick<SampledRun, 'measured' | 'doubt'> = {},
): Promise<Explanation | undefined> {
  const { passes, counts, incomplete } = await sampleRun(journal, gpu, control, options);
  const { transfers, restarts } = journal;
  if (!passes.length && !transfers.count) return undefined;
  const [entry] = incomplete;
  const tooLong =
    entry && `Lockstep cannot explain this run: a workgroup of '${entry}' runs for longer than the model can follow.`;
  // A measured time shows by itself whether the part that the model missed matters.
  const diagnosis = await diagnose(
    { passes, transfers, restarts, measured, doubt: doubt ?? (measured ? undefined : tooLong) },
    gpu,
    () => control.yieldToEventLoop(),
  );
  return { diagnosis: workload.cuda ? forCuda(diagnosis) : diagnosis, counts: diagnosis.doubt ? undefined : counts };
}

/** Explains a plan that has not run, at any size and with no GPU. */
export async function explainPlan(
  plan: Plan,
  gpu: GpuProfile,
  control: Control,
  options: ModelOptions,
): Promise<Explanation | undefined> {
  const sketch = await sketchRun(plan, control, { b: gpu.warp, ...options });
  try {
    return await explainJournal(plan, sketch.journal, gpu, control, options, {
      doubt: sketch.isPartial ? OPEN_ENDED : undefined,
    });
  } finally {
    sketch.dispose();
  }
}

/** A stored GPU as a machine to plan for, and the options with which the model stands in for it. */
export function modelledAs(
  gpu: GpuProfile,
  options: ModelOptions = {},
): { machine: MachineInfo; options: ModelOptions } {
  const limits = options.limits ?? { ...DEFAULT_LIMITS, ...LARGEST_LIMITS };
  const subgroups = options.subgroups === false ? undefined : { min: gpu.warp, max: gpu.warp };
  return { machine: { kind: 'gpu', name: gpu.name, limits, subgroups }, options: { ...options, limits } };
}

/** Explains what an experiment would do on a stored GPU. */
export async function explainExperiment(
  experiment: Experiment,
  gpu: GpuProfile,
  control: Control,
  wanted?: ModelOptions,
): Promise<Explanation | undefined> {
  const { machine, options } = modelledAs(gpu, wanted);
  return explainPlan(await makePlan(experiment, machine), gpu, control, options);
}
