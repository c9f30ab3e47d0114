import { create } from 'zustand';
import type { Score } from '../../../lab/exercise/score';
import type { Experiment } from '../../../lab/experiment/experiment';
import { refresh, setExperiment } from '../editing';
import { notifyError } from '../notices';
import { recordScore } from '../progress';
import { startRun } from '../run/actions';
import { useWorkbench } from '../workbench';
import { inWorker } from '../worker-client';

/** The latest check, and what it was of. It has no score while it runs. */
const useCheck = create<{ of?: Experiment; score?: Score }>(() => ({}));

/** The check of the kernels as they stand now, if there is one. */
export function useCurrentCheck(): { checking: boolean; score?: Score } {
  const kernels = useWorkbench(({ experiment }) => experiment.kernels);
  const { of, score } = useCheck();
  return of && of.kernels === kernels ? { checking: !score, score } : { checking: false };
}

export async function check(): Promise<void> {
  const { experiment } = useWorkbench.getState();
  useCheck.setState({ of: experiment, score: undefined });
  const latest = (): boolean => useCheck.getState().of === experiment;
  try {
    const score = await inWorker((api) => api.check(experiment));
    if (latest()) useCheck.setState({ score });
    if (experiment.exercise!.id) recordScore(experiment.exercise!.id, score);
  } catch (error) {
    if (!latest()) return;
    useCheck.setState({ of: undefined });
    if ((error as Error).message) notifyError(error as Error);
  }
}

/** Runs a case in the workbench, where the model's pages and the stepper can look into it. */
export async function runCase(index: number): Promise<void> {
  const { experiment } = useWorkbench.getState();
  const { params, seed } = experiment.exercise!.cases[index];
  setExperiment({ ...experiment, params, seed, claim: undefined }, { rightTab: 'run' });
  await refresh();
  startRun();
}
