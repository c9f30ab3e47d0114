import { type ReactElement, Suspense, createElement, useEffect } from 'react';
import { useShallow } from 'zustand/shallow';
import { succeeded } from '../../../lab/verdict/result';
import { Boundary } from '../../../ui/Boundary';
import { queryRun, sendToRun, startRun } from '../../state/run/actions';
import { changeFromView } from '../../state/run/live-edits';
import { queryPlay, restartPlay } from '../../state/run/play';
import { leaveControls, steer } from '../../state/run/playback';
import { relevantRun } from '../../state/run/relevant-run';
import { useShownParams } from '../../state/shown-params';
import { discard } from '../../state/undo';
import { useWorkbench } from '../../state/workbench';
import { VIEWS } from '../../state/workload-parts';

const ACTIONS = {
  change: changeFromView,
  discard,
  send: sendToRun,
  query: queryRun,
  steer,
  restart: restartPlay,
  queryPlay,
  run: (): void => startRun(),
};

/** The workload's own view. */
export function Picture(): ReactElement | null {
  const { workload, resolved, ...props } = useWorkbench(
    useShallow((state) => {
      const { experiment, refusal } = state;
      const run = relevantRun(state);
      const usable = !run?.result || succeeded(run.result);
      return {
        workload: experiment.workload,
        resolved: state.resolved,
        input: experiment.input,
        picture: refusal ? refusal.picture : (run?.picture ?? state.resolved?.picture),
        described: (refusal ?? state.resolved)?.picture,
        answer: usable ? run?.answered?.answer : undefined,
        running: run !== undefined && run.phase !== 'done',
        differs: run?.result?.status === 'wrong' && run.result.check?.kind === 'failed',
        play: state.play,
      };
    }),
  );
  const params = useShownParams();
  useEffect(() => leaveControls, []);
  const view = VIEWS[workload];
  if (!view) return props.answer ? null : <p className="empty">Press Run, and the answer appears here.</p>;
  if (!resolved && props.picture === undefined) return null;
  return (
    <Boundary what="The picture">
      <Suspense>{createElement(view, { ...props, ...ACTIONS, params, variant: resolved?.variant ?? '' })}</Suspense>
    </Boundary>
  );
}
