import type { Claim } from '../experiment/experiment';
import { type Result, isTimed } from './result';

/** What a link says of the run that it was made from. Nothing for a run that has no verdict on its answer. */
export function claimOf(result: Result): Claim | undefined {
  if (result.status !== 'right' && result.status !== 'unchecked' && result.status !== 'wrong') return undefined;
  const { summary, digest, fingerprint, machine, timing, status } = result;
  const rate = isTimed(result) ? timing.rate : 0;
  return { summary: summary.slice(0, 500), digest, fingerprint, machine, rate, unit: timing.unit, status };
}

/** The author's rate, if the run had one. A link of the first release also holds the speed of a simulation. */
export function claimedRate({ rate, machine }: Claim): number | undefined {
  return rate > 0 && machine !== 'model' ? rate : undefined;
}

/** Exact answers must have the same digest; float answers must agree within the workload's tolerance. */
export function reproduces(
  ours: Pick<Claim, 'digest' | 'fingerprint'>,
  theirs: Pick<Claim, 'digest' | 'fingerprint'>,
): boolean {
  if (ours.digest === theirs.digest) return true;
  const [mine, claimed] = [ours.fingerprint, theirs.fingerprint?.values];
  if (!mine || mine.values.length !== claimed?.length) return false;
  return mine.values.every((value, index) => Math.abs(value - claimed[index]) <= mine.tolerance);
}
