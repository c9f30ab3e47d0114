import { type ReactElement, useCallback } from 'react';
import { Canvas } from '../../../ui/Canvas';
import { colour } from '../../../ui/theme';
import type { Interval } from './TableView';

const WIDTH = 480;
const HEIGHT = 170;
const LABELS = 18;

interface Props {
  label: string;
  points: number;
  /** Outer before inner, left before right. */
  intervals: Interval[];
  pointed?: Interval;
  /** Texts under the row, each at a place from 0 to `points` - 1. */
  ticks: { at: number; text: string }[];
}

/** A solution as bars: each interval lies above the ones that it is made of. */
export function Nesting({ label, points, intervals, pointed, ticks }: Props): ReactElement {
  const draw = useCallback(
    (context: CanvasRenderingContext2D) => {
      const x = (at: number): number => 14 + (at * (WIDTH - 28)) / (points - 1);
      const floor = HEIGHT - LABELS;
      const around: number[] = [];
      const depths = intervals.map(([i, j]) => {
        while (around.length && around[around.length - 1] <= i) around.pop();
        around.push(j);
        return around.length - 1;
      });
      const levels = depths.reduce((max, depth) => Math.max(max, depth + 1), 0);
      const level = Math.min(24, floor / Math.max(1, levels));
      const top = floor - level * levels;
      if (pointed) {
        context.fillStyle = colour('accent-soft');
        context.fillRect(x(pointed[0]), 0, x(pointed[1]) - x(pointed[0]), HEIGHT);
      }
      const [usual, inside] = ['series-0', 'series-1'].map(colour);
      intervals.forEach(([i, j], index) => {
        context.fillStyle = pointed && i >= pointed[0] && j <= pointed[1] ? inside : usual;
        const gap = Math.min(1.5, (x(j) - x(i)) / 6);
        context.fillRect(
          x(i) + gap,
          top + depths[index] * level,
          x(j) - x(i) - 2 * gap,
          level > 3 ? 0.75 * level : level,
        );
      });
      context.fillStyle = colour('muted');
      context.font = `10px ${colour('mono')}`;
      context.textAlign = 'center';
      let free = -Infinity;
      for (const { at, text } of ticks) {
        const half = 3.1 * text.length;
        if (x(at) - half < free) continue;
        context.fillText(text, x(at), HEIGHT - 5);
        free = x(at) + half + (text.length > 1 ? 4 : 0);
      }
    },
    [points, intervals, pointed, ticks],
  );
  return <Canvas label={label} width={WIDTH} height={HEIGHT} draw={draw} />;
}
