import { type ComponentProps, type ReactElement, useState } from 'react';
import { formatCount } from '../format/units';
import { parseQuantity } from '../input/quantity';

interface Props extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: number | undefined;
  /** Marks a number that is not allowed. */
  invalid?: boolean;
  /** Hears each valid number as it is typed, and `undefined` for an empty field. */
  onChange(value: number | undefined): void;
}

/** Takes a number as people type one, `1e6` and `2^20` included. */
export function NumberField({ value, invalid, onChange, ...rest }: Props): ReactElement {
  const [typed, setTyped] = useState<string>();
  const isBad = (text: string): boolean => text.trim() !== '' && !Number.isFinite(parseQuantity(text));
  const shown = value === undefined ? '' : Number.isSafeInteger(value) ? formatCount(value) : String(value);
  return (
    <input
      {...rest}
      value={typed ?? shown}
      aria-invalid={invalid || (typed !== undefined && isBad(typed))}
      autoComplete="off"
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        if (!isBad(target.value)) onChange(target.value.trim() ? parseQuantity(target.value) : undefined);
      }}
    />
  );
}
