import type { CSSProperties } from 'react';
import { seriesColour } from '../../../../ui/theme';

const HUES = 7;

/** A background for the n-th option of a solution, on which text stays readable in both themes. */
export function tint(index: number): string {
  const strength = Math.floor(index / HUES) % 2 ? 22 : 46;
  return `color-mix(in srgb, ${seriesColour(index % HUES)} ${strength}%, var(--surface))`;
}

export function tinted(index: number): CSSProperties {
  return index < 0 ? {} : ({ '--piece': tint(index) } as CSSProperties);
}
