import type { Change } from '../../ui/view';
import { change, keepVersion, restoreWork, currentWork } from './editing';
import { notifyHere } from './notices';
import { stopRun } from './run/actions';
import { useWorkbench } from './workbench';

/** A change that throws the user's work away. It leaves a version, and a notice from which it can be undone. */
export function discard(what: string, changes: Change): void {
  const before = currentWork();
  keepVersion(`Before clearing ${what}`);
  change(changes);
  if (useWorkbench.getState().experiment === before.experiment) return;
  const undo = (): void => {
    stopRun();
    void restoreWork(before);
  };
  notifyHere(`You cleared ${what}.`, { label: 'Undo', run: undo });
}
