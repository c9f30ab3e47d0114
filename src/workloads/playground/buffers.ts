import { formatCount } from '../../format/units';
import { Refusal } from '../../input/refusal';
import type { Layout, Scalar } from '../../wgsl/layout';
import type { Binding } from '../../wgsl/reflect';
import { hash, randomStream, toUnit } from '../common/random';
import { type Names, evaluateCount } from './formula';
import type { BufferSpec } from './params';
import { MAX_SCALARS, type SourceData, cellsOf, testCard } from './source-data';

const LISTED_GAPS = 4;

interface Slot {
  word: number;
  scalar: Scalar;
}

/** A buffer as a list of scalars without padding: a `head`, and then `length` elements. */
export interface BufferPlan {
  name: string;
  spec: BufferSpec;
  head: Slot[];
  element: Slot[];
  stride: number;
  length: number;
  /** Whether the kernel leaves the length to the host. */
  sized: boolean;
  scalars: number;
  bytes: number;
  /** What a list, the input or the test card puts in it. */
  given?: ArrayLike<number>;
}

function slotsOf(layout: Layout, word = 0): Slot[] {
  if (layout.kind === 'scalar') return [{ word, scalar: layout.scalar }];
  if (layout.kind === 'struct') return layout.members.flatMap((each) => slotsOf(each.layout, word + each.offset / 4));
  return Array.from({ length: layout.count ?? 0 }, (_, k) =>
    slotsOf(layout.element, word + (k * layout.stride) / 4),
  ).flat();
}

/** A pixel is one packed word for a lone integer, its brightness for a lone float, and otherwise a channel for each scalar. */
function pixelScalars(pixels: Float64Array, element: Slot[]): Float64Array {
  const [{ scalar }] = element;
  if (element.length === 1 && scalar !== 'f32') return scalar === 'u32' ? pixels : pixels.map((pixel) => pixel | 0);
  const channel = (pixel: number, k: number): number =>
    k > 3 ? 0 : ((pixel >>> (8 * k)) & 255) / (scalar === 'f32' ? 255 : 1);
  return new Float64Array(pixels.length * element.length).map((_, index) => {
    const pixel = pixels[Math.floor(index / element.length)];
    if (element.length > 1) return channel(pixel, index % element.length);
    return 0.2126 * channel(pixel, 0) + 0.7152 * channel(pixel, 1) + 0.0722 * channel(pixel, 2);
  });
}

function givenScalars(
  name: string,
  spec: BufferSpec,
  element: Slot[],
  names: Names,
  data?: SourceData,
): ArrayLike<number> | undefined {
  if (Array.isArray(spec.fill)) return spec.fill;
  if (spec.fill === 'pattern') {
    const [rows, columns] = [names.get('rows')!, names.get('columns')!];
    refuseIfLarge(name, rows * columns * element.length);
    return pixelScalars(testCard(rows, columns).cells, element);
  }
  if (spec.fill !== 'input') return undefined;
  if (!data) throw new Refusal(`'${name}' is filled from the input, and there is none. Choose a table or an image.`);
  return data.kind === 'image' ? pixelScalars(data.cells, element) : cellsOf(data, spec.column);
}

function refuseIfLarge(name: string, words: number): void {
  if (words <= MAX_SCALARS) return;
  throw new Refusal(`'${name}' would hold ${formatCount(words)} words, and the limit is ${formatCount(MAX_SCALARS)}.`);
}

export function planBuffer({ name, layout }: Binding, spec: BufferSpec, names: Names, data?: SourceData): BufferPlan {
  refuseIfLarge(name, layout.size / 4);
  const last = layout.kind === 'struct' ? layout.members.at(-1)! : { layout, offset: 0 };
  const array =
    last.layout.kind === 'array' && (last.layout === layout || !last.layout.count) ? last.layout : undefined;
  const head = array && array !== layout ? slotsOf(layout) : [];
  const element = array ? slotsOf(array.element, last.offset / 4) : slotsOf(layout);
  const stride = (array?.stride ?? layout.size) / 4;
  const given = givenScalars(name, spec, element, names, data);
  const sized = array !== undefined && !array.count;
  const asked = spec.length ?? (given ? Math.max(1, (given.length - head.length) / element.length) : 'n');
  const length = sized ? evaluateCount(asked, names, `the length of '${name}'`) : (array?.count ?? 1);
  if (length === 0) throw new Refusal(`'${name}' has length 0, and a buffer needs at least one element.`);
  const bytes = Math.max(layout.size, sized ? last.offset + 4 * length * stride : 0);
  refuseIfLarge(name, bytes / 4);
  const scalars = head.length + length * element.length;
  return { name, spec, head, element, stride, length, sized, scalars, bytes, given };
}

export function hasFloats({ head, element }: BufferPlan): boolean {
  return [...head, ...element].some(({ scalar }) => scalar === 'f32');
}

/** Where an element has padding: its size, and its gaps in bytes. */
export function paddingOf({ element, stride }: BufferPlan): string | undefined {
  if (element.length === stride) return undefined;
  const starts = element.map(({ word }) => 4 * (word - element[0].word));
  const gaps = starts.flatMap((start, k) => {
    const next = starts[k + 1] ?? 4 * stride;
    return next > start + 4 ? [`${start + 4} to ${next - 1}`] : [];
  });
  const listed = gaps.length > LISTED_GAPS ? [...gaps.slice(0, LISTED_GAPS), 'more'] : gaps;
  return `${formatCount(4 * stride)} bytes, with padding at bytes ${new Intl.ListFormat('en').format(listed)}`;
}

/** The word and type of a buffer's k-th scalar. */
export function slotOf({ head, element, stride }: BufferPlan, k: number): Slot {
  if (k < head.length) return head[k];
  const { word, scalar } = element[(k - head.length) % element.length];
  return { word: word + Math.floor((k - head.length) / element.length) * stride, scalar };
}

function viewsOf(bytes: ArrayBuffer): Record<Scalar, Uint32Array | Int32Array | Float32Array> {
  return {
    u32: new Uint32Array(bytes),
    i32: new Int32Array(bytes),
    f32: new Float32Array(bytes),
    bool: new Uint32Array(bytes),
    get f16(): never {
      throw new Refusal('A buffer of the playground cannot hold f16.');
    },
  };
}

export function fits(value: number, scalar: Scalar): boolean {
  if (scalar === 'f32') return Number.isFinite(Math.fround(value));
  return value === (scalar === 'i32' ? value | 0 : value >>> 0);
}

export function checkGiven(plan: BufferPlan): void {
  const { name, given = [], scalars } = plan;
  for (let k = 0; k < Math.min(given.length, scalars); k++) {
    const { scalar } = slotOf(plan, k);
    if (!fits(given[k], scalar))
      throw new Refusal(`Value ${k + 1} for '${name}' is ${given[k]}, which ${scalar} cannot hold.`);
  }
}

/** A buffer's bytes before the first pass. */
export function initialContents(plan: BufferPlan, seed: number): Uint8Array {
  const { name, given, spec, scalars } = plan;
  const bytes = new Uint8Array(plan.bytes);
  if ((spec.fill ?? 'zeros') === 'zeros') return bytes;
  const views = viewsOf(bytes.buffer);
  const random = randomStream(
    seed,
    [...name].reduce((mixed, letter) => hash(mixed + letter.codePointAt(0)!), 0),
  );
  const draw = (k: number, scalar: Scalar): number => {
    const [low, high] = spec.range ?? [0, scalar === 'f32' ? 1 : 2 ** 32];
    if (scalar === 'f32') return low + toUnit(random(k)) * (high - low);
    return Math.floor(low + (random(k) / 2 ** 32) * (high - low));
  };
  for (let k = 0; k < Math.min(scalars, given?.length ?? scalars); k++) {
    const { word, scalar } = slotOf(plan, k);
    views[scalar][word] = given ? given[k] : spec.fill === 'iota' ? k : draw(k, scalar);
  }
  return bytes;
}

export function scalarsOf(plan: BufferPlan, bytes: ArrayBuffer): Float64Array {
  const views = viewsOf(bytes);
  const values = new Float64Array(plan.scalars);
  for (let k = 0; k < values.length; k++) {
    const { word, scalar } = slotOf(plan, k);
    values[k] = views[scalar][word];
  }
  return values;
}
