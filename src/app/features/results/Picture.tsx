import { type ReactElement, Suspense, createElement } from 'react';
import { useShallow } from 'zustand/shallow';
import { succeeded } from '../../../lab/verdict/result';
import { Boundary } from '../../../ui/Boundary';
import { change } from '../../state/editing';
import { queryRun, sendToRun, startRun } from '../../state/run/actions';
import { relevantRun } from '../../state/run/relevant-run';
import { useShownParams } from '../../state/shown-params';
import { discard } from '../../state/undo';
import { useWorkbench } from '../../state/workbench';
import { VIEWS } from '../../state/workload-parts';

const ACTIONS = { change, discard, send: sendToRun, query: queryRun, run: (): void => startRun() };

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
      };
    }),
  );
  const params = useShownParams();
  const view = VIEWS[workload];
  if (!view) return props.answer ? null : <p className="empty">Press Run, and the answer appears here.</p>;
  if (!resolved && props.picture === undefined) return null;
  return (
    <Boundary what="The picture">
      <Suspense>{createElement(view, { ...props, ...ACTIONS, params, variant: resolved?.variant ?? '' })}</Suspense>
    </Boundary>
  );
}
