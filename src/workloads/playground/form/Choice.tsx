import type { ReactElement } from 'react';
import { FieldTitle } from './TextField';

interface Props {
  label: string;
  /** Its path among the parameters, by which a hazard points to it. */
  field?: string;
  value: string;
  guessed?: boolean;
  /** Values, or titles by value. */
  options: readonly string[] | Record<string, string>;
  onChange(value: string): void;
}

export function Choice({ label, field, value, guessed, options, onChange }: Props): ReactElement {
  const titles = new Map(Array.isArray(options) ? options.map((each) => [each, each]) : Object.entries(options));
  if (!titles.has(value)) titles.set(value, value);
  return (
    <label data-guessed={guessed || undefined}>
      <FieldTitle label={label} guessed={guessed} />
      <select aria-label={label} data-field={field} value={value} onChange={({ target }) => onChange(target.value)}>
        {Array.from(titles, ([id, title]) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}
