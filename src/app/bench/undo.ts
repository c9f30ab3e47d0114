import type { Change } from '../../ui/view';
import { dismiss, notify } from '../shell/notify';
import { change, keepVersion } from './editing';
import { stopRun } from './running';
import { useBench } from './store';

/** A change that throws the user's work away. It leaves a version, and a notice from which it can be undone. */
export function discard(what: string, changes: Change): void {
  const { experiment: before, keeper } = useBench.getState();
  keepVersion(`Before clearing ${what}`);
  change(changes);
  if (useBench.getState().experiment === before) return;
  const text = `You cleared ${what}.`;
  const close = (): void => {
    unsubscribe();
    dismiss(text);
  };
  // The notice is about this draft, and does not outlast it.
  const unsubscribe = useBench.subscribe((state) => state.keeper !== keeper && close());
  const undo = (): void => {
    close();
    stopRun();
    keepVersion('Before undoing');
    const names = Object.keys(changes.params ?? {});
    const params = Object.fromEntries(names.map((name) => [name, before.params?.[name]]));
    change(changes.input === undefined ? { params } : { params: { ...before.params, ...params }, input: before.input ?? null });
  };
  notify(text, { label: 'Undo', run: undo });
}
