import type { ReactElement } from 'react';
import type { Declarations } from '../declarations';
import type { Params } from '../params';
import { lastName, sliderOf } from '../uniforms';
import { NumbersField, TextField } from './TextField';

type UniformSetting = Params['uniforms'][string];

interface Props {
  uniform: Declarations['uniforms'][number];
  setting?: UniformSetting;
  guess?: UniformSetting;
  onChange(setting: UniformSetting | undefined): void;
}

export function UniformForm({ uniform, setting, guess, onChange }: Props): ReactElement {
  const { path, scalar, automatic } = uniform;
  const slider = sliderOf(uniform, setting ?? guess);
  const setEnds = ([min, max, ...more]: number[] = []): string | void =>
    min < max && !more.length
      ? onChange({ min, max, value: Math.min(max, Math.max(min, slider!.value)) })
      : 'Give two numbers, the smaller first.';
  const toggle = (): void => {
    const value = Number(setting ?? guess) || 0;
    onChange(
      slider
        ? slider.value
        : { value, min: Math.min(0, 2 * value), max: Math.max(scalar === 'f32' ? 1 : 100, 2 * value) },
    );
  };
  const setValue = (text: string | undefined): string | void => {
    if (!slider || (text === undefined && guess !== undefined))
      return onChange(text ?? (automatic || guess !== undefined ? undefined : 0));
    const value = Number(text ?? 0);
    if (!Number.isFinite(value)) return 'A slider takes a number. Untick it to give a formula.';
    onChange({ value, min: Math.min(value, slider.min), max: Math.max(value, slider.max) });
  };
  const valueIn = (given?: UniformSetting): string | number | undefined =>
    typeof given === 'object' ? given.value : given;
  return (
    <div className="uniform" role="group" aria-label={`${path} uniform ${scalar}`} title={`${path}: ${scalar}`}>
      <TextField
        label={path}
        field={`uniforms.${path}`}
        placeholder={automatic ? lastName(path) : '0'}
        guess={valueIn(guess)}
        value={valueIn(setting)}
        onChange={setValue}
      />
      <label className="tick">
        <input type="checkbox" checked={slider !== undefined} onChange={toggle} />
        Slider
      </label>
      {slider && setting !== undefined && (
        <NumbersField label="From, to" value={[slider.min, slider.max]} onChange={setEnds} />
      )}
    </div>
  );
}
