import { formatBytes, formatCount } from '../../format/units';
import { Refusal } from '../../input/refusal';
import type { Layout, Scalar } from '../../wgsl/layout';
import type { Binding } from '../../wgsl/reflect';

const LISTED_GAPS = 4;
/** WebGPU binds no more on any adapter. */
const MAX_BYTES = 2 ** 32;
/** The parts of an element are listed one by one. */
const MAX_ELEMENT_BYTES = 2 ** 26;

export interface Slot {
  /** In bytes. */
  offset: number;
  scalar: Scalar;
}

/** A buffer's type as a list of scalars without padding: a `head`, and then elements that lie `stride` bytes apart. */
export interface BufferType {
  head: Slot[];
  element: Slot[];
  stride: number;
  /** The elements, unless the kernel leaves their number to the host. */
  fixedLength?: number;
  /** The one type of a buffer that is a plain list, with no padding. */
  plain?: Scalar;
}

export interface BufferShape extends BufferType {
  name: string;
  length: number;
  scalars: number;
  bytes: number;
}

/** A buffer's numbers in order, without padding. */
export type Scalars = Float64Array | Float32Array | Int32Array | Uint32Array;

const ARRAYS = { u32: Uint32Array, i32: Int32Array, f32: Float32Array, bool: Uint32Array };

function slotsOf(layout: Layout, offset = 0): Slot[] {
  if (layout.kind === 'scalar') return [{ offset, scalar: layout.scalar }];
  if (layout.kind === 'struct') return layout.members.flatMap((each) => slotsOf(each.layout, offset + each.offset));
  return Array.from({ length: layout.count ?? 0 }, (_, k) =>
    slotsOf(layout.element, offset + k * layout.stride),
  ).flat();
}

function refuseIfLarge(name: string, bytes: number, limit: number): void {
  if (bytes > limit)
    throw new Refusal(`${name} would hold ${formatBytes(bytes)}, and the limit is ${formatBytes(limit)}.`);
}

export function bufferType({ name, layout }: Pick<Binding, 'name' | 'layout'>): BufferType {
  const last = layout.kind === 'struct' ? layout.members.at(-1)! : { layout, offset: 0 };
  const array =
    last.layout.kind === 'array' && (last.layout === layout || !last.layout.count) ? last.layout : undefined;
  const stride = array?.stride ?? layout.size;
  refuseIfLarge(`An element of '${name}'`, Math.max(stride, last.offset), MAX_ELEMENT_BYTES);
  const head = array && array !== layout ? slotsOf(layout) : [];
  const element = array ? slotsOf(array.element, last.offset) : slotsOf(layout);
  const [{ scalar }] = element;
  const isPlain =
    stride === 4 * element.length &&
    [...head, ...element].every((slot, k) => slot.scalar === scalar && slot.offset === 4 * k);
  return { head, element, stride, fixedLength: array ? array.count : 1, plain: isPlain ? scalar : undefined };
}

export function bufferShape({ name, layout }: Binding, type: BufferType, length: number): BufferShape {
  if (length === 0) throw new Refusal(`'${name}' has length 0, and a buffer needs at least one element.`);
  const bytes = Math.max(layout.size, type.fixedLength ? 0 : type.element[0].offset + length * type.stride);
  refuseIfLarge(`'${name}'`, bytes, MAX_BYTES);
  return { ...type, name, length, scalars: type.head.length + length * type.element.length, bytes };
}

export function isFloat(scalar: Scalar): boolean {
  return scalar === 'f32';
}

export function hasFloats({ head, element }: BufferType): boolean {
  return head.some(({ scalar }) => isFloat(scalar)) || element.some(({ scalar }) => isFloat(scalar));
}

/** Where an element has padding: its size, and its gaps in bytes. */
export function paddingOf({ element, stride }: BufferType): string | undefined {
  if (4 * element.length === stride) return undefined;
  const starts = element.map(({ offset }) => offset - element[0].offset);
  const gaps = starts.flatMap((start, k) => {
    const next = starts[k + 1] ?? stride;
    return next > start + 4 ? [`${start + 4} to ${next - 1}`] : [];
  });
  const listed = gaps.length > LISTED_GAPS ? [...gaps.slice(0, LISTED_GAPS), 'more'] : gaps;
  return `${formatCount(stride)} bytes, with padding at bytes ${new Intl.ListFormat('en').format(listed)}`;
}

/** The type of a buffer's k-th scalar. */
export function scalarAt({ head, element, plain }: BufferType, k: number): Scalar {
  return plain ?? (k < head.length ? head[k] : element[(k - head.length) % element.length]).scalar;
}

/** The byte at which a buffer's k-th scalar starts. */
export function offsetAt({ head, element, stride }: BufferType, k: number): number {
  if (k < head.length) return head[k].offset;
  const index = Math.floor((k - head.length) / element.length);
  return element[k - head.length - index * element.length].offset + index * stride;
}

/** How many of a buffer's scalars start before a byte. */
export function scalarsBefore(shape: BufferShape, byte: number): number {
  let [low, high] = [0, shape.scalars];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (offsetAt(shape, middle) < byte) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function fits(value: number, scalar: Scalar): boolean {
  if (isFloat(scalar)) return Number.isFinite(Math.fround(value));
  return value === (scalar === 'i32' ? value | 0 : value >>> 0);
}

/** The nearest value that a scalar can hold, where it is a float. */
export function roundTo(scalar: Scalar, value: number): number {
  return isFloat(scalar) ? Math.fround(value) : value;
}

function viewsOf({ buffer, byteOffset, length }: Int32Array): Record<Scalar, Scalars> {
  const views = Object.entries(ARRAYS).map(([scalar, View]) => [
    scalar,
    new View(buffer as ArrayBuffer, byteOffset, length),
  ]);
  return Object.fromEntries(views);
}

/** Stores the scalars from `first` on in `words`, which are the buffer's from the byte `start` on. */
export function encode(
  type: BufferType,
  values: ArrayLike<number>,
  first: number,
  words: Int32Array,
  start: number,
): void {
  const views = viewsOf(words);
  if (type.plain) return views[type.plain].set(values, (offsetAt(type, first) - start) / 4);
  for (let k = 0; k < values.length; k++)
    views[scalarAt(type, first + k)][(offsetAt(type, first + k) - start) / 4] = values[k];
}

/** The reverse of `encode`. A plain list is not copied. */
export function decode(type: BufferType, first: number, count: number, words: Int32Array, start: number): Scalars {
  const views = viewsOf(words);
  const at = (k: number): number => (offsetAt(type, first + k) - start) / 4;
  if (type.plain) return views[type.plain].subarray(at(0), at(0) + count);
  const values = new Float64Array(count);
  for (let k = 0; k < count; k++) values[k] = views[scalarAt(type, first + k)][at(k)];
  return values;
}
