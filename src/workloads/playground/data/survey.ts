// One look at every value of two buffers. This file defines it, and survey.wgsl does the same on a GPU.
import { MAX_MISMATCHES } from '../../check';
import { hash } from '../../common/random';
import { type BufferType, type Scalars, isFloat, roundTo, slotAt, stepAt } from '../buffers';

export interface Question {
  /** A float may be off by this times the sum of its expected size and the `typical` one. */
  tolerance: number;
  typical: number;
  /** The survey says whether the expected values are whole multiples of this power of two. */
  unit: number;
  /** An expected value that is not finite counts as NaN in both. */
  finiteOnly: boolean;
}

export interface Survey {
  wrong: number;
  firstWrong: { index: number; expected: number; actual: number }[];
  /** The least tolerance with which all would agree. */
  worst: number;
  /** The rest is about the expected values. */
  nans: number;
  largest: number;
  varies: boolean;
  fractional: boolean;
}

/** The lists hold a buffer's scalars from `first` on. */
export function survey(type: BufferType, actual: Scalars, expected: Scalars, question: Question, first = 0): Survey {
  const { tolerance, typical, unit, finiteOnly } = question;
  const firstWrong: Survey['firstWrong'] = [];
  let [wrong, worst, nans, largest, varies, fractional] = [0, 0, 0, 0, false, false];
  for (let k = 0; k < expected.length; k++) {
    const value = expected[k];
    const isSkipped = finiteOnly && !Number.isFinite(value);
    if (isSkipped || Number.isNaN(value)) nans++;
    else if (Math.abs(value) > largest) largest = Math.abs(value);
    varies ||= isSkipped || value !== expected[0];
    fractional ||= !Number.isInteger(value / unit);
    const got = actual[k];
    if (got === value || isSkipped) continue;
    const slot = slotAt(type, first + k);
    const { scalar } = slot;
    const wanted = roundTo(scalar, value);
    if (got === wanted || Object.is(got, wanted)) continue;
    const [off, scale] = [Math.abs(got - wanted), Math.abs(wanted) + typical];
    const isMeasurable = isFloat(scalar) && Number.isFinite(off);
    if (isMeasurable && off <= stepAt(slot, wanted)) continue;
    worst = Math.max(worst, isMeasurable ? off / scale : Infinity);
    if (isMeasurable && off <= tolerance * scale) continue;
    if (wrong++ < MAX_MISMATCHES) firstWrong.push({ index: first + k, expected: wanted, actual: got });
  }
  return { wrong, firstWrong, worst, nans, largest, varies, fractional };
}

/** Two words that depend on every word of a buffer and on its place. The sums of a buffer's parts add up to them. */
export function checksum(words: Int32Array, firstWord: number): [number, number] {
  let plain = 0;
  let weighted = 0;
  for (let at = 0; at < words.length; at++) {
    const k = firstWord + at;
    const mixed = hash((words[at] + Math.imul(k, 0x9e3779b9)) | 0) | 0;
    plain = (plain + mixed) | 0;
    weighted = (weighted + Math.imul(mixed, k | 1)) | 0;
  }
  return [plain, weighted];
}
