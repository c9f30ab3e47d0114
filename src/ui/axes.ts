import { formatNumber, formatSi } from '../format/units';

export const TICK = { fill: 'var(--muted)', fontSize: '0.8rem' };

export const TOOLTIP = {
  isAnimationActive: false,
  contentStyle: {
    background: 'var(--surface)',
    border: '1px solid var(--line)',
    borderRadius: 6,
    fontSize: '0.86rem',
    padding: '4px 8px',
  },
  itemStyle: { color: 'var(--text)', padding: 0 },
};

export function formatTick(value: number): string {
  return Math.abs(value) >= 10_000 ? formatSi(value) : formatNumber(value, 4);
}

const MAX_GAPS = 5;

/** Round ticks that just cover the values, and are whole where all the values are. */
export function linearTicks(values: number[]): number[] {
  const [min, max] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const wanted = max / MAX_GAPS - min / MAX_GAPS || Math.abs(max) / MAX_GAPS || 1;
  const power = 10 ** Math.floor(Math.log10(wanted));
  const round = [1, 2, 5, 10].find((factor) => factor * power >= wanted)! * power;
  const step = values.every(Number.isInteger) ? Math.max(1, round) : round;
  const first = Math.floor(min / step);
  const gaps = Math.min(MAX_GAPS + 2, Math.max(1, Math.ceil(max / step) - first));
  return Array.from({ length: gaps + 1 }, (_, index) => Number(((first + index) * step).toPrecision(15)));
}

function logTicks(exponents: number[]): number[] {
  const low = Math.floor(Math.min(...exponents));
  const span = Math.max(1, Math.ceil(Math.max(...exponents)) - low);
  const step = Math.ceil(span / 6);
  return Array.from({ length: Math.ceil(span / step) + 1 }, (_, index) => Number(`1e${low + index * step}`));
}

/** The properties of a recharts axis over these values. A log axis has its ticks at powers of ten. */
export function axisOver(values: number[], log: boolean | undefined): object {
  const exponents = log ? values.filter((value) => value > 0).map(Math.log10) : [];
  const ticks = exponents.length ? logTicks(exponents) : linearTicks(values.filter(Number.isFinite));
  return {
    type: 'number',
    stroke: 'var(--line)',
    tick: TICK,
    tickFormatter: formatTick,
    scale: exponents.length ? 'log' : 'linear',
    domain: [ticks[0], ticks.at(-1)],
    ticks,
  };
}
