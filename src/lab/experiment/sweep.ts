export interface Sweep {
  param: string;
  from: number;
  to: number;
  points: number;
  integer: boolean;
}

/** The values of a sweep: evenly spaced on a log axis where both ends are positive, and never one twice. */
export function sweepValues({ from, to, points, integer }: Sweep): number[] {
  const values = Array.from({ length: points }, (_, index) => {
    const share = points > 1 ? index / (points - 1) : 0;
    const value = from > 0 && to > 0 ? from * (to / from) ** share : from + (to - from) * share;
    return integer ? Math.round(value) : Number(value.toPrecision(4));
  });
  return [...new Set(values)];
}
