import { formatBytes } from '../format/units';
import { type HostValue, pack, roundUp } from '../wgsl/layout';
import type { Binding } from '../wgsl/reflect';
import { type Place, errorAtPlace } from '../wgsl/source';
import { TEXEL_FORMATS } from '../wgsl/texels';
import {
  BINDING_ALIGNMENT,
  type Bindings,
  type Buffer,
  type Grid,
  type Kernel,
  LimitError,
  type Limits,
  isTexture,
} from './machine';
import { checkTextureCounts, givenFor } from './texture-rules';

// WebGPU's rules for allocations, kernels and dispatches. Both machines hold a host program to them, in plain words.

// WebGPU's default limits, where the lab asks no device for more.
const MAX_WORKGROUP_DEPTH = 64;
const MAX_GROUPS = 4;
const MAX_BINDINGS = 1000;
const MAX_UNIFORMS = 12;
const MAX_UNIFORM_BYTES = 2 ** 16;

function refuse(place: Place, message: string): never {
  throw errorAtPlace(place, message);
}

export function isBuffer(value: Bindings[string]): value is Buffer {
  return typeof value === 'object' && 'label' in value && typeof value.label === 'string';
}

export function isIndirect(grid: Grid): grid is { indirect: Buffer } {
  return typeof grid === 'object' && 'indirect' in grid;
}

/** The size that an allocation really gets. */
export function allocationBytes(label: string, bytes: number, limits: Limits): number {
  if (bytes > limits.bufferBytes) {
    const limit = formatBytes(limits.bufferBytes);
    throw new LimitError(`'${label}' needs ${formatBytes(bytes)}, and a buffer holds at most ${limit} here.`);
  }
  return Math.max(4, roundUp(bytes, 4));
}

export function checkWrite(target: Buffer, data: ArrayBufferView): void {
  if (data.byteLength > target.bytes) throw new RangeError(`${data.byteLength} bytes do not fit '${target.label}'`);
  if (isTexture(target) && data.byteLength < target.bytes)
    throw new RangeError(`${data.byteLength} bytes do not fill the texture '${target.label}'`);
}

export function checkCopy(source: Buffer, target: Buffer): void {
  if (source.bytes > target.bytes) throw new RangeError(`'${source.label}' does not fit '${target.label}'`);
  if (isTexture(target) && source.bytes < target.bytes)
    throw new RangeError(`'${source.label}' does not fill the texture '${target.label}'`);
  const textures = [source, target].filter(isTexture);
  if (new Set(textures.map(({ format, width, height, layers }) => `${format} ${width} ${height} ${layers}`)).size > 1)
    throw new RangeError(`the textures '${source.label}' and '${target.label}' differ in format or size`);
  if (textures.some(({ format }) => (source.offset + target.offset) % TEXEL_FORMATS[format].bytes))
    throw new RangeError(`a copy from '${source.label}' to '${target.label}' must start at a whole texel`);
}

export function checkKernel(kernel: Kernel, limits: Limits): void {
  const { entry, place, workgroupSize, lanes, workgroupBytes, bindings } = kernel;
  if (!workgroupSize.every((side) => Number.isInteger(side) && side > 0))
    refuse(place, 'each side of @workgroup_size must be a whole number above 0');
  if (lanes > limits.lanes)
    refuse(place, `a workgroup of ${lanes} invocations is too large: the limit here is ${limits.lanes}`);
  if (workgroupSize[2] > MAX_WORKGROUP_DEPTH)
    refuse(place, `the third side of @workgroup_size is ${workgroupSize[2]}: the limit is ${MAX_WORKGROUP_DEPTH}`);
  const slots = [...bindings, ...kernel.textures, ...kernel.samplers];
  const outside = slots.find(({ group, binding }) => group >= MAX_GROUPS || binding >= MAX_BINDINGS);
  if (outside) refuse(outside.place, `@group must be below ${MAX_GROUPS}, and @binding below ${MAX_BINDINGS}`);
  const uniforms = bindings.filter(({ access }) => access === 'uniform');
  if (uniforms.length > MAX_UNIFORMS)
    refuse(place, `'${entry}' uses ${uniforms.length} uniforms: the limit is ${MAX_UNIFORMS}. Gather some in a struct`);
  const large = uniforms.find(({ layout }) => layout.size > MAX_UNIFORM_BYTES);
  if (large) refuse(large.place, `a uniform holds at most ${formatBytes(MAX_UNIFORM_BYTES)}: use var<storage>`);
  if (workgroupBytes > limits.workgroupBytes) {
    const [needed, limit] = [workgroupBytes, limits.workgroupBytes].map(formatBytes);
    refuse(place, `'${entry}' uses ${needed} of workgroup memory: the limit here is ${limit}`);
  }
  const buffers = bindings.length - uniforms.length;
  if (buffers > limits.storageBuffers)
    refuse(place, `'${entry}' uses ${buffers} storage buffers: the limit here is ${limits.storageBuffers}`);
  checkTextureCounts(kernel, limits);
}

/** The three counts of a direct dispatch. */
export function workgroupCounts(grid: Exclude<Grid, { indirect: Buffer }>, limits: Limits): [number, number, number] {
  const [x, y = 1, z = 1] = typeof grid === 'number' ? [grid] : grid;
  if (Math.max(x, y, z) > limits.workgroups) {
    throw new LimitError(
      `A dispatch of ${x} × ${y} × ${z} workgroups passes the limit of ${limits.workgroups} a dimension.`,
    );
  }
  return [x, y, z];
}

function checkRange({ name, place, layout }: Binding, buffer: Buffer, limits: Limits): void {
  if (buffer.bytes < layout.size) {
    refuse(place, `'${name}' needs at least ${layout.size} bytes, and its buffer has ${buffer.bytes}`);
  }
  if (buffer.offset % BINDING_ALIGNMENT) {
    throw new RangeError(`'${name}' is bound at byte ${buffer.offset}, not at a multiple of ${BINDING_ALIGNMENT}`);
  }
  if (buffer.bytes > limits.bindingBytes) {
    const limit = formatBytes(limits.bindingBytes);
    throw new LimitError(`'${name}' needs ${formatBytes(buffer.bytes)}, and a binding holds at most ${limit} here.`);
  }
}

/** What the host gave for each of the kernel's bindings, in the kernel's order. */
export function resolveBindings(kernel: Kernel, given: Bindings, grid: Grid, limits: Limits): (Buffer | HostValue)[] {
  const values = kernel.bindings.map((binding) => {
    const value = givenFor(binding, given) as Buffer | HostValue;
    if (isTexture(value))
      refuse(binding.place, `'${binding.name}' is a buffer here, and the host program gives a texture`);
    if (isBuffer(value)) checkRange(binding, value, limits);
    else if (binding.access !== 'uniform') refuse(binding.place, `'${binding.name}' must be a var<uniform>`);
    return value;
  });
  const indirect = isIndirect(grid) ? grid.indirect : undefined;
  kernel.bindings.forEach(({ access, name, place }, index) => {
    if (access !== 'read_write') return;
    const written = values[index] as Buffer;
    const clashes = (other: Buffer | HostValue, at: number): boolean =>
      at !== index &&
      isBuffer(other) &&
      other.id === written.id &&
      (kernel.bindings[at].access !== 'read_write' ||
        (other.offset < written.offset + written.bytes && written.offset < other.offset + other.bytes));
    if (values.some(clashes) || indirect?.id === written.id) {
      refuse(place, `'${name}' cannot be read_write, because this dispatch uses its buffer in another way too`);
    }
  });
  return values;
}

/** Writes a plain value as the kernel's declaration lays it out. */
export function packUniform({ name, place, layout }: Binding, value: HostValue, view: DataView, at: number): void {
  pack(layout, value, view, at, (member) => refuse(place, `the host program gives '${name}' no member '${member}'`));
}
