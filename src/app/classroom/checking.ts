import { create } from 'zustand';
import type { Score } from '../../lab/exercise/score';
import type { Experiment } from '../../lab/experiment';
import { refresh, setExperiment } from '../bench/editing';
import { startRun } from '../bench/running';
import { useBench } from '../bench/store';
import { recordScore } from '../course/progress';
import { notifyError } from '../shell/notify';
import { lab } from '../worker/client';

/** The latest check, and what it was of. It has no score while it runs. */
const useCheck = create<{ of?: Experiment; score?: Score }>(() => ({}));

/** The check of the kernels as they stand now, if there is one. */
export function useCurrentCheck(): { checking: boolean; score?: Score } {
  const kernels = useBench(({ experiment }) => experiment.kernels);
  const { of, score } = useCheck();
  return of && of.kernels === kernels ? { checking: !score, score } : { checking: false };
}

export async function check(): Promise<void> {
  const { experiment } = useBench.getState();
  useCheck.setState({ of: experiment, score: undefined });
  const latest = (): boolean => useCheck.getState().of === experiment;
  try {
    const score = await lab((api) => api.check(experiment));
    if (latest()) useCheck.setState({ score });
    if (experiment.exercise!.id) recordScore(experiment.exercise!.id, score);
  } catch (error) {
    if (!latest()) return;
    useCheck.setState({ of: undefined });
    if ((error as Error).message) notifyError(error as Error);
  }
}

/** Runs a case on the bench, where the model's pages and the stepper can look into it. */
export async function runCase(index: number): Promise<void> {
  const { experiment } = useBench.getState();
  const { params, seed } = experiment.exercise!.cases[index];
  setExperiment({ ...experiment, params, seed, claim: undefined }, { rightPage: 'run' });
  await refresh();
  await startRun();
}
