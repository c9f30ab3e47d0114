import type { ReactElement } from 'react';
import type { Remedy } from '../../input/refusal';
import { change } from './editing';

/** Why the problem is not understood, with a button for each answer to its question. */
export function RefusalNote({ message, choices }: Remedy & { message: string }): ReactElement {
  return (
    <div className="callout warn stack fields">
      <p>{message}</p>
      {choices?.length ? (
        <div className="row answers">
          {choices.map(({ label, params }) => (
            <button key={label} className="small" onClick={() => change({ params })}>
              {label}
            </button>
          ))}
        </div>
      ) : null}
    </div>
  );
}
