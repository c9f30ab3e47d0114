import { formatRoughMs, formatSi } from '../format/units';
import { type Diagnosis, LIMITS, type Limit } from './diagnosis';
import { LIMIT_NAMES, formatGain, limitSentence } from './wording';

/** Times that differ by less than this factor count as the same. */
const NOTICEABLE = 1.1;
/** A resource has changed if its time has by this factor, and by this share of the run's. */
const CHANGED = { factor: 1.3, share: 0.05 };

interface Shift {
  limit: Limit;
  before: number;
  after: number;
}

function describeShift({ limit, before, after }: Shift): string {
  const what = `The time for ${LIMIT_NAMES[limit].noun}`;
  if (!before) return `${what} is new, and is ${formatRoughMs(after)}`;
  if (!after) return `${what} was ${formatRoughMs(before)}, and is gone`;
  return `${what} ${after < before ? 'fell' : 'rose'} from ${formatRoughMs(before)} to ${formatRoughMs(after)}`;
}

/** The resource whose time fell the most, and the one whose time rose the most. */
function shiftsOf(before: Diagnosis, after: Diagnosis): { fell?: Shift; rose?: Shift } {
  const msOf = ({ resources }: Diagnosis, limit: Limit): number =>
    resources.find((each) => each.limit === limit)?.ms ?? 0;
  const least = CHANGED.share * Math.min(before.estimateMs, after.estimateMs);
  const shifts = LIMITS.map((limit) => ({ limit, before: msOf(before, limit), after: msOf(after, limit) }))
    .filter(({ before: a, after: b }) => Math.abs(a - b) > least && Math.max(a / b, b / a) > CHANGED.factor)
    .sort((a, b) => a.after - a.before - (b.after - b.before));
  return {
    fell: shifts.find((shift) => shift.after < shift.before),
    rose: shifts.findLast((shift) => shift.after > shift.before),
  };
}

function whyNoGain(before: Diagnosis, after: Diagnosis): string {
  const { fell, rose } = shiftsOf(before, after);
  if (
    before.loadedBytes > CHANGED.factor * after.loadedBytes &&
    before.memoryBytes < CHANGED.factor * after.memoryBytes + 1
  ) {
    const saved = formatSi(Number((before.loadedBytes - after.loadedBytes).toPrecision(2)), 'B');
    return `It loads ${saved} less, but the cache already served those loads.${rose ? ` ${describeShift(rose)}.` : ''}`;
  }
  if (fell && rose) return `${describeShift(fell)}. ${describeShift(rose)}, which takes the gain back.`;
  if (rose) return `${describeShift(rose)}.`;
  return fell
    ? `${describeShift(fell)}, but that was not what held it up.`
    : 'No resource has much more or less to do.';
}

/** How a run differs from an earlier one on the same problem and GPU, and why. `earlier` names that one. */
export function describeChange(before: Diagnosis, after: Diagnosis, earlier: string): string {
  const estimated = before.estimateMs / after.estimateMs;
  const measured = before.measuredMs && after.measuredMs && before.measuredMs / after.measuredMs;
  const gain = measured || estimated;
  const direction = (ratio: number): number => (ratio > NOTICEABLE ? 1 : ratio < 1 / NOTICEABLE ? -1 : 0);
  const by = measured ? '' : ', by the estimate';
  const verdict = [
    `${formatGain(1 / gain)} as slow as ${earlier}${by}.`,
    `About as fast as ${earlier}${by}.`,
    `${formatGain(gain)} as fast as ${earlier}${by}.`,
  ][direction(gain) + 1];
  const { fell, rose } = shiftsOf(before, after);
  const isExplained = direction(gain)
    ? direction(gain) * Math.log(estimated) > 0 && (gain > 1 ? fell : rose)
    : Math.abs(Math.log2(estimated)) < 0.6;
  if (before.doubt || after.doubt || !isExplained) return `${verdict} The estimate does not show why.`;
  const reason = direction(gain) > 0 ? `${describeShift(fell!)}.` : whyNoGain(before, after);
  const limit = `${limitSentence(after.limit, before.limit === after.limit ? 'still' : 'now')}.`;
  return `${verdict} ${reason} ${limit}`;
}
