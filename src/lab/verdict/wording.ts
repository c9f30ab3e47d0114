import { formatNumber } from '../../format/units';
import { methodOf } from '../../workloads/check';
import type { Findings, Success } from './result';

// What the page and the command line both say of a result.

export const UPPER_BOUND =
  'The true time is shorter: much of this one was spent waiting for the browser to report results.';

/** The verdict on a run that succeeded, in a few words. */
export function headlineOf({ check }: Success): string {
  if (check.kind !== 'passed') return 'Not checked';
  return check.by === 'own-code' ? 'Agrees with your own code' : 'Right';
}

export function checkSentence({ check }: Success): string {
  return check.kind === 'passed' ? `Checked: ${check.method}.` : methodOf(check);
}

/** How much of a run was searched for hazards, where none was found. */
export function coverageSentence({
  hazards,
  modelShare,
  modelSize,
  ordersUntried,
  profile,
}: Findings): string | undefined {
  if (hazards.length) return undefined;
  if (modelShare === undefined) return profile && modelSize && `No hazard in a sample: ${modelSize}.`;
  const caveat = ordersUntried ? ', with its atomics in one order: there was no time to try others' : '';
  if (!modelSize) return `No hazard in the whole run${caveat}.`;
  const share = modelShare < 1e-4 ? 'under 0.01' : formatNumber(100 * modelShare, 2);
  return `No hazard in ${share}% of the run’s work: ${modelSize}${caveat}.`;
}
