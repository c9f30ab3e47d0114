import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'light' | 'dark';

/** `paper` is set while a page to print is shown. Canvases print as they are drawn, so that page is always light. */
export const useTheme = create<{ theme: Theme; paper?: boolean }>()(
  persist((): { theme: Theme } => ({ theme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light' }), {
    name: 'lockstep-theme',
    partialize: ({ theme }) => ({ theme }),
  }),
);

// Set before any listener of React's runs, so that canvases redraw with the new colours.
function apply({ theme, paper }: { theme: Theme; paper?: boolean }): void {
  document.documentElement.dataset.theme = paper ? 'light' : theme;
}
apply(useTheme.getState());
useTheme.subscribe(apply);

/** A colour of tokens.css, for drawing where CSS variables do not reach. */
export function colour(token: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${token}`).trim();
}

export const SERIES_COLOURS = 8;

/** The CSS colour of a chart's n-th series. */
export function seriesColour(index: number): string {
  return `var(--series-${index % SERIES_COLOURS})`;
}

export function setTheme(theme: Theme): void {
  useTheme.setState({ theme });
}

export function setPaper(paper: boolean): void {
  useTheme.setState({ paper });
}
