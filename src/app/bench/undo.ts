import type { Change } from '../../ui/view';
import { notifyHere } from '../shell/notify';
import { change, keepVersion, restoreWork, workOnBench } from './editing';
import { stopRun } from './running';
import { useBench } from './store';

/** A change that throws the user's work away. It leaves a version, and a notice from which it can be undone. */
export function discard(what: string, changes: Change): void {
  const before = workOnBench();
  keepVersion(`Before clearing ${what}`);
  change(changes);
  if (useBench.getState().experiment === before.experiment) return;
  const undo = (): void => {
    stopRun();
    void restoreWork(before);
  };
  notifyHere(`You cleared ${what}.`, { label: 'Undo', run: undo });
}
