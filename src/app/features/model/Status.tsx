import type { ReactElement } from 'react';
import { cancel } from '../../state/model/actions';
import { useModel } from '../../state/model/store';

/** What the model is busy with, or why it could not do what was asked. */
export function Status(): ReactElement {
  const busy = useModel((state) => state.busy);
  const error = useModel((state) => state.error);
  return (
    <div className="model-status" role="status">
      {busy && (
        <p className="row caption">
          {busy}
          <button className="quiet small" onClick={cancel}>
            Cancel
          </button>
        </p>
      )}
      {error && <p className="callout bad">{error}</p>}
    </div>
  );
}
