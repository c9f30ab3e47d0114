import { formatNumber, formatSi } from '../../format/units';
import type { Success } from './result';

/** The rate that a user is shown. Where they have stated the problem's operations, it is those per second. */
export function shownRate({ timing: { rate, unit, kernelMs }, traffic }: Success): { rate: number; unit: string } {
  return traffic?.isStated && kernelMs
    ? { rate: (1000 * traffic.operations) / kernelMs, unit: 'FLOP/s' }
    : { rate, unit };
}

/** For a rate of operations: its share of the GPU's measured peak. */
export function againstPeak(result: Success): string | undefined {
  const peak = result.comparison?.arithmeticRate;
  if (!peak || !result.traffic?.isStated) return undefined;
  return `${formatNumber((100 * shownRate(result).rate) / peak, 2)}% of this GPU’s ${formatSi(peak, 'FLOP/s')}`;
}
