import type { ReactElement } from 'react';
import type { Hazard } from '../../agpu/report';
import { debugFailure } from './actions';

export function DebugButton({ hazards }: { hazards: Hazard[] }): ReactElement {
  return (
    <button className="small primary" onClick={() => void debugFailure(hazards[0]?.kind)}>
      Debug this failure
    </button>
  );
}
