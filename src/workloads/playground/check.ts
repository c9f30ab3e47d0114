import { formatCount } from '../../format/units';
import { quote } from '../../input/refusal';
import { type Check, failed, passed, unchecked } from '../check';
import { type BufferPlan, hasFloats, initialContents, scalarsOf } from './buffers';
import { type Comparison, compare, describe } from './compare';
import {
  areBalanced,
  balancedData,
  floatInputs,
  startsAsZeros,
  summableData,
  summableStep,
  zeroInputs,
} from './other-data';
import { type Problem, REFERENCE, writes } from './problem';
import { invocationsOf } from './schedule';
import type { TabRunner, Contents, Output } from './tab-runner';

/** Other data looks for gross faults. It may suit the method less than the user's own, so rounding gets more room. */
const OTHER_DATA_TOLERANCE = 0.02;
/** In a shorter sum, one item is larger than the usual tolerance. */
const LONG_SUM = 1000;
/** The share of a serial f32 sum that each of its terms can lose to rounding. */
const DRIFT_PER_TERM = 2 ** -25;
/** In units of their last digit: f32 holds whole numbers up to `exact`, and rounded ones are seldom below `short`. */
const WHOLE_NUMBERS = { exact: 2 ** 24, short: 2 ** 14 };

export interface Runners {
  main: TabRunner;
  reference: TabRunner;
}

function agree(comparisons: Comparison[], tolerance: number): boolean {
  return compare(comparisons, tolerance).kind !== 'failed';
}

/** Whether the expected values are whole multiples of `unit`, none of them as much as `limit` times it. */
function areMultiples(comparisons: Comparison[], unit: number, limit: number): boolean {
  return comparisons.every(({ expected }) =>
    expected.every((value) => Number.isInteger(value / unit) && Math.abs(value / unit) < limit),
  );
}

function hasNonzeros(values: Float64Array): boolean {
  return values.some((value) => value !== 0 && !Number.isNaN(value));
}

/** Compares a kernel with what is expected of it, on the user's data and on whatever other data that leaves a need for. */
export class Checker {
  /** The outputs that the reference kernel vouches for. */
  private readonly referred: BufferPlan[];

  constructor(
    private readonly problem: Problem,
    private readonly runners: Runners,
  ) {
    const { outputs, reference, referenceSchedule } = problem;
    this.referred = outputs.filter(
      ({ name, spec }) => !spec.expected && referenceSchedule && writes(reference, referenceSchedule, name),
    );
  }

  private async runReference(plans: BufferPlan[], contents?: Contents): Promise<Float64Array[]> {
    return plans.length
      ? this.runners.reference.runAside(this.problem.referenceSchedule!, plans, 'reference ', contents)
      : [];
  }

  private async onOwnData(outputs: Output[]): Promise<Comparison[]> {
    const { problem, referred } = this;
    const references = await this.runReference(referred);
    return problem.outputs.flatMap((plan, index): Comparison[] => {
      const { label } = this.runners.main.buffer(plan.name, problem.schedule.renaming);
      const ours = { plan, actual: outputs[index].values, label };
      if (plan.spec.expected)
        return [{ ...ours, expected: Float64Array.from(plan.spec.expected), against: 'the expected values' }];
      const expected = references[referred.indexOf(plan)];
      return expected ? [{ ...ours, expected, against: 'the reference kernel' }] : [];
    });
  }

  private async onOtherData(plans: BufferPlan[], contents: Contents): Promise<Comparison[]> {
    const actual = await this.runners.main.runAside(this.problem.schedule, plans, 'other ', contents);
    const expected = await this.runReference(plans, contents);
    return plans.map((plan, index) => ({
      plan,
      // What WGSL makes of a NaN or an overflow is undefined, and these are not the user's own.
      actual: actual[index].map((value, k) => (Number.isFinite(expected[index][k]) ? value : NaN)),
      expected: expected[index].map((value) => (Number.isFinite(value) ? value : NaN)),
      against: 'the reference kernel',
    }));
  }

  /** Whether a kernel that does nothing, or that only writes zeros, would have given other values. */
  private isEvidence({ plan, expected, against }: Comparison): boolean {
    const { buffers, seed } = this.problem;
    if (against === 'the expected values' && !buffers.every(startsAsZeros)) return true;
    if (!hasNonzeros(expected)) return false;
    if (startsAsZeros(plan)) return true;
    const initial = scalarsOf(plan, initialContents(plan, seed).buffer as ArrayBuffer);
    return expected.some((value, k) => value !== initial[k] && !Number.isNaN(value));
  }

  /** The inputs that may hide a fault: zeros, and floats that are small beside others. */
  private weakInputs(own: Comparison[]): BufferPlan[] {
    const { problem, referred } = this;
    const zeros = zeroInputs(problem);
    const isConstant = ({ expected }: Comparison): boolean =>
      expected.length > 1 && expected.every((value) => value === expected[0]);
    // Such a kernel may work in place, on data that it was not given.
    if (!zeros.length && problem.buffers.every(startsAsZeros) && own.every(isConstant)) return referred;
    const floats = referred.some(hasFloats) ? floatInputs(problem) : [];
    return areBalanced(floats) ? zeros : [...zeros, ...floats];
  }

  /** About how many terms a float of the reference adds up, where the inputs are spread over `sums` sums. 0 for a short sum. */
  private termsOf(sums: number): number {
    const floats = Math.max(0, ...this.problem.buffers.filter(hasFloats).map(({ scalars }) => scalars));
    const terms = floats / Math.max(1, sums);
    return terms < LONG_SUM ? 0 : terms;
  }

  /**
   * A tolerance can hide the items that a long sum drops, and can be too tight for a serial reference, whose sum drifts.
   * Data that f32 adds exactly settles both. Gives nothing where the arithmetic is not exact even on such data.
   */
  private async checkSums(sums: BufferPlan[]): Promise<Check | undefined> {
    const { problem } = this;
    const inputs = floatInputs(problem);
    if (!inputs.length) return undefined;
    const step = summableStep(inputs);
    const unit = Math.min(step, step * step);
    const sparse = await this.onOtherData(sums, summableData(problem, inputs, 'sparse'));
    const isExact =
      areMultiples(sparse, unit, WHOLE_NUMBERS.short) && sparse.some(({ expected }) => hasNonzeros(expected));
    if (!isExact) return undefined;
    // The kernel may round where the reference does not.
    if (!agree(sparse, 0)) return agree(sparse, problem.params.tolerance) ? undefined : compare(sparse, 0);
    const dense = await this.onOtherData(sums, summableData(problem, inputs, 'dense'));
    return compare(areMultiples(dense, unit, WHOLE_NUMBERS.exact) ? dense : sparse, 0);
  }

  async check(outputs: Output[]): Promise<Check> {
    const { problem, referred } = this;
    const { tolerance } = problem.params;
    const own = await this.onOwnData(outputs);
    if (!own.length)
      return unchecked(
        `There is nothing to compare it with. Write a plain kernel in ${REFERENCE}, or give expected values.`,
      );
    const plain = compare(own, tolerance);
    const sums = referred.filter(hasFloats);
    const results = sums.reduce((count, { scalars }) => count + scalars, 0);
    // A scan has as many results as inputs, and its reference may yet be one long sum.
    const maxTerms = results && this.termsOf(Math.min(results, invocationsOf(problem.referenceSchedule!)));
    const allowsDrift = (terms: number): boolean =>
      own.every((each) => agree([each], tolerance + (sums.includes(each.plan) ? terms * DRIFT_PER_TERM : 0)));
    if (plain.kind === 'failed' && !allowsDrift(maxTerms)) return plain;
    if (!invocationsOf(problem.schedule)) return unchecked('No invocation ran. Check the sizes of the passes.');

    const methods = [methodFor(problem, own)];
    const onOther = (data: string, check: Check & { kind: 'failed' }): Check =>
      plain.kind === 'failed'
        ? plain
        : failed(check.method, `It agrees on your data, but not on ${data}. There, ${check.message}`, check.mismatches);
    let isEvident = own.some((each) => this.isEvidence(each));
    const weak = referred.length ? this.weakInputs(own) : [];
    if (weak.length) {
      const data = `other random numbers in ${listOf(weak)}`;
      const other = await this.onOtherData(referred, balancedData(problem, weak));
      const check = compare(other, Math.max(tolerance, OTHER_DATA_TOLERANCE) + maxTerms * DRIFT_PER_TERM);
      if (check.kind === 'failed') return onOther(data, check);
      isEvident ||= other.some((each) => this.isEvidence(each));
      methods.push(`again with ${data}`);
    }
    const exact = maxTerms ? await this.checkSums(sums) : undefined;
    if (exact?.kind === 'failed') return onOther('numbers that f32 adds up exactly', exact);
    if (exact) methods.push('bit for bit on numbers that f32 adds up exactly');
    else if (plain.kind === 'failed') {
      const terms = this.termsOf(results);
      if (!allowsDrift(terms)) return plain;
      return unchecked(
        `It differs from the reference kernel by more than the tolerance, but by no more than rounding can in a sum of ${formatCount(Math.round(terms))} terms. Give expected values, or use a smaller n.`,
      );
    }
    if (!isEvident) return unchecked(whyNoEvidence(problem));
    const compared = own.reduce((count, { expected }) => count + countNumbers(expected), 0);
    const all = problem.outputs.reduce((count, { scalars }) => count + scalars, 0);
    return passed({ by: compared === all ? 'full' : 'sample', compared, method: methods.join(', and ') });
  }
}

function countNumbers(values: Float64Array): number {
  return values.reduce((count, value) => count + Number(!Number.isNaN(value)), 0);
}

function listOf(plans: BufferPlan[]): string {
  return plans.map(({ name }) => quote(name)).join(', ');
}

function methodFor({ outputs }: Problem, own: Comparison[]): string {
  const undefinedCount = own.reduce((count, { expected }) => count + expected.length - countNumbers(expected), 0);
  const skipped = outputs.filter((plan) => !own.some((each) => each.plan === plan));
  const gaps = [
    ...(undefinedCount ? [`${formatCount(undefinedCount)} of them NaN in both`] : []),
    ...(skipped.length ? [`${listOf(skipped)} compared with nothing`] : []),
  ];
  return describe(own) + (gaps.length ? ` (${gaps.join('; ')})` : '');
}

function whyNoEvidence(problem: Problem): string {
  const zeros = zeroInputs(problem);
  const advice = zeros.length
    ? `Fill ${listOf(zeros)} with other numbers.`
    : 'Check the inputs, the uniforms and the passes.';
  return `Every value that was compared is 0, NaN or as it was before the run, so a wrong kernel would agree too. ${advice}`;
}
