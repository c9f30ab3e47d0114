import type { ReactElement } from 'react';
import { STORED_GPUS } from '../../../explain/stored-gpus';
import { succeeded } from '../../../lab/verdict/result';
import { useMachine } from '../../state/machine';
import { estimateWithoutRunning } from '../../state/model/actions';
import { useModel } from '../../state/model/store';
import { explainFor } from '../../state/run/actions';
import { useExplained, useGpuChoice } from '../../state/run/explanation';
import { isBusy, useWorkbench } from '../../state/workbench';
import { Explanation } from './Explanation';

function GpuField(): ReactElement {
  const { kind, name } = useMachine();
  const stored = useGpuChoice((state) => state.stored) ?? (kind === 'gpu' ? '' : 'h100');
  const busy = useWorkbench(isBusy);
  return (
    <div className="row spread tools">
      <label className="row caption">
        Explain for
        <select value={stored} onChange={({ target }) => explainFor({ stored: target.value || undefined })}>
          {kind === 'gpu' && <option value="">This GPU: {name}</option>}
          {Object.entries(STORED_GPUS).map(([id, gpu]) => (
            <option key={id} value={id}>
              Stored: {gpu.name}
              {gpu.source ? ', not measured' : ''}
            </option>
          ))}
        </select>
      </label>
      {!stored && (
        <button className="quiet small" disabled={busy} onClick={() => explainFor({ measureAgain: true })}>
          Measure it again
        </button>
      )}
    </div>
  );
}

function NotExplained({ fault }: { fault?: string }): ReactElement {
  const isComing = useWorkbench(
    ({ run, experiment }) =>
      run?.experiment === experiment &&
      (run.phase !== 'done' || (succeeded(run.result) && !run.explained && (run.explaining || !run.reviewed))),
  );
  const busy = useModel((state) => state.busy);
  const error = useModel((state) => state.error) ?? fault;
  if (isComing || busy)
    return (
      <p className="empty" role="status">
        {busy ?? 'The explanation follows the verdict…'}
      </p>
    );
  return (
    <>
      {error && <p className="callout warn">{error}</p>}
      <div className="stack empty">
        <p>
          Press Run. A run that is right is explained here: what limits it, on which line, and what mending that would
          gain.
        </p>
        <p>
          <button className="small" onClick={() => estimateWithoutRunning(useGpuChoice.getState())}>
            Estimate without running
          </button>
        </p>
      </div>
    </>
  );
}

export default function WhyTab(): ReactElement {
  const { diagnosis, fault } = useExplained() ?? {};
  return (
    <div className="stack results">
      <GpuField />
      {diagnosis ? <Explanation diagnosis={diagnosis} /> : <NotExplained fault={fault} />}
      {diagnosis?.source && <p className="caption">{diagnosis.source}</p>}
    </div>
  );
}
