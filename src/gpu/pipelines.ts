import QuickLRU from 'quick-lru';
import { excerptOf } from '../wgsl/edits/excerpt';
import { type GuardedLoop, guardLoops } from '../wgsl/edits/guard';
import { type Overrides, parseModule } from '../wgsl/module';
import { type Binding, reflect, sortBindings } from '../wgsl/reflect';
import { type Source, errorAtPlace, throwIfInvalid } from '../wgsl/source';
import type { Device } from './device';
import { checkStorageAccess, lacksF16 } from './features';
import { textureLayouts } from './gpu-textures';
import { type Kernel, NeedsModelError } from './machine';
import { checkKernel } from './rules';

interface Compiled {
  pipeline: Promise<GPUComputePipeline>;
  layouts: GPUBindGroupLayout[];
}

/** A kernel with what WebGPU needs to run it. */
export interface Pipeline extends Compiled {
  kernel: Kernel;
  /** `kernel` with the loop guard's bindings, where it has a guard. */
  bound: Kernel;
  guardedLoops: GuardedLoop[];
}

const MAX_CACHED_PIPELINES = 64;
const MAX_DYNAMIC_UNIFORMS = 8;
const BUFFER_TYPES = { uniform: 'uniform', read: 'read-only-storage', read_write: 'storage' } as const;
/** By each entry point's own text, so that an edit compiles only the kernels that it reaches. */
const caches = new WeakMap<Device, QuickLRU<string, Compiled>>();

/** With few uniforms, as nearly always, one bind group serves all dispatches, and only their offsets change. */
export function hasDynamicOffsets(bindings: Binding[]): boolean {
  return bindings.filter(({ access }) => access === 'uniform').length <= MAX_DYNAMIC_UNIFORMS;
}

/** The layout comes from reflection, so a binding that the kernel stops using never breaks a bind group. */
function layoutsOf({ gpu }: Device, kernel: Kernel): GPUBindGroupLayout[] {
  const dynamic = hasDynamicOffsets(kernel.bindings);
  const buffers = kernel.bindings.map(({ group, binding, access }) => ({
    group,
    binding,
    buffer: { type: BUFFER_TYPES[access], hasDynamicOffset: access === 'uniform' && dynamic },
  }));
  const entries = [...buffers, ...textureLayouts(kernel)].map((entry) => ({
    ...entry,
    visibility: GPUShaderStage.COMPUTE,
  }));
  const groups = Math.max(-1, ...entries.map(({ group }) => group)) + 1;
  return Array.from({ length: groups }, (_, index) =>
    gpu.createBindGroupLayout({ entries: entries.filter(({ group }) => group === index) }),
  );
}

function compileText(device: Device, code: string, kernel: Kernel): Compiled {
  const { entry } = kernel;
  const { gpu } = device;
  const cache = caches.get(device) ?? new QuickLRU<string, Compiled>({ maxSize: MAX_CACHED_PIPELINES });
  caches.set(device, cache);
  const key = `${entry} ${code}`;
  if (cache.has(key)) return cache.get(key)!;
  // Whatever is wrong here also rejects the pipeline, and must not be taken for a fault of a later command.
  gpu.pushErrorScope('validation');
  try {
    const layouts = layoutsOf(device, kernel);
    const layout = gpu.createPipelineLayout({ bindGroupLayouts: layouts });
    const compute = { module: gpu.createShaderModule({ code }), entryPoint: entry };
    const compiled = { pipeline: gpu.createComputePipelineAsync({ layout, compute }), layouts };
    cache.set(key, compiled);
    return compiled;
  } finally {
    gpu.popErrorScope().catch(() => undefined);
  }
}

async function build(
  device: Device,
  source: Source,
  entry: string,
  overrides: Overrides,
  guarded: boolean,
): Promise<Pipeline> {
  const module = excerptOf(parseModule(source), entry, overrides);
  const kernel = reflect(module, entry);
  const guard = guarded ? guardLoops(module, kernel) : undefined;
  const bound = { ...kernel, bindings: sortBindings([...kernel.bindings, ...(guard?.bindings ?? [])]) };
  checkKernel(bound, device.info.limits);
  checkStorageAccess(device.gpu.features, kernel);
  const compiled = compileText(device, (guard ?? module.source).text, bound);
  const pipeline = compiled.pipeline.catch(async (error: Error) => {
    throwIfInvalid(await device.validate(module.source));
    throw errorAtPlace(kernel.place, error.message.split('\n')[0]);
  });
  // Where the text is invalid, nobody waits for its pipeline.
  pipeline.catch(() => undefined);
  return { pipeline, layouts: compiled.layouts, kernel, bound, guardedLoops: guard?.loops ?? [] };
}

/** Waits only for the text to be validated, whose messages come first. The driver is at work from the start, and may still be. */
export async function compilePipeline(...request: Parameters<typeof build>): Promise<Pipeline> {
  const [device, source] = request;
  if (lacksF16(device.gpu.features, source)) throw new NeedsModelError('the kernel uses f16, which this GPU lacks');
  const building = build(...request);
  building.catch(() => undefined);
  throwIfInvalid(await device.validate(source));
  return building;
}
