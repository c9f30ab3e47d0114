import type { ReactElement } from 'react';
import type { Remedy } from '../../../input/refusal';
import { Answers } from '../../widgets/Answers';

/** Why the problem is not understood. */
export function RefusalNote({ message, choices }: Remedy & { message: string }): ReactElement {
  return (
    <div className="callout warn stack fields">
      <p>{message}</p>
      <Answers choices={choices} />
    </div>
  );
}
