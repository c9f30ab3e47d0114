import type { ReactElement } from 'react';
import type { Hazard } from '../../agpu/report';
import type { Place } from '../../wgsl/source';
import { showPlace, showSetting } from '../state/layout';
import { debugFailure } from '../state/model/actions';

const MAX_PLACES = 6;

/** Leads from a fault to its lines and, with `hazards`, to the debugger and to a guessed setting that may be the cause. */
export function Leads({ places, hazards }: { places: Place[]; hazards?: Hazard[] }): ReactElement | null {
  const all = [...places, ...(hazards ?? []).flatMap((hazard) => hazard.places)];
  const distinct = [...new Map(all.map((place) => [`${place.file}:${place.line}`, place])).values()];
  if (!distinct.length && !hazards) return null;
  const guess = hazards?.find((hazard) => hazard.guess)?.guess;
  return (
    <div className="row">
      {hazards && !hazards[0]?.byRuntime && (
        <button className="small primary" onClick={() => void debugFailure(hazards[0])}>
          Debug this failure
        </button>
      )}
      {distinct.slice(0, MAX_PLACES).map((place, index) => (
        <button key={index} className="small" onClick={() => showPlace(place)}>
          {place.file}, line {place.line}
        </button>
      ))}
      {guess && (
        <button className="small" onClick={() => showSetting(guess.field)}>
          Show the guess
        </button>
      )}
    </div>
  );
}
