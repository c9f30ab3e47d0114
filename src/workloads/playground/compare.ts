import { formatCount, formatPlural } from '../../format/units';
import { type Check, MAX_MISMATCHES, type Mismatch, failed, passed } from '../check';
import type { Outcome } from '../workload';
import { type BufferPlan, hasFloats, slotOf } from './buffers';

const FINGERPRINT_PARTS = 8;

export interface Comparison {
  plan: BufferPlan;
  actual: Float64Array;
  expected: Float64Array;
  against: 'the reference kernel' | 'the expected values';
  /** The label of the allocation that holds `actual`, if that is the run's own. */
  label?: string;
}

/** The median size of some evenly spaced values. Unlike a mean, one huge value does not loosen the check of the rest. */
function typicalSize(values: Float64Array): number {
  const count = Math.min(values.length, 1001);
  const sizes = Float64Array.from({ length: count }, (_, k) =>
    Math.abs(values[Math.floor((k * values.length) / count)]),
  );
  const median = sizes.sort()[(count - 1) >> 1];
  return Number.isFinite(median) ? median : 0;
}

function sourcesOf(comparisons: Comparison[]): string {
  return [...new Set(comparisons.map(({ against }) => against))].join(' and ');
}

export function describe(comparisons: Comparison[]): string {
  const total = comparisons.reduce((count, { expected }) => count + expected.length, 0);
  return `all ${formatPlural(total, 'value')} compared with ${sourcesOf(comparisons)}`;
}

export function compare(comparisons: Comparison[], tolerance: number): Check {
  const mismatches: Mismatch[] = [];
  let [wrong, total] = [0, 0];
  for (const { plan, actual, expected, label } of comparisons) {
    const typical = typicalSize(expected);
    total += expected.length;
    for (let k = 0; k < expected.length; k++) {
      if (actual[k] === expected[k] || Object.is(actual[k], expected[k])) continue;
      const { word, scalar } = slotOf(plan, k);
      const wanted = scalar === 'f32' ? Math.fround(expected[k]) : expected[k];
      const near = Number.isFinite(wanted) && Math.abs(actual[k] - wanted) <= tolerance * (Math.abs(wanted) + typical);
      if (scalar === 'f32' && (near || Object.is(actual[k], wanted))) continue;
      if (wrong++ >= MAX_MISMATCHES) continue;
      const [good, bad] = [wanted, actual[k]].map((value) =>
        String(scalar === 'f32' ? Number(value.toPrecision(8)) : value),
      );
      mismatches.push({
        at: `${plan.name}[${k}]`,
        expected: good,
        actual: bad,
        location: label ? { buffer: label, word } : undefined,
      });
    }
  }
  const method = describe(comparisons);
  if (!wrong) return passed({ by: 'full', compared: total, method });
  const message = `${formatCount(wrong)} of ${formatPlural(total, 'value')} ${wrong === 1 ? 'differs' : 'differ'} from ${sourcesOf(comparisons)}, first ${mismatches[0].at}.`;
  return failed(method, message, mismatches);
}

/** Float outputs are told apart by the means of their parts, each relative to the size of its buffer's values. */
export function fingerprintOf(
  outputs: { plan: BufferPlan; values: Float64Array }[],
  tolerance: number,
): Outcome<unknown>['fingerprint'] {
  if (!outputs.some(({ plan }) => hasFloats(plan))) return undefined;
  const values = outputs.flatMap(({ values: scalars }) => {
    const sums = Array<number>(FINGERPRINT_PARTS).fill(0);
    let size = 0;
    scalars.forEach((value, k) => {
      if (!Number.isFinite(value)) return;
      sums[Math.floor((k * FINGERPRINT_PARTS) / scalars.length)] += value;
      size += Math.abs(value);
    });
    return size ? [Math.log(size), ...sums.map((sum) => sum / size)] : [0, ...sums];
  });
  return { values: values.slice(0, 64), tolerance: 2 * tolerance };
}
