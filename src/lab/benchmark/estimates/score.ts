import type { Diagnosis } from '../../../explain/diagnosis';
import type { EstimateCase } from './cases';

/** Two kernels are compared if their times differ by this factor. */
const DIFFERENT = 1.5;

export interface Estimated extends EstimateCase {
  measuredMs: number;
  diagnosis: Diagnosis;
}

export interface Score {
  what: string;
  /** The share that Lockstep aims at. */
  target: number;
  of: number;
  misses: string[];
}

function within(factor: number, a: number, b: number): boolean {
  return a <= factor * b && b <= factor * a;
}

function scoreOf<T extends { name: string }>(
  what: string,
  target: number,
  items: T[],
  holds: (item: T) => boolean,
): Score {
  return { what, target, of: items.length, misses: items.filter((item) => !holds(item)).map(({ name }) => name) };
}

/** How true the diagnoses of some cases are. */
export function scoresOf(cases: Estimated[]): Score[] {
  const pairs = cases.flatMap((slow) =>
    cases
      .filter((fast) => slow.problem && fast.problem === slow.problem && slow.measuredMs >= DIFFERENT * fast.measuredMs)
      .map((fast) => ({ name: `${slow.name} against ${fast.name}`, slow, fast })),
  );
  const cures = cases.flatMap((each) =>
    cases
      .filter(({ name }) => name === each.label?.curedBy)
      .map((cured) => ({ ...each, gain: each.measuredMs / cured.measuredMs })),
  );
  const isClose =
    (factor: number) =>
    ({ diagnosis, measuredMs }: Estimated): boolean =>
      within(factor, diagnosis.estimateMs, measuredMs);
  return [
    scoreOf('time within 1.5×', 0.75, cases, isClose(1.5)),
    scoreOf('time within 2×', 0.9, cases, isClose(2)),
    scoreOf(
      'limit named rightly',
      0.85,
      cases.filter(({ label }) => label),
      ({ label, diagnosis }) => label!.limit.includes(diagnosis.limit),
    ),
    scoreOf(
      'first finding on the right line',
      0.85,
      cases.filter(({ label }) => label?.line),
      ({ label, diagnosis }) => diagnosis.findings[0]?.line === label!.line,
    ),
    scoreOf(
      'pairs in the right order',
      0.95,
      pairs,
      ({ slow, fast }) => slow.diagnosis.estimateMs > fast.diagnosis.estimateMs,
    ),
    scoreOf('gain within 2×', 0.8, cures, ({ diagnosis: { findings }, gain }) =>
      within(2, findings[0]?.together?.gain ?? findings[0]?.gain ?? 1, gain),
    ),
  ].filter(({ of }) => of);
}
