import { type ReactElement, useEffect, useId } from 'react';
import type { Field } from '../../../lab/experiment/fields';
import { NumberField } from '../../../ui/NumberField';

interface Props {
  name: string;
  field: Field;
  value: unknown;
  /** What the workload takes while there is no value, in the place of the default. */
  decided?: unknown;
  /** Whether a refusal names it. */
  atFault?: boolean;
  onChange(value: unknown): void;
}

/** The control that a parameter's schema asks for. An empty one stands for the default. */
export function ParamField({ name, field, value, decided, atFault, onChange }: Props): ReactElement {
  const id = useId();
  useEffect(() => {
    const control = atFault ? document.getElementById(id) : null;
    control?.closest('details')?.setAttribute('open', '');
    control?.scrollIntoView({ block: 'nearest' });
  }, [atFault, id]);
  const title = field.title ?? name;
  const shown = value ?? (decided === undefined ? field.default : undefined);
  const choices = field.items?.enum;
  if (choices) {
    const chosen = (shown ?? []) as unknown[];
    const toggle = (choice: unknown): void =>
      onChange(choices.filter((each) => chosen.includes(each) !== (each === choice)));
    return (
      <div className="stack choices" role="group" aria-labelledby={id} title={field.description}>
        <span id={id}>{title}</span>
        <div className="row">
          {choices.map((choice) => (
            <button
              key={choice}
              className="small"
              aria-pressed={chosen.includes(choice)}
              onClick={() => toggle(choice)}
            >
              {choice}
            </button>
          ))}
        </div>
      </div>
    );
  }
  const common = { id, 'aria-description': field.description, 'aria-invalid': atFault };
  let control;
  if (field.enum) {
    control = (
      <select
        {...common}
        value={String(shown ?? '')}
        onChange={({ target }) => onChange(field.enum!.find((choice) => String(choice) === target.value))}
      >
        {field.default === undefined && <option value="">automatic</option>}
        {field.enum.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  } else if (field.type === 'boolean') {
    control = (
      <input {...common} type="checkbox" checked={shown === true} onChange={({ target }) => onChange(target.checked)} />
    );
  } else if (field.type === 'number' || field.type === 'integer') {
    control = (
      <NumberField
        {...common}
        value={shown as number | undefined}
        invalid={atFault || Number(shown) < (field.minimum ?? -Infinity) || Number(shown) > (field.maximum ?? Infinity)}
        placeholder={String(decided ?? field.default ?? 'automatic')}
        onChange={onChange}
      />
    );
  } else {
    control = (
      <input
        {...common}
        value={String(value ?? '')}
        placeholder={String(field.default ?? 'automatic')}
        spellCheck={false}
        onChange={({ target }) => onChange(target.value || undefined)}
      />
    );
  }
  return (
    <div className="field" title={field.description}>
      <label htmlFor={id}>{title}</label>
      {control}
      {field.description && (
        <span className="field-hint caption" aria-hidden>
          {field.description}
        </span>
      )}
    </div>
  );
}
