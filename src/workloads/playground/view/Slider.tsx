import type { ReactElement } from 'react';
import type { Params } from '../params';
import type { Declarations } from '../declarations';
import { sliderOf } from '../uniforms';

type UniformSetting = Params['uniforms'][string];

interface Props {
  uniform: Declarations['uniforms'][number];
  setting?: UniformSetting;
  onChange(setting: UniformSetting): void;
}

export function Slider({ uniform, setting, onChange }: Props): ReactElement | null {
  const slider = sliderOf(uniform, setting);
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
        onChange={({ target }) => onChange({ ...slider, value: target.valueAsNumber })}
      />
      <span className="number" aria-hidden>
        {Number.isInteger(value) ? value : Number(value.toPrecision(3))}
      </span>
    </label>
  );
}
