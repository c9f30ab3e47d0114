import { cudaStubOf } from '../../../lab/experiment/cuda-text';
import type { Exercise } from '../../../lab/experiment/exercise-format';
import { stubOf } from '../../../wgsl/edits/outline';
import { titleOf } from '../../storage/drafts';
import { keepVersion, setExperiment } from '../editing';
import { textOf, useWorkbench } from '../workbench';
import { inWorker } from '../worker-client';

/** Once changed, an exercise is the teacher's own and no longer the course's. */
export function changeExercise(changes: Partial<Exercise>): void {
  const { experiment } = useWorkbench.getState();
  const exercise = { ...experiment.exercise!, ...changes, id: undefined };
  setExperiment({ ...experiment, title: changes.title ?? experiment.title ?? exercise.title, exercise });
}

export function starterFor(file: string): string {
  return (file.endsWith('.wgsl') ? stubOf : cudaStubOf)(textOf(useWorkbench.getState(), file));
}

/** Makes the experiment in the workbench the solution of a new exercise. */
export async function makeExercise(): Promise<void> {
  const { experiment, resolved, outline } = useWorkbench.getState();
  const step = outline.variants.find(({ id }) => id === resolved!.variant)!;
  // A CUDA program that has a tab for its kernels leaves only that to the students.
  const header = resolved!.tabs.find((tab) => tab.file.endsWith('.cuh'));
  const file = header?.file ?? outline.userTab ?? step.files[0];
  const exercise = {
    title: titleOf(experiment),
    prompt: '',
    starter: { [file]: starterFor(file) },
    cases: [{}],
    points: 6,
    goals: [],
  };
  const teacher = { ...experiment, variant: step.id, claim: undefined, student: undefined, exercise };
  // Whatever keeps a size from being found shows again in the editor, where it can be mended.
  const first = await inWorker((api) => api.firstCase(teacher)).catch(() => ({}));
  if (useWorkbench.getState().experiment !== experiment) return;
  keepVersion('Before making an exercise');
  setExperiment({ ...teacher, exercise: { ...exercise, cases: [first] } }, { leftTab: 'exercise' });
}
