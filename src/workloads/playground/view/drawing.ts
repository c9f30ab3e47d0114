import type { Output } from '../outputs';
import { toPixels } from '../pixels';

const MAX_POINTS = 500;
const MAX_ROWS = 8192;

/** One scalar of each element. A long buffer gives the least and the greatest of each stretch, so no spike is lost. */
export function thinned(
  { values, channels }: Pick<Output, 'values' | 'channels'>,
  channel: number,
): { x: number; y: number }[] {
  const length = Math.floor(values.length / channels);
  const stretch = length <= MAX_POINTS ? 1 : Math.ceil((2 * length) / MAX_POINTS);
  const at = (x: number): number => values[x * channels + channel];
  const points = [];
  for (let start = 0; start < length; start += stretch) {
    let [low, high] = [start, start];
    for (let x = start; x < Math.min(length, start + stretch); x++) {
      if (at(x) < at(low)) low = x;
      if (at(x) > at(high)) high = x;
    }
    for (const x of new Set([Math.min(low, high), Math.max(low, high)])) points.push({ x, y: at(x) });
  }
  return points;
}

/** From rows of `width` elements, of which it takes every `step`-th. */
export function pixelsOf(output: Output, width: number, step: number): ImageData {
  const { values, channels } = output;
  const [columns, rows] = [Math.ceil(width / step), Math.ceil(values.length / channels / width)];
  const taken =
    step === 1
      ? values
      : new Float64Array(columns * rows * channels).map((_, k) => {
          const pixel = Math.floor(k / channels);
          return values[(Math.floor(pixel / columns) * width + (pixel % columns) * step) * channels + (k % channels)];
        });
  const height = Math.min(MAX_ROWS, rows);
  return new ImageData(toPixels({ ...output, values: taken }, columns * height), columns, height);
}
