import { type ReactElement, useMemo } from 'react';
import { formatNumber } from '../../format/units';
import { Figure } from '../../ui/Figure';

const MAX_BARS = 200;
/** A longer vector is sampled, so that drawing it never holds up the page. */
const MAX_LOOKED_AT = 2 ** 18;

interface Props {
  values: ArrayLike<number>;
  label: string;
  /** Where `values` are only every so many entries of the vector. */
  stride?: number;
}

/** A vector as bars from zero. Where entries share a bar, it spans them all. */
export function Profile({ values, label, stride = 1 }: Props): ReactElement {
  const bars = useMemo(() => {
    const count = Math.min(values.length, MAX_BARS);
    const spans = Array.from({ length: count }, () => [Infinity, -Infinity]);
    for (let i = 0; i < values.length; i += Math.ceil(values.length / MAX_LOOKED_AT)) {
      const span = spans[Math.floor((i * count) / values.length)];
      [span[0], span[1]] = [Math.min(span[0], values[i]), Math.max(span[1], values[i])];
    }
    return spans;
  }, [values]);
  const [low, high] = [Math.min(0, ...bars.map((span) => span[0])), Math.max(0, ...bars.map((span) => span[1]))];
  const y = (value: number): number => (100 * (high / 2 - value / 2)) / (high / 2 - low / 2 || 1);
  const width = bars.length > 64 ? 1 : 0.8;
  const path = bars
    .map(([from, to], i) => `M${i} ${y(Math.max(0, to))}h${width}V${y(Math.min(0, from))}h${-width}z`)
    .join('');
  const firstOf = (bar: number): number => Math.ceil((bar * values.length) / bars.length) * stride + 1;
  return (
    <Figure
      title={label}
      table={() =>
        bars.length < values.length
          ? { header: ['From entry', 'Least', 'Greatest'], rows: bars.map((span, bar) => [firstOf(bar), ...span]) }
          : { header: ['Entry', 'Value'], rows: bars.map(([value], bar) => [bar + 1, value]) }
      }
    >
      <svg
        className="profile"
        viewBox={`0 0 ${bars.length} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label={label}
      >
        <path d={path} fill="var(--series-0)" />
      </svg>
      <p className="caption">
        On a scale from {formatNumber(low)} to {formatNumber(high)}
        {(stride > 1 || values.length > MAX_LOOKED_AT) && ', from a sample of the entries'}
      </p>
    </Figure>
  );
}
