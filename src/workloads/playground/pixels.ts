import type { Output } from './outputs';

/**
 * RGBA bytes for a buffer's elements. Words that are all opaque are packed RGBA, three or four scalars are channels,
 * and anything else is grey, from its least value to its largest. With `asStored`, alpha is kept, and so are greys that
 * lie from 0 to 1, or as integers to 255.
 */
export function toPixels(
  { values, channels, float }: Output,
  count: number,
  asStored = false,
): Uint8ClampedArray<ArrayBuffer> {
  const data = new Uint8ClampedArray(4 * count);
  const white = float ? 1 : 255;
  let [low, high, packed] = [Infinity, -Infinity, !float && channels === 1];
  for (let k = 0; k < values.length; k += channels) {
    if (!Number.isFinite(values[k])) continue;
    low = Math.min(low, values[k]);
    high = Math.max(high, values[k]);
    packed &&= values[k] === 0 || values[k] >>> 24 === 255;
  }
  if (asStored && low >= 0 && high <= white && (float || high > 1)) [low, high] = [0, white];
  packed ||= asStored && !float && channels === 1 && high >= 2 ** 24;
  for (let pixel = 0; pixel < Math.min(count, values.length / channels); pixel++) {
    const value = values[pixel * channels];
    data[4 * pixel + 3] = 255;
    for (let k = 0; k < (asStored && (packed || channels === 4) ? 4 : 3); k++) {
      if (packed) data[4 * pixel + k] = (value >>> (8 * k)) & 255;
      else if (channels === 3 || channels === 4) data[4 * pixel + k] = (values[pixel * channels + k] * 255) / white;
      else data[4 * pixel + k] = (255 * (value - low)) / (high - low);
    }
  }
  // A kernel that leaves alpha alone does not mean its picture to be invisible.
  if (asStored && data.every((byte, at) => at % 4 < 3 || !byte))
    for (let at = 3; at < data.length; at += 4) data[at] = 255;
  return data;
}
