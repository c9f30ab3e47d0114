import type { ReactElement } from 'react';
import type { Remedy } from '../../input/refusal';
import { change } from '../state/editing';
import { showLeftTab } from '../state/layout';
import { isHandout, useWorkbench } from '../state/workbench';

/** A button for each answer to a refusal's question, and one that leads to its field where that is out of sight. */
export function Answers({ field, choices = [] }: Remedy): ReactElement | null {
  const hidden = useWorkbench((state) => field !== undefined && state.leftTab !== 'problem' && !isHandout(state));
  if (!choices.length && !hidden) return null;
  return (
    <div className="row answers">
      {choices.map(({ label, params }) => (
        <button key={label} className="small" onClick={() => change({ params })}>
          {label}
        </button>
      ))}
      {hidden && (
        <button className="small" onClick={() => showLeftTab('problem')}>
          Show the setting
        </button>
      )}
    </div>
  );
}
