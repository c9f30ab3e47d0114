import type { ReactElement } from 'react';
import type { Params } from '../params';
import type { Declarations } from '../declarations';
import { lastName } from '../uniforms';
import { NumbersField, TextField } from './TextField';

type UniformSetting = Params['uniforms'][string];

interface Props {
  uniform: Declarations['uniforms'][number];
  setting?: UniformSetting;
  /** `live` says that a slider moved, and that the picture should follow. */
  onChange(setting: UniformSetting | undefined, live?: boolean): void;
}

/** A uniform that takes no value by its name starts as a slider. */
function sliderOf({ uniform, setting }: Omit<Props, 'onChange'>): Extract<UniformSetting, object> | undefined {
  if (typeof setting === 'object') return setting;
  return setting === undefined && !uniform.automatic
    ? { value: 0, min: 0, max: uniform.scalar === 'f32' ? 1 : 100 }
    : undefined;
}

export function Slider({ uniform, setting, onChange }: Props): ReactElement | null {
  const slider = sliderOf({ uniform, setting });
  if (!slider) return null;
  const { value, min, max } = slider;
  return (
    <label className="slider">
      <span className="mono">{uniform.path}</span>
      <input
        type="range"
        min={min}
        max={max}
        step={uniform.scalar === 'f32' ? (max - min) / 200 : 1}
        value={value}
        onChange={({ target }) => onChange({ ...slider, value: target.valueAsNumber }, true)}
      />
      <span className="number" aria-hidden>
        {value}
      </span>
    </label>
  );
}

export function UniformForm({ uniform, setting, onChange }: Props): ReactElement {
  const { path, scalar, automatic } = uniform;
  const slider = sliderOf({ uniform, setting });
  const setEnds = ([min, max, ...more]: number[] = []): string | void =>
    min < max && !more.length
      ? onChange({ min, max, value: Math.min(max, Math.max(min, slider!.value)) })
      : 'Give two numbers, the smaller first.';
  const toggle = (): void => {
    const value = Number(setting) || 0;
    onChange(
      slider
        ? slider.value
        : { value, min: Math.min(0, 2 * value), max: Math.max(scalar === 'f32' ? 1 : 100, 2 * value) },
    );
  };
  return (
    <fieldset className="setting">
      <legend>
        <b className="mono">{path}</b> <span className="caption">uniform {scalar}</span>
      </legend>
      {slider ? (
        <NumbersField label="From, to" value={[slider.min, slider.max]} onChange={setEnds} />
      ) : (
        <TextField
          label="Value"
          placeholder={automatic ? lastName(path) : '0'}
          value={setting as string | number | undefined}
          onChange={(text) => onChange(text ?? (automatic ? undefined : 0))}
        />
      )}
      <label className="tick">
        <input type="checkbox" checked={slider !== undefined} onChange={toggle} />
        Slider
      </label>
    </fieldset>
  );
}
