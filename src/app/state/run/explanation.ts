import { create } from 'zustand';
import { useShallow } from 'zustand/shallow';
import { sameProblem } from '../../../lab/experiment/experiment';
import { reproduces } from '../../../lab/verdict/claim';
import { succeeded } from '../../../lab/verdict/result';
import type { Explained } from '../../worker/protocol';
import { useCurrent } from '../model/store';
import { type RunRecord, type WorkbenchState, useWorkbench } from '../workbench';

/** The stored GPU that runs are explained for. Without one it is this computer's, if that has one. */
export const useGpuChoice = create<{ stored?: string }>(() => ({}));

/** For what is in the editor: the last run's explanation, or else an estimate that was asked for without a run. */
export function useExplained(): Explained | undefined {
  const estimated = useCurrent('estimated');
  const explained = useWorkbench(({ run, experiment }) =>
    run?.experiment === experiment && succeeded(run.result) ? run.explained : undefined,
  );
  return explained?.diagnosis ? explained : (estimated ?? explained);
}

function comparable({ experiment: a, result, diagnosis }: RunRecord, other: RunRecord): boolean {
  if (diagnosis?.gpu !== other.diagnosis?.gpu || !succeeded(result) || !succeeded(other.result)) return false;
  const b = other.experiment;
  const differs =
    result.variant !== other.result.variant ||
    JSON.stringify([a.kernels, a.params]) !== JSON.stringify([b.kernels, b.params]);
  // A playground's passes are parameters, so there only the same answer shows the same problem.
  return differs && (sameProblem(a, b) || (a.params?.n === b.params?.n && reproduces(result, other.result)));
}

/** The last run, and the latest before it that solved the same problem in another way. */
export function useRunAndEarlier(): RunRecord[] {
  return useWorkbench(
    useShallow(({ run, history, experiment }: WorkbenchState) => {
      const last = history.findLast((record) => record.run === run?.number && run.experiment === experiment);
      const earlier = last?.diagnosis && history.findLast((record) => comparable(last, record));
      return earlier ? [last, earlier] : [];
    }),
  );
}
