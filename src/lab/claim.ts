import type { Claim } from './experiment';
import type { Answered } from './result';

export function claimOf({ summary, digest, fingerprint, machine, timing }: Answered): Claim {
  return { summary: summary.slice(0, 500), digest, fingerprint, machine, rate: timing.rate, unit: timing.unit };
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
