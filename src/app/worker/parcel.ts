import { transferHandlers } from 'comlink';

// Copying a large answer or picture out of a message would hold up the page. In a parcel, large typed arrays are handed
// over whole, and a long list of numbers becomes a list again only when something reads it.

const LONG = 2 ** 14;
const MAX_LEVELS = 5;
const MAX_FIELDS = 64;

class Parcel {
  constructor(readonly content: unknown) {}
}

/** Marks an argument or a result of a call across the worker's boundary. It arrives as itself. */
export function parcel<T>(content: T): T {
  return new Parcel(content) as T;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function pack(value: unknown, buffers: ArrayBuffer[], levels: number): unknown {
  const handOver = (copy: ArrayBufferView): ArrayBufferView => (buffers.push(copy.buffer as ArrayBuffer), copy);
  if (ArrayBuffer.isView(value)) return value.byteLength < 8 * LONG ? value : handOver((value as Uint8Array).slice());
  if (Array.isArray(value) && value.length >= LONG && value.every((item) => typeof item === 'number'))
    return { packedNumbers: handOver(new Float64Array(value)) };
  if (!levels || !isRecord(value) || Object.keys(value).length > MAX_FIELDS) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, pack(field, buffers, levels - 1)]));
}

function unpack(value: unknown, levels: number): unknown {
  if (!levels || !isRecord(value)) return value;
  for (const [key, field] of Object.entries(value)) {
    const packed = isRecord(field) ? field.packedNumbers : undefined;
    let numbers: number[] | undefined;
    if (packed instanceof Float64Array) Object.defineProperty(value, key, { get: () => (numbers ??= listOf(packed)) });
    else unpack(field, levels - 1);
  }
  return value;
}

/** Several times faster than `Array.from`. */
function listOf(packed: Float64Array): number[] {
  const numbers = Array<number>(packed.length);
  for (let i = 0; i < packed.length; i++) numbers[i] = packed[i];
  return numbers;
}

transferHandlers.set('parcel', {
  canHandle: (value): value is Parcel => value instanceof Parcel,
  serialize(value) {
    const buffers: ArrayBuffer[] = [];
    return [pack((value as Parcel).content, buffers, MAX_LEVELS), buffers];
  },
  deserialize: (packed) => unpack(packed, MAX_LEVELS),
});
