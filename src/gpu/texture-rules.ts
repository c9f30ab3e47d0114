import type { EntryPoint } from '../wgsl/reflect';
import type { SamplerBinding, Slot, TextureBinding } from '../wgsl/reflect-textures';
import { errorAtPlace } from '../wgsl/source';
import { TEXEL_FORMATS } from '../wgsl/texels';
import {
  type Bindings,
  LimitError,
  type Limits,
  type Sampler,
  type Texture,
  type TextureShape,
  isTexture,
} from './machine';

// WebGPU's rules for textures and samplers, which both machines keep.

// WebGPU's default limits, where the lab asks no device for more.
const MAX_LAYERS = 256;
const MAX_SAMPLED_TEXTURES = 16;
const MAX_SAMPLERS = 16;

/** The bytes of a texture's rows, with no gaps between them. */
export function textureBytes(label: string, shape: Required<TextureShape>, limits: Limits): number {
  const { format, width, height, layers } = shape;
  if (![width, height, layers].every((side) => Number.isInteger(side) && side > 0))
    throw new RangeError(`each side of '${label}' must be a whole number above 0`);
  if (Math.max(width, height) > limits.textureSide) {
    throw new LimitError(
      `'${label}' is ${width} × ${height} texels, and a texture has at most ${limits.textureSide} a side here.`,
    );
  }
  if (layers > MAX_LAYERS) throw new LimitError(`'${label}' has ${layers} layers, and the limit is ${MAX_LAYERS}.`);
  return width * height * layers * TEXEL_FORMATS[format].bytes;
}

export function checkTextureCounts({ entry, place, textures, samplers }: EntryPoint, limits: Limits): void {
  const sampled = textures.filter(({ access }) => access === 'sampled').length;
  const counts = [
    ['storage textures', textures.length - sampled, limits.storageTextures],
    ['sampled textures', sampled, MAX_SAMPLED_TEXTURES],
    ['samplers', samplers.length, MAX_SAMPLERS],
  ] as const;
  for (const [what, count, limit] of counts)
    if (count > limit) throw errorAtPlace(place, `'${entry}' uses ${count} ${what}: the limit here is ${limit}`);
}

/** What the host gave under a variable's name. */
export function givenFor({ name, place }: Slot, given: Bindings): Bindings[string] {
  if (Object.hasOwn(given, name)) return given[name];
  throw errorAtPlace(place, `the host program has no '${name}': it offers ${Object.keys(given).join(', ')}`);
}

function textureFor(binding: TextureBinding, given: Bindings): Texture {
  const { name, place, format, scalar, arrayed } = binding;
  const texture = givenFor(binding, given);
  if (!isTexture(texture)) throw errorAtPlace(place, `'${name}' is a texture here, and the host program gives none`);
  const holds = TEXEL_FORMATS[texture.format].scalar;
  if (format && format !== texture.format)
    throw errorAtPlace(place, `'${name}' is declared as ${format}, and its texture is ${texture.format}`);
  if (scalar !== holds)
    throw errorAtPlace(place, `'${name}' is declared with ${scalar}, and its ${texture.format} texture gives ${holds}`);
  if (!arrayed && texture.layers > 1)
    throw errorAtPlace(place, `'${name}' has ${texture.layers} layers, so its type must end in _2d_array`);
  return texture;
}

function samplerFor(binding: SamplerBinding, given: Bindings): Sampler {
  const { name, place, mayFilter } = binding;
  const sampler = givenFor(binding, given);
  if (typeof sampler !== 'object' || !('filter' in sampler) || typeof sampler.filter !== 'string')
    throw errorAtPlace(place, `'${name}' is a sampler here, and the host program gives none`);
  if (sampler.filter === 'linear' && !mayFilter)
    throw errorAtPlace(place, `'${name}' is used with a texture of integers, so its filter must be nearest`);
  return sampler as Sampler;
}

/** What the host gave for each of a kernel's textures and samplers, in the kernel's order. */
export function resolveTextures(kernel: EntryPoint, given: Bindings): { textures: Texture[]; samplers: Sampler[] } {
  const textures = kernel.textures.map((binding) => textureFor(binding, given));
  kernel.textures.forEach(({ access, name, place }, index) => {
    if (access.endsWith('write') && textures.some(({ id }, at) => at !== index && id === textures[index].id))
      throw errorAtPlace(
        place,
        `'${name}' cannot be written, because this dispatch uses its texture under another name too`,
      );
  });
  return { textures, samplers: kernel.samplers.map((binding) => samplerFor(binding, given)) };
}
