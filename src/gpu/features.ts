import { findEnable, tryParseModule } from '../wgsl/module';
import type { TextureBinding } from '../wgsl/reflect-textures';
import type { Source } from '../wgsl/source';
import { TEXEL_FORMATS } from '../wgsl/texels';
import { type Kernel, NeedsModelError, type Texture } from './machine';

// What a kernel needs of WebGPU's optional features. Where a GPU lacks one, the model runs the kernel.

/** Each is asked for where the adapter has it. */
export const KERNEL_FEATURES = [
  'subgroups',
  'shader-f16',
  'float32-filterable',
  'bgra8unorm-storage',
  'texture-formats-tier1',
  'texture-formats-tier2',
] as GPUFeatureName[];

const ALWAYS_READ_WRITE = /^r32/;
const READ_WRITE_IN_TIER_2 = /^rgba(?!8snorm)/;

/** Whether a text enables `f16`, and the GPU's compiler would refuse it for that alone. */
export function lacksF16(features: ReadonlySet<string>, source: Source): boolean {
  if (features.has('shader-f16') || !source.text.includes('f16')) return false;
  const module = tryParseModule(source);
  // A text with a fault of syntax should hear of that fault.
  return module ? findEnable(module, 'f16') !== undefined : /^\s*enable\b[^;]*\bf16\b/m.test(source.text);
}

function hasStorageAccess(features: GPUSupportedFeatures, { access, format }: TextureBinding): boolean {
  if (access === 'sampled') return true;
  if (format === 'bgra8unorm') return access === 'write' && features.has('bgra8unorm-storage');
  if (access !== 'read_write' || ALWAYS_READ_WRITE.test(format)) return true;
  return features.has('texture-formats-tier2') && READ_WRITE_IN_TIER_2.test(format);
}

export function checkStorageAccess(features: GPUSupportedFeatures, { textures }: Kernel): void {
  const refused = textures.find((binding) => !hasStorageAccess(features, binding));
  if (!refused) return;
  const { name, format, access } = refused;
  throw new NeedsModelError(`'${name}' needs ${access} access to ${format} texels, which this GPU lacks`);
}

export function checkFiltering(features: GPUSupportedFeatures, binding: TextureBinding, { format }: Texture): void {
  const { scalar, packing } = TEXEL_FORMATS[format];
  const needed = binding.access === 'sampled' && binding.filtered && scalar === 'f32' && !packing;
  if (needed && !features.has('float32-filterable'))
    throw new NeedsModelError(`'${binding.name}' is sampled, and this GPU cannot sample ${format} texels`);
}
