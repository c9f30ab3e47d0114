import type { Profile } from '../../agpu/report';
import type { Plan } from '../experiment/plan';
import type { Answered } from '../verdict/result';

/** What turns a host program's `work` into the work that is shown. 0 where that cannot be known, and no rate is shown. */
export function workFactor({ workload }: Plan, profile?: Profile): number {
  return workload.userProgram ? (profile?.touchedShare ?? 0) : 1;
}

export function withWorkFactor<Figures extends Pick<Answered, 'timing' | 'traffic'>>(
  figures: Figures,
  factor: number,
): Figures {
  const { timing, traffic } = figures;
  return {
    ...figures,
    timing: { ...timing, rate: timing.rate * factor },
    traffic: traffic && factor ? { ...traffic, bytes: Math.round(traffic.bytes * factor) } : undefined,
  };
}
