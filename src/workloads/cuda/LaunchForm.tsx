import type { ReactElement } from 'react';
import type { LaunchField } from './launch';

interface Props {
  fields: LaunchField[];
  given: Record<string, string>;
  onChange(given: Record<string, string>): void;
}

/** The launch of a kernel whose file has no `main`. */
export function LaunchForm({ fields, given, onChange }: Props): ReactElement {
  const set = (key: string, text: string): void =>
    onChange(Object.fromEntries(Object.entries({ ...given, [key]: text }).filter(([, value]) => value)));
  return (
    <fieldset className="launch-form">
      <legend className="caption">This file has no main, so Lockstep launches its kernel. Each field is C++.</legend>
      {fields.map(({ key, label, guess, choices }) => (
        <label key={key}>
          {label}
          {choices ? (
            <select
              value={choices.includes(given[key]) ? given[key] : guess}
              onChange={({ target }) => set(key, target.value)}
            >
              {choices.map((choice, index) => (
                <option key={index}>{choice}</option>
              ))}
            </select>
          ) : (
            <input
              value={given[key] ?? ''}
              placeholder={guess}
              spellCheck={false}
              onChange={({ target }) => set(key, target.value)}
            />
          )}
        </label>
      ))}
    </fieldset>
  );
}
