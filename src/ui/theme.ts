import { create } from 'zustand';

export type Theme = 'light' | 'dark';

export const useTheme = create<{ theme: Theme }>(() => ({
  theme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
}));

/** A colour of tokens.css, for drawing where CSS variables do not reach. */
export function colour(token: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${token}`).trim();
}

export const SERIES_COLOURS = 8;

/** The CSS colour of a chart's n-th series. */
export function seriesColour(index: number): string {
  return `var(--series-${index % SERIES_COLOURS})`;
}
