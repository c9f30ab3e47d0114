import { PACKINGS, packWord, unpackPart } from './values/scalar-functions';

// The texel formats of Lockstep's textures. A texel is one, two or four words, packed as by WGSL's built-in functions.

/** What a kernel sees in a texture's channels. */
export type TexelScalar = 'f32' | 'u32' | 'i32';

export interface TexelLayout {
  bytes: number;
  scalar: TexelScalar;
  /** A key of `PACKINGS`. Without one, each channel is a word. */
  packing?: string;
  /** For each word, the channels in it, as places in (r, g, b, a). */
  words: number[][];
}

function texel(channels: string, scalar: TexelScalar, packing?: string): TexelLayout {
  const order = [...channels].map((name) => 'rgba'.indexOf(name));
  const parts = packing ? PACKINGS[packing].parts : 1;
  const words = Array.from({ length: order.length / parts }, (_, k) => order.slice(k * parts, (k + 1) * parts));
  return { bytes: 4 * words.length, scalar, packing, words };
}

export const TEXEL_FORMATS = {
  rgba8unorm: texel('rgba', 'f32', '4x8unorm'),
  rgba8snorm: texel('rgba', 'f32', '4x8snorm'),
  rgba8uint: texel('rgba', 'u32', '4xU8Clamp'),
  rgba8sint: texel('rgba', 'i32', '4xI8Clamp'),
  bgra8unorm: texel('bgra', 'f32', '4x8unorm'),
  rgba16float: texel('rgba', 'f32', '2x16float'),
  rgba16uint: texel('rgba', 'u32', '2xU16Clamp'),
  rgba16sint: texel('rgba', 'i32', '2xI16Clamp'),
  r32float: texel('r', 'f32'),
  r32uint: texel('r', 'u32'),
  r32sint: texel('r', 'i32'),
  rg32float: texel('rg', 'f32'),
  rg32uint: texel('rg', 'u32'),
  rg32sint: texel('rg', 'i32'),
  rgba32float: texel('rgba', 'f32'),
  rgba32uint: texel('rgba', 'u32'),
  rgba32sint: texel('rgba', 'i32'),
};

export type TexelFormat = keyof typeof TEXEL_FORMATS;

/** What a texel has in the channels that its format lacks. */
export const DEFAULT_TEXEL = [0, 0, 0, 1];

const ARRAYS = { f32: Float32Array, u32: Uint32Array, i32: Int32Array };

export function isTexelFormat(name: string): name is TexelFormat {
  return Object.hasOwn(TEXEL_FORMATS, name);
}

/** The bytes of a texture, from four numbers a texel. */
export function encodeTexels(format: TexelFormat, rgba: ArrayLike<number>): Uint8Array {
  const { scalar, packing, words } = TEXEL_FORMATS[format];
  const encoded = new ARRAYS[packing ? 'i32' : scalar](Math.floor(rgba.length / 4) * words.length);
  for (let start = 0, at = 0; at < encoded.length; start += 4) {
    for (const [a, b = a, c = a, d = a] of words) {
      encoded[at++] = packing
        ? packWord(PACKINGS[packing], rgba[start + a], rgba[start + b], rgba[start + c], rgba[start + d])
        : rgba[start + a];
    }
  }
  return new Uint8Array(encoded.buffer);
}

/** Four numbers a texel, as `textureLoad` gives them. */
export function decodeTexels(format: TexelFormat, bytes: ArrayBuffer): Float64Array {
  const { scalar, packing, words } = TEXEL_FORMATS[format];
  const encoded = new ARRAYS[packing ? 'i32' : scalar](bytes);
  const rgba = new Float64Array(4 * Math.floor(encoded.length / words.length));
  for (let start = 0, at = 0; start < rgba.length; start += 4) {
    rgba[start + 3] = DEFAULT_TEXEL[3];
    for (const channels of words) {
      const word = encoded[at++];
      for (let k = 0; k < channels.length; k++)
        rgba[start + channels[k]] = packing ? Math.fround(unpackPart(PACKINGS[packing], word, k)) : word;
    }
  }
  return rgba;
}
