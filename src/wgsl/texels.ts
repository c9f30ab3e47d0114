import { fromHalf, toHalf } from './values/half';

// The texel formats of Lockstep's textures, and how each turns four numbers into bytes and back.

/** What a kernel sees in a texture's channels. */
export type TexelScalar = 'f32' | 'u32' | 'i32';

interface Channel {
  bytes: 1 | 2 | 4;
  scalar: TexelScalar;
  read(view: DataView, at: number): number;
  write(view: DataView, at: number, value: number): void;
}

/** NaN becomes 0. */
const clamp = (x: number, low: number, high: number): number => Math.min(Math.max(x, low), high) || 0;

/** An integer that does not fit is clamped, as WGSL says. */
function integers(scalar: 'u32' | 'i32', bytes: Channel['bytes']): Channel {
  const type = `${scalar === 'u32' ? 'Uint' : 'Int'}${(8 * bytes) as 8 | 16 | 32}` as const;
  const [get, set] = [DataView.prototype[`get${type}`], DataView.prototype[`set${type}`]];
  const low = scalar === 'u32' ? 0 : -(2 ** (8 * bytes - 1));
  const high = low + 2 ** (8 * bytes) - 1;
  return {
    bytes,
    scalar,
    read: (view, at) => get.call(view, at, true),
    write: (view, at, value) => set.call(view, at, clamp(value, low, high), true),
  };
}

const UNORM8: Channel = {
  bytes: 1,
  scalar: 'f32',
  read: (view, at) => Math.fround(view.getUint8(at) / 255),
  write: (view, at, value) => view.setUint8(at, Math.round(255 * clamp(value, 0, 1))),
};
const SNORM8: Channel = {
  bytes: 1,
  scalar: 'f32',
  read: (view, at) => Math.max(Math.fround(view.getInt8(at) / 127), -1),
  write: (view, at, value) => view.setInt8(at, Math.round(127 * clamp(value, -1, 1))),
};
const FLOAT16: Channel = {
  bytes: 2,
  scalar: 'f32',
  read: (view, at) => fromHalf(view.getUint16(at, true)),
  write: (view, at, value) => view.setUint16(at, toHalf(value), true),
};
const FLOAT32: Channel = {
  bytes: 4,
  scalar: 'f32',
  read: (view, at) => view.getFloat32(at, true),
  write: (view, at, value) => view.setFloat32(at, value, true),
};

export interface TexelLayout {
  /** A whole number of words. */
  bytes: number;
  scalar: TexelScalar;
  channel: Channel;
  /** For each channel in memory, its place in (r, g, b, a). */
  order: number[];
}

function texel(channels: string, channel: Channel): TexelLayout {
  const order = [...channels].map((name) => 'rgba'.indexOf(name));
  return { bytes: order.length * channel.bytes, scalar: channel.scalar, channel, order };
}

export const TEXEL_FORMATS = {
  rgba8unorm: texel('rgba', UNORM8),
  rgba8snorm: texel('rgba', SNORM8),
  rgba8uint: texel('rgba', integers('u32', 1)),
  rgba8sint: texel('rgba', integers('i32', 1)),
  bgra8unorm: texel('bgra', UNORM8),
  rgba16float: texel('rgba', FLOAT16),
  rgba16uint: texel('rgba', integers('u32', 2)),
  rgba16sint: texel('rgba', integers('i32', 2)),
  r32float: texel('r', FLOAT32),
  r32uint: texel('r', integers('u32', 4)),
  r32sint: texel('r', integers('i32', 4)),
  rg32float: texel('rg', FLOAT32),
  rg32uint: texel('rg', integers('u32', 4)),
  rg32sint: texel('rg', integers('i32', 4)),
  rgba32float: texel('rgba', FLOAT32),
  rgba32uint: texel('rgba', integers('u32', 4)),
  rgba32sint: texel('rgba', integers('i32', 4)),
};

export type TexelFormat = keyof typeof TEXEL_FORMATS;

export function isTexelFormat(name: string): name is TexelFormat {
  return Object.hasOwn(TEXEL_FORMATS, name);
}

/** Puts texel number `index` into `rgba`, from `start` on. Channels that the format lacks are (0, 0, 0, 1). */
export function readTexel(layout: TexelLayout, view: DataView, index: number, rgba: Float64Array, start = 0): void {
  const { bytes, channel, order } = layout;
  rgba[start + 1] = rgba[start + 2] = 0;
  rgba[start + 3] = 1;
  for (let k = 0; k < order.length; k++) rgba[start + order[k]] = channel.read(view, index * bytes + k * channel.bytes);
}

/** Sets texel number `index` to the four numbers of `rgba` from `start` on. */
export function writeTexel(
  layout: TexelLayout,
  view: DataView,
  index: number,
  rgba: ArrayLike<number>,
  start = 0,
): void {
  const { bytes, channel, order } = layout;
  for (let k = 0; k < order.length; k++) channel.write(view, index * bytes + k * channel.bytes, rgba[start + order[k]]);
}

/** The bytes of a texture, from four numbers a texel. */
export function encodeTexels(format: TexelFormat, rgba: ArrayLike<number>): Uint8Array {
  const layout = TEXEL_FORMATS[format];
  const count = Math.floor(rgba.length / 4);
  const view = new DataView(new ArrayBuffer(count * layout.bytes));
  for (let index = 0; index < count; index++) writeTexel(layout, view, index, rgba, 4 * index);
  return new Uint8Array(view.buffer);
}

/** Four numbers a texel, as `textureLoad` gives them. */
export function decodeTexels(format: TexelFormat, bytes: ArrayBuffer): Float64Array {
  const layout = TEXEL_FORMATS[format];
  const count = Math.floor(bytes.byteLength / layout.bytes);
  const [view, rgba] = [new DataView(bytes), new Float64Array(4 * count)];
  for (let index = 0; index < count; index++) readTexel(layout, view, index, rgba, 4 * index);
  return rgba;
}
