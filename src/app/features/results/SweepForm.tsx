import { type ReactElement, useState } from 'react';
import { NumberField } from '../../../ui/NumberField';
import { runSweep } from '../../state/run/series';
import { shownFields } from '../../state/shown-fields';
import { isBusy, useWorkbench } from '../../state/workbench';

const MAX_POINTS = 40;

export function SweepForm(): ReactElement | null {
  const { outline, resolved, experiment } = useWorkbench();
  const busy = useWorkbench(isBusy);
  const numeric = shownFields(outline.fields, experiment).filter(
    ([, { type, enum: choices }]) => (type === 'number' || type === 'integer') && !choices,
  );
  const [chosen, setChosen] = useState<{ param?: string; from?: number; to?: number; points?: number; all?: boolean }>(
    {},
  );
  const swept = numeric.find(([name]) => name === chosen.param) ?? numeric.at(0);
  if (!swept) return null;
  const [param, field] = swept;
  const integer = field.type === 'integer';
  const top = Number(resolved?.params[param] ?? Math.min(field.maximum ?? 1024, 1024));
  const bottom = Math.max(field.minimum ?? 0, integer ? Math.ceil(top / 256) : top / 16);
  const { from = bottom, to = top, points = 5, all = false } = chosen;
  const set = (part: typeof chosen): void => setChosen({ ...chosen, ...part });
  return (
    <div className="stack">
      <div className="sweep">
        <label className="labelled">
          Parameter
          <select value={param} onChange={({ target }) => setChosen({ param: target.value, points, all })}>
            {numeric.map(([name, { title }]) => (
              <option key={name} value={name}>
                {title ?? name}
              </option>
            ))}
          </select>
        </label>
        <label className="labelled">
          From
          <NumberField value={from} onChange={(value) => set({ from: value })} />
        </label>
        <label className="labelled">
          To
          <NumberField value={to} onChange={(value) => set({ to: value })} />
        </label>
        <label className="labelled">
          Points
          <NumberField
            value={points}
            onChange={(value) => set({ points: value && Math.min(MAX_POINTS, Math.max(2, Math.round(value))) })}
          />
        </label>
      </div>
      <div className="row">
        <button disabled={busy} onClick={() => void runSweep({ param, from, to, points, integer }, all)}>
          Sweep
        </button>
        <label className="row">
          <input type="checkbox" checked={all} onChange={({ target }) => set({ all: target.checked })} />
          Every step of the ladder
        </label>
      </div>
    </div>
  );
}
