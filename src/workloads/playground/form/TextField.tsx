import { type ComponentProps, type ReactElement, useId, useState } from 'react';
import { parseQuantity } from '../../../input/quantity';
import { quote } from '../../../input/refusal';

/** A longer guess gets a whole row, so that it can be read. */
const SHORT_GUESS = 12;

interface Props extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  label: string;
  value: string | number | undefined;
  /** What holds while there is no value. */
  guess?: string | number;
  /** Its path among the parameters, by which a hazard points to it. */
  field?: string;
  /** Hears the text as it is typed, and `undefined` for none. Where the text will not do, it says why. */
  onChange(text: string | undefined): string | void;
}

export function FieldTitle({ label, guessed }: { label: string; guessed?: boolean }): ReactElement {
  return (
    <span>
      {label.split(/(?<=\.)/).flatMap((part, k) => [part, <wbr key={k} />])}{' '}
      {guessed && <span className="guess-mark">guess</span>}
    </span>
  );
}

/** A labelled field that keeps the text as typed for as long as it has the focus, or a fault that is still to be mended. */
export function TextField({ label, value, guess, field, placeholder, onChange, ...rest }: Props): ReactElement {
  const [typed, setTyped] = useState<{ text: string; fault?: string; over: Props['value'] }>();
  const faultId = useId();
  // A value from elsewhere, such as a preset, takes the place of a faulty text.
  if (typed?.fault && typed.over !== value) setTyped(undefined);
  const guessed = guess !== undefined && value === undefined;
  return (
    <label data-guessed={guessed || undefined} className={String(guess).length > SHORT_GUESS ? 'wide' : undefined}>
      <FieldTitle label={label} guessed={guessed} />
      <input
        className="mono"
        maxLength={200}
        {...rest}
        placeholder={guessed ? String(guess) : placeholder}
        title={guessed ? `A guess: ${guess}` : undefined}
        data-field={field}
        spellCheck={false}
        autoComplete="off"
        value={typed?.text ?? value ?? ''}
        aria-label={label}
        aria-invalid={typed?.fault !== undefined}
        aria-describedby={typed?.fault && faultId}
        onBlur={() => typed?.fault ?? setTyped(undefined)}
        onChange={({ target }) =>
          setTyped({ text: target.value, fault: onChange(target.value.trim() || undefined) ?? undefined, over: value })
        }
      />
      {typed?.fault && (
        <span id={faultId} className="caption bad" role="alert">
          {typed.fault}
        </span>
      )}
    </label>
  );
}

export function NumbersField({
  value,
  onChange,
  ...rest
}: Omit<Props, 'value' | 'onChange'> & {
  value?: number[];
  onChange(numbers: number[] | undefined): string | void;
}): ReactElement {
  const take = (text: string | undefined): string | void => {
    const words = text?.split(/[\s,;[\]]+/).filter(Boolean) ?? [];
    const numbers = words.map(parseQuantity);
    const bad = numbers.findIndex((number) => !Number.isFinite(number));
    if (bad >= 0)
      return `Value ${bad + 1}, ${quote(words[bad])}, is not a number. The list is used once you correct it.`;
    return onChange(text === undefined ? undefined : numbers);
  };
  return <TextField {...rest} maxLength={undefined} value={value?.join(', ')} onChange={take} />;
}
