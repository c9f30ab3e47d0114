import { type ReactElement, useState } from 'react';
import { change } from '../../state/editing';
import { raceLadder } from '../../state/run/series';
import { isBusy, useWorkbench } from '../../state/workbench';

/** A step goes by the number in its file's name, which lessons use too. */
function numberOf(file: string, index: number): string {
  return /^(\d+[a-z]?)-/.exec(file)?.[1] ?? String(index + 1);
}

/** The workload's variants as steps, from naive to tuned. */
export function Ladder(): ReactElement | null {
  const variants = useWorkbench(({ outline }) => outline.variants);
  const resolved = useWorkbench((state) => state.resolved);
  const asked = useWorkbench(({ experiment, refusal }) => (refusal ? experiment.variant : undefined));
  const busy = useWorkbench(isBusy);
  const [pressed, setPressed] = useState<(typeof variants)[number]>();
  const barred = pressed && resolved?.unavailable[pressed.id];
  const current = variants.find(({ id }) => id === (asked ?? resolved?.variant));
  if (variants.length < 2) return null;
  return (
    <div className="ladder">
      <ol aria-label="Ladder">
        {variants.map(({ id, title, files }, index) => (
          <li key={id}>
            <button
              className="small"
              aria-pressed={id === current?.id}
              aria-label={`Step ${numberOf(files[0], index)}: ${title}`}
              title={resolved?.unavailable[id] ? `${title}: ${resolved.unavailable[id]}` : title}
              aria-disabled={!!resolved?.unavailable[id]}
              onClick={() => {
                setPressed(variants[index]);
                if (!resolved?.unavailable[id]) change({ variant: id });
              }}
            >
              {numberOf(files[0], index)}
              {id === current?.id && <span>{title}</span>}
            </button>
          </li>
        ))}
      </ol>
      <button className="quiet small" disabled={busy} onClick={() => void raceLadder()}>
        Race
      </button>
      <p className={`caption ${barred ? 'warn' : ''}`} aria-live="polite">
        {barred ? `${pressed.title} cannot run here: ${barred}` : current?.summary}
      </p>
    </div>
  );
}
