import { GUARD_BUDGET, GUARD_REPORT, guardLoops } from '../wgsl/guard';
import { type Module, type Overrides, parseModule, specialize } from '../wgsl/module';
import { declaredBindings, reflect } from '../wgsl/reflect';
import { KernelError, type Source } from '../wgsl/source';
import type { Device } from './device';
import type { Kernel } from './machine';
import { checkKernel } from './rules';

/** A kernel with what WebGPU needs to run it. Under a loop guard, `kernel` has the guard's bindings too. */
export interface Pipeline {
  source: Source;
  kernel: Kernel;
  pipeline: GPUComputePipeline;
  layouts: GPUBindGroupLayout[];
}

const CACHED = 128;
const BUFFER_TYPES = { uniform: 'uniform', read: 'read-only-storage', read_write: 'storage' } as const;
const caches = new WeakMap<Device, Map<string, Promise<unknown>>>();

/** Keeps the most recently used results, so that a run of unchanged text compiles nothing. */
function cached<T>(device: Device, parts: unknown[], make: () => Promise<T>): Promise<T> {
  const cache = caches.get(device) ?? new Map<string, Promise<unknown>>();
  caches.set(device, cache);
  const key = JSON.stringify(parts);
  const result = cache.get(key) ?? make();
  cache.delete(key);
  cache.set(key, result);
  if (cache.size > CACHED) cache.delete(cache.keys().next().value!);
  return result as Promise<T>;
}

function compileShader(device: Device, source: Source): Promise<GPUShaderModule> {
  return cached(device, ['shader', source], async () => {
    const { shader, diagnostics } = await device.validate(source);
    if (diagnostics.some(({ severity }) => severity === 'error')) {
      throw new KernelError(diagnostics.filter(({ severity }) => severity !== 'warning'));
    }
    return shader;
  });
}

/** The real compiler speaks first: its messages are the better ones, and the parser then meets only valid text. */
function parseValid(device: Device, source: Source): Promise<Module> {
  return cached(device, ['module', source], () => compileShader(device, source).then(() => parseModule(source)));
}

function withGuard(module: Module, entry: string): Module {
  const firstFree = Math.max(-1, ...declaredBindings(module).map(({ binding }) => binding)) + 1;
  return parseModule(guardLoops(module, entry, firstFree));
}

export function isGuardBinding(name: string): boolean {
  return name === GUARD_BUDGET || name === GUARD_REPORT;
}

/** The layout comes from reflection, so a binding that the kernel stops using never breaks a bind group. */
export function compilePipeline(
  device: Device,
  source: Source,
  entry: string,
  overrides: Overrides,
  guarded: boolean,
): Promise<Pipeline> {
  return cached(device, ['pipeline', source, entry, overrides, guarded], async () => {
    const plain = specialize(await parseValid(device, source), overrides);
    const module = guarded ? withGuard(plain, entry) : plain;
    const kernel = reflect(module, entry);
    checkKernel(kernel, device.info.limits);
    const shader = await compileShader(device, module.source);
    const groups = Math.max(-1, ...kernel.bindings.map(({ group }) => group)) + 1;
    if (groups > device.gpu.limits.maxBindGroups) {
      const message = `@group must be below ${device.gpu.limits.maxBindGroups}`;
      throw new KernelError([{ ...kernel.bindings[kernel.bindings.length - 1].place, severity: 'error', message }]);
    }
    const layouts = Array.from({ length: groups }, (_, index) =>
      device.gpu.createBindGroupLayout({
        entries: kernel.bindings
          .filter(({ group }) => group === index)
          .map(({ binding, access }) => ({
            binding,
            visibility: GPUShaderStage.COMPUTE,
            buffer: { type: BUFFER_TYPES[access], hasDynamicOffset: access === 'uniform' },
          })),
      }),
    );
    const layout = device.gpu.createPipelineLayout({ bindGroupLayouts: layouts });
    const pipeline = await device.gpu
      .createComputePipelineAsync({ layout, compute: { module: shader, entryPoint: entry } })
      .catch((error: Error) => {
        throw new KernelError([{ ...kernel.place, severity: 'error', message: error.message.split('\n')[0] }]);
      });
    return { source, kernel, pipeline, layouts };
  });
}
