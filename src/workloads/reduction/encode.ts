import { formatCount } from '../../format/units';
import { Refusal } from '../../input/refusal';
import type { NumberColumn } from './column';
import type { NumberType, ReductionOperator, Params } from './params';
import { ARRAYS, type Problem, numbersPerItem } from './problem';

// Chooses how the GPU holds a user's numbers, so that the answer is exact wherever it can be and never wraps unseen.

type Encoding = Pick<Problem, 'type' | 'data' | 'decode' | 'notes'>;

const RANGES = {
  i32: [-(2n ** 31n), 2n ** 31n - 1n],
  u32: [0n, 2n ** 32n - 1n],
  i64: [-(2n ** 63n), 2n ** 63n - 1n],
} as const;
const INTEGER_TYPES = ['i32', 'u32', 'i64'] as const;
const MAX_F32 = 3.4e38;
const TOO_LARGE = 2n ** 256n;

/** The least and the greatest value that the type must hold: items, the answer, and whatever gets compared on the way. */
function extremes(operator: ReductionOperator, count: number, at: (index: number) => bigint): bigint[] {
  let [low, high, total, lowestTotal, highestTotal] = [0n, 0n, 0n, 0n, 0n];
  let product = [1n, 0n, 0n, 1n];
  for (let i = 0; i < count; i++) {
    const value = at(i);
    if (value < low) low = value;
    if (value > high) high = value;
    total += value;
    if (total < lowestTotal) lowestTotal = total;
    if (total > highestTotal) highestTotal = total;
    if (
      operator === 'matrix-product' &&
      i % 4 === 3 &&
      product.every((entry) => -TOO_LARGE < entry && entry < TOO_LARGE)
    ) {
      product = product.map((_, k) => product[k & 2] * at(i - 3 + (k & 1)) + product[k | 1] * at(i - 1 + (k & 1)));
    }
  }
  const swing = highestTotal - lowestTotal;
  if (operator === 'max-segment-sum') return [low, high, swing, low < 0n ? -swing : 0n];
  return [low, high, ...(operator === 'sum' ? [total] : operator === 'matrix-product' ? product : [])];
}

function store(type: Exclude<NumberType, 'f32'>, count: number, at: (index: number) => bigint): Problem['data'] {
  const data = new ARRAYS[type](count);
  for (let i = 0; i < count; i++) data[i] = type === 'i64' ? at(i) : Number(at(i));
  return data;
}

function asFloats({ values }: NumberColumn, operator: ReductionOperator): Encoding {
  const sizes = values.map(Math.abs);
  const adds = operator === 'sum' || operator === 'max-segment-sum';
  if (sizes.reduce((a, b) => (adds ? a + b : Math.max(a, b)), 0) > MAX_F32) {
    throw new Refusal('These numbers pass the range of f32, about 3.4e38.');
  }
  return { type: 'f32', data: Float32Array.from(values), notes: ['In f32, each number is rounded to about 7 digits.'] };
}

/** Doubles order as their bits do, once the negative ones are mirrored. The map is its own inverse. */
const mirror = (bits: bigint): bigint => (bits < 0n ? bits ^ RANGES.i64[1] : bits);

function asOrderedBits({ values }: NumberColumn): Encoding {
  const data = new BigInt64Array(Float64Array.from(values, (value) => value + 0).buffer).map(mirror);
  const decode = (stored: bigint): number => new Float64Array(BigInt64Array.of(mirror(stored)).buffer)[0];
  return { type: 'i64', data, decode, notes: ['The numbers are compared exactly, as 64-bit keys.'] };
}

/** Decimals become integers, as cents do, with as many places as 62 bits leave room for. */
function asFixedPoint({ values, decimals }: NumberColumn): Encoding {
  const total = values.reduce((sum, value) => sum + Math.abs(value), 0);
  if (total === Infinity) throw new Refusal('The sum of these numbers passes 1.8e308.');
  const places = Math.min(decimals, 300, Math.floor(Math.log10(2 ** 62 / total)));
  const scale = Number(`1e${places}`);
  const type = total * scale < 2 ** 30 ? 'i32' : 'i64';
  const data = store(type, values.length, (i) => BigInt(Math.round(values[i] * scale)));
  const note = `The numbers are ${places < decimals ? 'rounded to, and added as,' : 'added as'} whole multiples of 1e${-places}.`;
  return { type, data, decode: (stored) => Number(`${stored}e${-places}`), notes: [note] };
}

function asIntegers(
  { values, large }: NumberColumn,
  operator: ReductionOperator,
  given: Exclude<NumberType, 'f32'> | undefined,
): Encoding {
  const at = (index: number): bigint => large.get(index) ?? BigInt(values[index]);
  const needed = extremes(operator, values.length, at);
  const misfit = (type: keyof typeof RANGES, among = needed): bigint | undefined =>
    among.find((value) => value < RANGES[type][0] || value > RANGES[type][1]);
  const holding = INTEGER_TYPES.find((type) => misfit(type) === undefined);
  const type = given ?? holding ?? 'i64';
  const outside = misfit(type);
  const modular = operator === 'matrix-product' && given && misfit(type, needed.slice(0, 2)) === undefined;
  if (outside !== undefined && !modular) {
    const value = -TOO_LARGE < outside && outside < TOO_LARGE ? formatCount(outside) : 'A value on the way';
    const way = operator === 'matrix-product' ? 'i64 for the product modulo 2^64' : 'f32 for a rounded answer';
    const other = holding ?? (operator === 'matrix-product' ? 'i64' : 'f32');
    throw new Refusal(`${value} does not fit ${type}. Set Type to ${holding ?? way}.`, {
      field: 'type',
      choices: [{ label: `Use ${other}`, params: { type: other } }],
    });
  }
  const notes =
    outside === undefined
      ? []
      : [`The product does not fit ${type}, and is taken modulo 2^${type === 'i64' ? 64 : 32}.`];
  return { type, data: store(type, values.length, at), notes };
}

function encode(column: NumberColumn, { operator, type }: Params): Encoding {
  if (type === 'f32') return asFloats(column, operator);
  const written = (value: number, index: number): boolean => Number.isSafeInteger(value) || column.large.has(index);
  if (column.decimals <= 0 && (type || column.values.every(written))) return asIntegers(column, operator, type);
  if (type)
    throw new Refusal(`The file has fractions, and ${type} holds only integers. Leave Type empty.`, { field: 'type' });
  if (operator === 'sum' || operator === 'max-segment-sum') return asFixedPoint(column);
  return operator === 'matrix-product' || operator === 'custom' ? asFloats(column, operator) : asOrderedBits(column);
}

export function problemOf(column: NumberColumn, params: Params): Problem {
  const n = column.values.length / numbersPerItem(params);
  if (!Number.isInteger(n))
    throw new Refusal(`A 2 × 2 matrix takes four numbers, and the file has ${column.values.length}.`);
  const encoding = encode(column, params);
  return {
    ...encoding,
    operator: params.operator,
    workgroups: params.workgroups,
    n,
    notes: [...column.notes, ...encoding.notes],
  };
}
