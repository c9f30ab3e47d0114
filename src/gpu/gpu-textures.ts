import { roundUp } from '../wgsl/layout';
import type { TextureBinding } from '../wgsl/reflect-textures';
import { TEXEL_FORMATS } from '../wgsl/texels';
import { checkFiltering } from './features';
import type { Bindings, Kernel, Sampler, Texture } from './machine';
import { resolveTextures } from './texture-rules';

/** In a copy of several rows, WebGPU wants them to start this many bytes apart, or a multiple of it. */
const ROW_ALIGNMENT = 256;
/** Textures are cleared from a buffer of zeros of this size. */
const ZERO_BYTES = 2 ** 22;

type GroupEntry<Entry> = Entry & { group: number };
type Encode = (encoder: GPUCommandEncoder) => void;

function viewDimension({ arrayed }: TextureBinding): GPUTextureViewDimension {
  return arrayed ? '2d-array' : '2d';
}

function textureLayout(binding: TextureBinding): Pick<GPUBindGroupLayoutEntry, 'texture' | 'storageTexture'> {
  if (binding.access === 'sampled') {
    const types = { f32: binding.filtered ? 'float' : 'unfilterable-float', u32: 'uint', i32: 'sint' } as const;
    return { texture: { sampleType: types[binding.scalar], viewDimension: viewDimension(binding) } };
  }
  const access = ({ read: 'read-only', write: 'write-only', read_write: 'read-write' } as const)[binding.access];
  return { storageTexture: { access, format: binding.format, viewDimension: viewDimension(binding) } };
}

export function textureLayouts({
  textures,
  samplers,
}: Kernel): GroupEntry<Omit<GPUBindGroupLayoutEntry, 'visibility'>>[] {
  return [
    ...textures.map((each) => ({ group: each.group, binding: each.binding, ...textureLayout(each) })),
    ...samplers.map(({ group, binding, mayFilter }) => ({
      group,
      binding,
      sampler: { type: mayFilter ? ('filtering' as const) : ('non-filtering' as const) },
    })),
  ];
}

function rowBytes({ format, width }: Texture): number {
  return width * TEXEL_FORMATS[format].bytes;
}

/** The textures and samplers of one GpuMachine, and the commands that move texels. */
export class GpuTextures {
  private readonly textures = new Map<number, GPUTexture>();
  private zeros?: GPUBuffer;

  constructor(private readonly gpu: GPUDevice) {}

  create({ id, label, format, width, height, layers }: Texture): void {
    const { TEXTURE_BINDING, STORAGE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    const storage = format !== 'bgra8unorm' || this.gpu.features.has('bgra8unorm-storage') ? STORAGE_BINDING : 0;
    const usage = TEXTURE_BINDING | COPY_SRC | COPY_DST | storage;
    this.textures.set(id, this.gpu.createTexture({ label, format, size: [width, height, layers], usage }));
  }

  private get({ id, label }: Texture): GPUTexture {
    const texture = this.textures.get(id);
    if (!texture) throw new RangeError(`'${label}' has been freed`);
    return texture;
  }

  /** Gives a texture for the last time. */
  release(texture: Texture): GPUTexture {
    const released = this.get(texture);
    this.textures.delete(texture.id);
    return released;
  }

  /** The textures and samplers of a dispatch. Two dispatches with one `key` can share their bind groups. */
  bind(kernel: Kernel, given: Bindings): { key: string; entries(): GroupEntry<GPUBindGroupEntry>[] } {
    const { textures, samplers } = resolveTextures(kernel, given);
    kernel.textures.forEach((binding, index) => checkFiltering(this.gpu.features, binding, textures[index]));
    const held = textures.map((texture) => this.get(texture));
    return {
      key: [...textures.map(({ id }) => id), ...samplers.map(({ filter, address }) => filter + address)].join(),
      entries: () => [
        ...kernel.textures.map((each, index) => ({
          group: each.group,
          binding: each.binding,
          resource: held[index].createView({ dimension: viewDimension(each) }),
        })),
        ...kernel.samplers.map(({ group, binding }, index) => ({
          group,
          binding,
          resource: this.sampler(samplers[index]),
        })),
      ],
    };
  }

  private sampler({ filter, address }: Sampler): GPUSampler {
    return this.gpu.createSampler({
      magFilter: filter,
      minFilter: filter,
      addressModeU: address,
      addressModeV: address,
    });
  }

  writing(target: Texture): (bytes: Uint8Array) => void {
    const texture = this.get(target);
    const { width, height, layers } = target;
    return ({ buffer, byteOffset }) => {
      const layout = { offset: byteOffset, bytesPerRow: rowBytes(target), rowsPerImage: height };
      this.gpu.queue.writeTexture({ texture }, buffer, layout, [width, height, layers]);
    };
  }

  copying(source: Texture, target: Texture): Encode {
    const [from, to] = [this.get(source), this.get(target)];
    const { width, height, layers } = source;
    return (encoder) => encoder.copyTextureToTexture({ texture: from }, { texture: to }, [width, height, layers]);
  }

  /** A copy between a texture and its rows in a buffer. Rows that are not aligned go one by one. */
  copyingRows(direction: 'to-buffer' | 'to-texture', whole: Texture, buffer: GPUBuffer, offset: number): Encode {
    const texture = this.get(whole);
    const { width, height, layers } = whole;
    const bytesPerRow = rowBytes(whole);
    return (encoder) => {
      const copy = (rows: GPUTexelCopyBufferLayout, origin: number[], size: number[]): void => {
        if (direction === 'to-buffer') encoder.copyTextureToBuffer({ texture, origin }, { buffer, ...rows }, size);
        else encoder.copyBufferToTexture({ buffer, ...rows }, { texture, origin }, size);
      };
      if (bytesPerRow % ROW_ALIGNMENT === 0)
        return copy({ offset, bytesPerRow, rowsPerImage: height }, [0, 0, 0], [width, height, layers]);
      for (let row = 0; row < height * layers; row++)
        copy({ offset: offset + row * bytesPerRow }, [0, row % height, Math.floor(row / height)], [width, 1, 1]);
    };
  }

  clearing(target: Texture): Encode {
    const texture = this.get(target);
    const buffer = (this.zeros ??= this.gpu.createBuffer({ size: ZERO_BYTES, usage: GPUBufferUsage.COPY_SRC }));
    const { width, height, layers } = target;
    const bytesPerRow = roundUp(rowBytes(target), ROW_ALIGNMENT);
    const band = Math.floor(ZERO_BYTES / bytesPerRow);
    return (encoder) => {
      for (let layer = 0; layer < layers; layer++) {
        for (let y = 0; y < height; y += band) {
          const size = [width, Math.min(band, height - y)];
          encoder.copyBufferToTexture({ buffer, bytesPerRow }, { texture, origin: [0, y, layer] }, size);
        }
      }
    };
  }

  destroy(): void {
    for (const resource of [this.zeros, ...this.textures.values()]) resource?.destroy();
    this.textures.clear();
  }
}
