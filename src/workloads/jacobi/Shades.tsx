import { type ReactElement, useCallback } from 'react';
import { Canvas } from '../../ui/Canvas';
import { colour } from '../../ui/theme';

/** A square matrix as cells from 0 (empty) to 1 (full), row by row. */
export function Shades({ cells, label }: { cells: Float32Array; label: string }): ReactElement {
  const side = Math.round(Math.sqrt(cells.length));
  const draw = useCallback(
    (context: CanvasRenderingContext2D) => {
      // Whole device pixels leave no seams between cells.
      const edge = (index: number): number => Math.round((index * context.canvas.width) / side);
      context.resetTransform();
      context.fillStyle = colour('sunken');
      context.fillRect(0, 0, edge(side), edge(side));
      context.fillStyle = colour('accent');
      cells.forEach((cell, index) => {
        if (!(cell > 0)) return;
        const [x, y] = [index % side, Math.floor(index / side)];
        context.globalAlpha = Math.min(1, cell);
        context.fillRect(edge(x), edge(y), edge(x + 1) - edge(x), edge(y + 1) - edge(y));
      });
    },
    [cells, side],
  );
  return <Canvas label={label} width={side} height={side} draw={draw} />;
}
