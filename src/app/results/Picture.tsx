import { type ReactElement, Suspense, createElement, useMemo } from 'react';
import { useShallow } from 'zustand/shallow';
import { sameProblem } from '../../lab/experiment';
import { succeeded } from '../../lab/result';
import { change } from '../bench/editing';
import { VIEWS } from '../bench/parts';
import { sendToRun, startRun } from '../bench/running';
import { type BenchState, useBench } from '../bench/store';
import { discard } from '../bench/undo';
import { Boundary } from '../shell/Boundary';

const ACTIONS = { change, discard, send: sendToRun, run: (): void => void startRun() };

/** The run whose picture and answer belong to the problem on the bench. */
export function relevantRun({ run, experiment }: BenchState): BenchState['run'] {
  return run && (run.phase !== 'done' || sameProblem(run.experiment, experiment)) ? run : undefined;
}

/** The workload's own view. */
export function Picture(): ReactElement | null {
  const { workload, sheet, given, ...props } = useBench(
    useShallow((state) => {
      const { experiment, refusal } = state;
      const run = relevantRun(state);
      const usable = !run?.result || succeeded(run.result);
      return {
        workload: experiment.workload,
        sheet: state.sheet,
        given: experiment.params,
        input: experiment.input,
        picture: refusal ? refusal.picture : (run?.picture ?? state.sheet?.picture),
        described: (refusal ?? state.sheet)?.picture,
        answer: usable ? run?.answered?.answer : undefined,
        running: run !== undefined && run.phase !== 'done',
      };
    }),
  );
  // A refusal with a picture comes from the workload itself, so the parameters have passed its schema.
  const refused = useBench(({ refusal }) => refusal !== undefined && refusal.picture === undefined);
  const fields = useBench(({ outline }) => outline.fields);
  // A view's own controls must follow the user at once, not after the worker's reply.
  const params = useMemo(() => {
    const defaults = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.default]));
    return refused && sheet ? sheet.params : { ...defaults, ...given };
  }, [fields, given, refused, sheet]);
  const view = VIEWS[workload];
  if (!view) return props.answer ? null : <p className="empty">Press Run, and the answer appears here.</p>;
  if (!sheet && props.picture === undefined) return null;
  return (
    <Boundary what="The picture">
      <Suspense>{createElement(view, { ...props, ...ACTIONS, params, variant: sheet?.variant ?? '' })}</Suspense>
    </Boundary>
  );
}
