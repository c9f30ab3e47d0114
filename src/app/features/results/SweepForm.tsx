import { type ReactElement, useState } from 'react';
import type { Sweep } from '../../../lab/experiment/sweep';
import { NumberField } from '../../../ui/NumberField';
import type { Knob } from '../../../workloads/workload';
import { knobsOf } from '../../state/knobs';
import { findTheBest, runSweep } from '../../state/run/series';
import { isBusy, useWorkbench } from '../../state/workbench';

/** Along one knob, and along each of two. */
const MAX_POINTS = [40, 10];

/** What the user has set of a sweep. The rest follows the knob. */
type Chosen = Partial<Omit<Sweep, 'knob'>> & { title?: string };

/** A knob for tuning is tried around its value, a slider over its range, and a size up to its value. */
function rangeOf({ value, min = 0, max = Infinity, isInteger, tunes, member }: Knob): Pick<Sweep, 'from' | 'to'> {
  if (member !== undefined && Number.isFinite(max)) return { from: min, to: max };
  const top = tunes ? 4 * value || 4 : value;
  const bottom = tunes ? value / 4 : top / (isInteger ? 256 : 16);
  return { from: Math.max(min, isInteger ? Math.ceil(bottom) : bottom), to: top };
}

function sweepOf(knob: Knob, chosen: Chosen, maxPoints: number): Sweep {
  const range = rangeOf(knob);
  const { from = range.from, to = range.to } = chosen;
  // Doubling from end to end keeps powers of two what they are.
  const doublings = Math.log2(to / from);
  const { points = knob.tunes && Number.isInteger(doublings) && doublings > 0 ? doublings + 1 : 5 } = chosen;
  return { knob, from, to, points: Math.min(maxPoints, Math.max(2, Math.round(points))) };
}

interface RowProps {
  label: string;
  knobs: Knob[];
  sweep?: Sweep;
  isOptional?: boolean;
  chosen: Chosen;
  onChange(chosen: Chosen): void;
}

function SweepRow({ label, knobs, sweep, isOptional, chosen, onChange }: RowProps): ReactElement {
  const field = (title: string, name: 'from' | 'to' | 'points'): ReactElement => (
    <label className="labelled">
      {title}
      <NumberField value={sweep![name]} onChange={(value) => onChange({ ...chosen, [name]: value })} />
    </label>
  );
  return (
    <div className="sweep" role="group" aria-label={label}>
      <label className="labelled">
        {label}
        <select value={sweep?.knob.title ?? ''} onChange={({ target }) => onChange({ title: target.value })}>
          {isOptional && <option value="">None</option>}
          {knobs.map(({ title }) => (
            <option key={title}>{title}</option>
          ))}
        </select>
      </label>
      {sweep && field('From', 'from')}
      {sweep && field('To', 'to')}
      {sweep && field('Points', 'points')}
    </div>
  );
}

export function SweepForm(): ReactElement | null {
  const state = useWorkbench();
  const [[first, second], setChosen] = useState<Chosen[]>([{}, {}]);
  const [allSteps, setAllSteps] = useState(false);
  const knobs = knobsOf(state);
  const along = knobs.find(({ title }) => title === first.title) ?? knobs.at(0);
  if (!along) return null;
  const others = knobs.filter((knob) => knob !== along);
  const across = others.find(({ title }) => title === second.title);
  const sweeps = across
    ? [sweepOf(along, first, MAX_POINTS[1]), sweepOf(across, second, MAX_POINTS[1])]
    : [sweepOf(along, first, MAX_POINTS[0])];
  const tuning = knobs.filter(({ tunes }) => tunes);
  const hasSteps = !across && (state.outline.variants.length > 1 || state.experiment.ladder !== undefined);
  return (
    <div className="stack">
      <SweepRow
        label="Parameter"
        knobs={knobs}
        sweep={sweeps[0]}
        chosen={first}
        onChange={(chosen) => setChosen([chosen, second])}
      />
      {others.length > 0 && (
        <SweepRow
          label="Against"
          knobs={others}
          sweep={sweeps.at(1)}
          isOptional
          chosen={second}
          onChange={(chosen) => setChosen([first, chosen])}
        />
      )}
      <div className="row">
        <button disabled={isBusy(state)} onClick={() => void runSweep(sweeps, allSteps && hasSteps)}>
          Sweep
        </button>
        {tuning.length > 0 && (
          <button
            disabled={isBusy(state)}
            title={`Searches ${tuning.map(({ title }) => title).join(', ')}`}
            onClick={() => void findTheBest(tuning)}
          >
            Find the best
          </button>
        )}
        {hasSteps && (
          <label className="row">
            <input type="checkbox" checked={allSteps} onChange={({ target }) => setAllSteps(target.checked)} />
            Every step of the ladder
          </label>
        )}
      </div>
    </div>
  );
}
