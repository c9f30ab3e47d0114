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

/** How much larger than usual the page's type is, as in a presentation. A chart's spacing grows with it. */
export function typeScale(): number {
  return parseFloat(getComputedStyle(document.documentElement).fontSize) / 14;
}

export function formatTick(value: number): string {
  return Math.abs(value) >= 10_000 ? formatSi(value) : formatNumber(value, 4);
}

/** The properties of a recharts axis over these values. A log axis has its ticks at powers of ten. */
export function axisOver(values: number[], log: boolean | undefined): object {
  const base = { type: 'number', stroke: 'var(--line)', tick: TICK, tickFormatter: formatTick };
  const exponents = values.filter((value) => value > 0).map(Math.log10);
  if (!log || !exponents.length) return { ...base, domain: ['auto', 'auto'] };
  const low = Math.floor(Math.min(...exponents));
  const span = Math.max(1, Math.ceil(Math.max(...exponents)) - low);
  const step = Math.ceil(span / 6);
  const ticks = Array.from({ length: Math.ceil(span / step) + 1 }, (_, index) => Number(`1e${low + index * step}`));
  return { ...base, scale: 'log', domain: [ticks[0], ticks.at(-1)], ticks };
}
