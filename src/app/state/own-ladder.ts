import type { Experiment } from '../../lab/experiment/experiment';
import { atStep, withNewStep, withStepTitle, withoutOpenStep } from '../../lab/experiment/own-ladder';
import { currentWork, keepVersion, refresh, restoreWork, setExperiment } from './editing';
import { notifyHere } from './notices';
import { useWorkbench } from './workbench';

function changeLadder(change: (experiment: Experiment) => Experiment): void {
  setExperiment(change(useWorkbench.getState().experiment));
  void refresh();
}

export function openStep(at: number): void {
  changeLadder((experiment) => atStep(experiment, at));
}

export function addStep(file: string): void {
  changeLadder((experiment) => withNewStep(experiment, file));
}

export function renameStep(title: string): void {
  changeLadder((experiment) => withStepTitle(experiment, title));
}

export function removeStep(): void {
  const before = currentWork();
  keepVersion('Before removing a step');
  changeLadder(withoutOpenStep);
  notifyHere('The step was removed.', { label: 'Undo', run: () => void restoreWork(before) });
}
