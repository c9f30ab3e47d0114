// NumPy's .npy format, versions 1 to 3: a header that is a Python dict, and then the values.
import { formatCount } from '../format/units';
import { Refusal, quote } from './refusal';

export type Numbers =
  Float64Array | Float32Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;

export interface NumpyArray {
  shape: number[];
  /** In C order: the last axis varies fastest. */
  values: Numbers;
}

const MAGIC = '\x93NUMPY';
/** The values start at a multiple of this. */
const ALIGNMENT = 64;
const DECODERS: Record<string, (data: ArrayBuffer, fromHalf: (bits: number) => number) => Numbers> = {
  b1: (data) => new Uint8Array(data),
  u1: (data) => new Uint8Array(data),
  i1: (data) => new Int8Array(data),
  u2: (data) => new Uint16Array(data),
  i2: (data) => new Int16Array(data),
  u4: (data) => new Uint32Array(data),
  i4: (data) => new Int32Array(data),
  u8: (data) => fromWide(data, Uint32Array),
  i8: (data) => fromWide(data, Int32Array),
  f2: (data, fromHalf) => new Float32Array(new Uint16Array(data)).map(fromHalf),
  f4: (data) => new Float32Array(data),
  f8: (data) => new Float64Array(data),
};

function fromWide(data: ArrayBuffer, High: typeof Int32Array | typeof Uint32Array): Float64Array {
  const [low, high] = [new Uint32Array(data), new High(data)];
  const values = new Float64Array(low.length / 2);
  for (let k = 0; k < values.length; k++) values[k] = low[2 * k] + high[2 * k + 1] * 2 ** 32;
  return values;
}

export function isNpy(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, MAGIC.length)) === MAGIC;
}

function reverseEach(bytes: Uint8Array, size: number): void {
  for (let start = 0; start < bytes.length; start += size)
    for (let low = start, high = start + size - 1; low < high; low++, high--)
      [bytes[low], bytes[high]] = [bytes[high], bytes[low]];
}

/** From Fortran order, in which the first axis varies fastest. */
function toRowOrder(values: Numbers, shape: number[]): Numbers {
  const ordered = values.slice();
  let next = 0;
  const walk = (axis: number, start: number, stride: number): void => {
    for (let k = 0; k < shape[axis]; k++) {
      if (axis === shape.length - 1) ordered[next++] = values[start + k * stride];
      else walk(axis + 1, start + k * stride, stride * shape[axis]);
    }
  };
  walk(0, 0, 1);
  return ordered;
}

/** A complex number becomes two, along a last axis. `fromHalf` gives the number that 16 bits stand for. */
export function readNpy(bytes: Uint8Array, fromHalf: (bits: number) => number): NumpyArray {
  const damaged = new Refusal('Its header is damaged. Save it again with numpy.save.');
  if (bytes.length < 12) throw damaged;
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const start = bytes[6] === 1 ? 10 : 12;
  const end = start + (bytes[6] === 1 ? view.getUint16(8, true) : view.getUint32(8, true));
  const header = new TextDecoder().decode(bytes.subarray(start, Math.min(end, 2 ** 16)));
  const field = (name: string, value: string): string | undefined =>
    new RegExp(`['"]${name}['"]\\s*:\\s*${value}`).exec(header)?.[1];
  if (field('descr', '(\\[)')) throw new Refusal('It holds records. Save each field as an array of its own.');
  const [type, order, sides] = [
    field('descr', `['"](.*?)['"]`),
    field('fortran_order', '(True|False)'),
    field('shape', '\\(([\\d\\sL,]{0,500})\\)'),
  ];
  if (!type || !order || sides === undefined) throw damaged;
  const [, endian, kind, digits] = /^([<>|=]?)([a-z])(\d+)$/.exec(type) ?? [];
  const parts = kind === 'c' ? 2 : 1;
  const size = Number(digits) / parts;
  const decode = DECODERS[`${kind === 'c' ? 'f' : kind}${size}`];
  if (!decode)
    throw new Refusal(`Its dtype is ${quote(type)}. Lockstep reads booleans, integers, floats and complex numbers.`);
  const shape = (sides.match(/\d+/g) ?? []).map(Number);
  const length = shape.reduce((product, side) => product * side, parts * size);
  if (!length) throw new Refusal('It holds no values.');
  if (bytes.length - end !== length)
    throw new Refusal(
      `Its shape needs ${formatCount(length)} bytes, and it has ${formatCount(Math.max(0, bytes.length - end))}.`,
    );
  const data = new Uint8Array(bytes.subarray(end));
  if (endian === '>') reverseEach(data, size);
  const values = decode(data.buffer, fromHalf);
  if (order === 'False' || shape.length < 2) return { shape: parts > 1 ? [...shape, parts] : shape, values };
  if (parts === 1) return { shape, values: toRowOrder(values, shape) };
  // The two parts of a number lie side by side, as a first axis would. They are then moved to the last.
  const planes = toRowOrder(values, [parts, ...shape]);
  return { shape: [...shape, parts], values: toRowOrder(planes, [values.length / parts, parts]) };
}

/** What comes before the little-endian values of a `type` such as `f4`, in C order. */
export function npyHeader(type: string, shape: number[]): Uint8Array {
  const dict = `{'descr': '<${type}', 'fortran_order': False, 'shape': (${shape.join(', ')}${shape.length === 1 ? ',' : ''}), }`;
  const length = Math.ceil((dict.length + 11) / ALIGNMENT) * ALIGNMENT - 10;
  const text = `${MAGIC}\x01\x00${String.fromCharCode(length & 255, length >> 8)}${dict.padEnd(length - 1)}\n`;
  return Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}
