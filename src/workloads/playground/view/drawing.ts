import type { Output } from '../outputs';
import { toPixels } from '../pixels';

const MAX_POINTS = 500;

/** One scalar of each element. A long buffer gives the least and the greatest of each stretch, so no spike is lost. */
export function thinned({ values, channels }: Output, channel: number): { x: number; y: number }[] {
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

export function pixelsOf(output: Output, width: number, maxRows: number): ImageData {
  const height = Math.min(maxRows, Math.ceil(output.values.length / output.channels / width));
  return new ImageData(toPixels(output, width * height), width, height);
}
