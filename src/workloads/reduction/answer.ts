import { formatCount, formatNumber } from '../../format/units';
import type { HostValue } from '../../wgsl/layout';
import { ARRAYS, type Problem } from './problem';
import type { Exact } from './reference';

type Shown = number | string;

export interface Answer {
  /** For `argmax` the index, from 0; for a matrix its four numbers; null for the extreme of nothing. */
  value: Shown | Shown[] | HostValue | null;
  maximum?: Shown;
}

const TITLES = { sum: 'Sum', min: 'Minimum', max: 'Maximum', 'max-segment-sum': 'Maximum segment sum' };

/** The numbers of a built-in operator's `Value` that make up the answer, in the order that the CPU's fold gives them. */
export function valuesOf({ operator, type, n }: Problem, bytes: ArrayBuffer): Exact[] {
  const size = ARRAYS[type].BYTES_PER_ELEMENT;
  const numbers = [...new ARRAYS[type](bytes.slice(0, size * (operator === 'matrix-product' ? 4 : 1)))];
  if (!n && (operator === 'min' || operator === 'max' || operator === 'argmax')) return [];
  return operator === 'argmax' ? [numbers[0], new Uint32Array(bytes, size)[0]] : numbers;
}

export function answerOf({ operator, decode }: Problem, values: Exact[]): Answer {
  const show = (value: Exact): Shown =>
    decode ? decode(BigInt(value)) : typeof value === 'bigint' || !Number.isFinite(value) ? String(value) : value + 0;
  if (!values.length) return { value: null };
  if (operator === 'argmax') return { value: Number(values[1]), maximum: show(values[0]) };
  return { value: operator === 'matrix-product' ? values.map(show) : show(values[0]) };
}

export function summarize({ operator, type }: Problem, { value, maximum }: Answer): string {
  const write = (shown: Shown): string =>
    typeof shown === 'number'
      ? formatNumber(shown, type === 'f32' ? 7 : 15)
      : /^-?\d+$/.test(shown)
        ? formatCount(BigInt(shown))
        : shown;
  if (value === null) return 'There are no items';
  if (operator === 'custom')
    return `Value ${JSON.stringify(value)
      .replaceAll('"', '')
      .replace(/([,:])/g, '$1 ')
      .slice(0, 300)}`;
  if (operator === 'argmax') return `Maximum ${write(maximum!)}, first at index ${formatCount(value as number)}`;
  if (operator !== 'matrix-product') return `${TITLES[operator]} ${write(value as Shown)}`;
  const [a, b, c, d] = value as Shown[];
  return `Product [${a} ${b}; ${c} ${d}]`;
}
