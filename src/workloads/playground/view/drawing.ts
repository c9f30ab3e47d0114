import type { Output } from '../outputs';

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

/** Words that are all opaque are packed RGBA, three or four scalars are channels, and anything else is scaled to grey. */
export function pixelsOf({ values, channels, float }: Output, width: number, maxRows: number): ImageData {
  const image = new ImageData(width, Math.min(maxRows, Math.ceil(values.length / channels / width)));
  const { data } = image;
  let [low, high, packed] = [Infinity, -Infinity, !float && channels === 1];
  for (let k = 0; k < values.length; k += channels) {
    if (!Number.isFinite(values[k])) continue;
    low = Math.min(low, values[k]);
    high = Math.max(high, values[k]);
    packed &&= values[k] === 0 || values[k] >>> 24 === 255;
  }
  for (let pixel = 0; pixel < Math.min(data.length / 4, values.length / channels); pixel++) {
    const value = values[pixel * channels];
    for (let k = 0; k < 3; k++) {
      if (packed) data[4 * pixel + k] = (value >>> (8 * k)) & 255;
      else if (channels === 3 || channels === 4) data[4 * pixel + k] = values[pixel * channels + k] * (float ? 255 : 1);
      else data[4 * pixel + k] = (255 * (value - low)) / (high - low);
    }
    data[4 * pixel + 3] = 255;
  }
  return image;
}
