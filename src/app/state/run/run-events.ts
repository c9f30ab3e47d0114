import { showFrame } from '../../../ui/Presented';
import { setWorkerMachine } from '../machine';
import type { Listener } from '../../worker/protocol';
import { refresh, setExperiment } from '../editing';
import { type RunState, useWorkbench } from '../workbench';
import { RATE, extend } from './traces';

/** Changes the run on the bench, unless another has taken its place. */
export function update(number: number, changes: (run: RunState) => Partial<RunState>): void {
  const { run } = useWorkbench.getState();
  if (run?.number === number) useWorkbench.setState({ run: { ...run, ...changes(run) } });
}

/** What the view did to the run, such as painting, is the user's work: it becomes part of the draft. */
function keepInDraft(number: number, changed: Record<string, unknown>): void {
  const { run, experiment } = useWorkbench.getState();
  if (run?.number !== number || run.experiment !== experiment) return;
  const params = { ...experiment.params, ...changed };
  if (JSON.stringify(params) === JSON.stringify(experiment.params)) return;
  const next = { ...experiment, params, claim: undefined };
  setExperiment(next, { run: { ...run, experiment: next }, preset: undefined });
  void refresh();
}

export function listenerOf(number: number): Listener {
  return (event) => {
    if (event.type === 'progress' && event.progress.edits) keepInDraft(number, event.progress.edits);
    const { run } = useWorkbench.getState();
    const live = run?.number === number && run.result?.status !== 'stopped';
    if (event.type === 'frame') return live ? showFrame(event.frame) : event.frame.close();
    if (event.type === 'machine') {
      setWorkerMachine(event.machine);
      return update(number, () => ({ onModel: event.machine.kind === 'model' }));
    }
    if (!live || event.type === 'long-run') return;
    // Events and the result come by different channels, so the last events of a short run can arrive after its end.
    const ended = run.phase === 'done';
    if (ended && (event.type === 'stage' || event.type === 'verdict')) return;
    if (event.type === 'stage') return update(number, () => ({ phase: event.stage }));
    if (event.type === 'verdict') return update(number, () => ({ phase: 'timing', result: event.result }));
    if (event.type === 'answer') {
      return update(number, () => ({
        phase: ended ? 'done' : 'checking',
        answered: event.answered,
        picture: event.picture ?? run.picture,
      }));
    }
    const { label, fraction, work, points = [], picture = run.picture, confirming } = event.progress;
    const { elapsedMs } = event;
    const traces = { ...run.traces };
    for (const key of new Set(points.flatMap(Object.keys).filter((name) => name !== 'x'))) {
      traces[key] = extend(
        traces[key],
        points.filter((point) => key in point).map((point) => ({ x: point.x, y: point[key] })),
      );
    }
    const before = run.progress ?? { work: 0, elapsedMs: 0 };
    const rate = ((work - before.work) / (elapsedMs - before.elapsedMs)) * 1000;
    if (rate > 0 && !run.paused && !run.onModel)
      traces[RATE] = extend(traces[RATE], [{ x: elapsedMs / 1000, y: rate }]);
    const phase = ended ? 'done' : confirming ? 'checking' : 'running';
    update(number, () => ({ phase, progress: { label, fraction, work, elapsedMs }, traces, picture }));
  };
}
