import { type ComponentProps, type ReactElement, useEffect, useRef } from 'react';
import { useTheme } from './theme';

interface Props extends Omit<ComponentProps<'canvas'>, 'width' | 'height'> {
  label: string;
  /** The size in the units that `draw` uses. The canvas fills its parent's width and keeps this shape. */
  width: number;
  height: number;
  /** Called when its identity or the theme changes: wrap it in `useCallback`. */
  draw(context: CanvasRenderingContext2D): void;
}

/** A sharp 2D canvas that follows the theme. */
export function Canvas({ label, width, height, draw, className = '', ...rest }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  useEffect(() => {
    const element = canvas.current!;
    const paint = (): void => {
      const scale = Math.max(1, (element.clientWidth * devicePixelRatio) / width);
      element.width = Math.round(width * scale);
      element.height = Math.round(height * scale);
      const context = element.getContext('2d')!;
      context.scale(scale, scale);
      draw(context);
    };
    paint();
    const widened = new ResizeObserver(() => element.clientWidth * devicePixelRatio > 1.1 * element.width && paint());
    widened.observe(element);
    return () => widened.disconnect();
  }, [draw, width, height, theme]);
  return <canvas ref={canvas} role="img" aria-label={label} className={`picture ${className}`} {...rest} />;
}
