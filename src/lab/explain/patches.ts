import type { Triple } from '../../gpu/machine';

const MAX_PATCHES = 32;
const GOLDEN_RATIO = 1.618034;
const MAX_ROWS = 8;

/** 0, 1, ½, ¼, ¾, ⅛ and so on: however many are taken, they are spread evenly. */
function spread(k: number): number {
  if (k < 2) return k;
  let [share, weight] = [0, 0.5];
  for (let bits = k - 1; bits; bits >>= 1, weight /= 2) share += (bits & 1) * weight;
  return share;
}

function powerOfTwoUpTo(value: number): number {
  return 2 ** Math.floor(Math.log2(Math.max(1, value)));
}

/**
 * Patches of neighbouring workgroups, about `affordable` workgroups in all, from a grid's start to its end. The first
 * begins with workgroup 0. No patch has more than `fit`, which is what the GPU runs side by side. Large patches show
 * best what workgroups share, so where they all do the same work there are only three.
 */
export function patchesOf([x, y, z]: Triple, affordable: number, fit: number, areAlike: boolean): number[][] {
  const all = x * y * z;
  const from = (first: number, length: number): number[] => Array.from({ length }, (_, k) => first + k);
  if (all <= affordable) {
    const size = Math.min(fit, Math.ceil(all / 2));
    return from(0, Math.ceil(all / size)).map((k) => from(k * size, Math.min(size, all - k * size)));
  }
  const count = Math.min(all, 1 + 2 * powerOfTwoUpTo(areAlike ? 1 : Math.min(MAX_PATCHES, affordable) / 2));
  const size = powerOfTwoUpTo(Math.min(fit, (1.3 * affordable) / count));
  // Rows that are too long for the GPU to run two at once share nothing.
  const [columns, rows] = x > fit ? [all, 1] : [x, y * z];
  const width = Math.min(columns, size / Math.min(MAX_ROWS, powerOfTwoUpTo(Math.sqrt(size)), powerOfTwoUpTo(rows)));
  const height = Math.min(rows, Math.floor(size / width));
  // The last workgroups of a row, and the last rows, are often only partly filled, and would count for too much.
  const placeIn = (length: number, side: number, share: number): number => {
    const last = length - side * (length > 16 * side ? 2 : 1);
    return Math.min(last, side * Math.round((share * last) / side));
  };
  const starts = from(0, count).map((k) => {
    const across = rows > height && k > 1 ? (k * GOLDEN_RATIO) % 1 : spread(k);
    return placeIn(columns, width, across) + columns * placeIn(rows, height, spread(k));
  });
  return [...new Set(starts)].map((start) => from(0, height).flatMap((row) => from(start + row * columns, width)));
}

/** A few single workgroups, which show whether all do the same work. */
export function probesOf([x, y, z]: Triple): number[] {
  return [1, 2, 3].map((k) => Math.floor(((k * GOLDEN_RATIO) % 1) * x * y * z));
}
