import { type ComponentProps, type ReactElement, useState } from 'react';
import { parseQuantity } from '../../../input/quantity';

interface Props extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  label: string;
  value: string | number | undefined;
  /** Hears the text as it is typed, and `undefined` for none. It answers `false` where the text will not do. */
  onChange(text: string | undefined): boolean | void;
}

/** A labelled field that keeps the text as typed for as long as it has the focus. */
export function TextField({ label, value, onChange, ...rest }: Props): ReactElement {
  const [typed, setTyped] = useState<{ text: string; bad: boolean }>();
  return (
    <label>
      {label}
      <input
        className="mono"
        maxLength={200}
        {...rest}
        spellCheck={false}
        autoComplete="off"
        value={typed?.text ?? value ?? ''}
        aria-invalid={typed?.bad}
        onBlur={() => setTyped(undefined)}
        onChange={({ target }) =>
          setTyped({ text: target.value, bad: onChange(target.value.trim() || undefined) === false })
        }
      />
    </label>
  );
}

export function NumbersField({
  value,
  onChange,
  ...rest
}: Omit<Props, 'value' | 'onChange'> & {
  value?: number[];
  onChange(numbers: number[] | undefined): boolean | void;
}): ReactElement {
  const take = (text: string | undefined): boolean | void => {
    const numbers = text
      ?.split(/[\s,;[\]]+/)
      .filter(Boolean)
      .map(parseQuantity);
    return (numbers ?? []).every(Number.isFinite) && onChange(numbers);
  };
  return <TextField {...rest} maxLength={undefined} value={value?.join(', ')} onChange={take} />;
}
