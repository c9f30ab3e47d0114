import type { Experiment } from '../../../lab/experiment/experiment';
import type { Change } from '../../../ui/view';
import { change, refresh } from '../editing';
import { isPlaying, useWorkbench } from '../workbench';
import { launchToPlay } from './actions';
import { closePlay } from './play';

const TYPING_PAUSE_MS = 500;

/** The experiment as the view last changed it. The view's controls have told the simulation of that already. */
let steered: Experiment | undefined;

function isKnown(experiment: Experiment): boolean {
  return experiment === steered || experiment === useWorkbench.getState().run?.experiment;
}

/** A change that a view makes, such as a slider's. */
export function changeFromView(changes: Change): void {
  const wasKnown = isKnown(useWorkbench.getState().experiment);
  change(changes);
  if (wasKnown) steered = useWorkbench.getState().experiment;
}

async function checkEdit(): Promise<void> {
  await refresh();
  const state = useWorkbench.getState();
  const isValid = !state.refusal && !state.diagnostics.some(({ severity }) => severity === 'error');
  if (!isPlaying(state) || !isValid) return;
  if (!state.resolved?.plays) closePlay();
  else if (!isKnown(state.experiment)) launchToPlay();
}

/** While a simulation plays, an edit is checked as soon as the typing pauses. Gives a way to end that. */
export function followEdits(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const unsubscribe = useWorkbench.subscribe((state, before) => {
    // Nothing that has been opened runs before Run is pressed.
    if (state.autosaver !== before.autosaver || (state.starter !== before.starter && state.play?.phase === 'stopped'))
      return closePlay();
    if (state.experiment === before.experiment || !isPlaying(state)) return;
    clearTimeout(timer);
    timer = setTimeout(checkEdit, TYPING_PAUSE_MS);
  });
  return () => {
    clearTimeout(timer);
    unsubscribe();
    closePlay();
  };
}
