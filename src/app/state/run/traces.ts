export interface Trace {
  points: { x: number; y: number }[];
  /** The least distance in x between two points that are kept. */
  gap: number;
}

const MAX_POINTS = 400;
/** The trace of the run's rate. No workload's series can have this name. */
export const RATE = '';

/** Adds points to a trace. A full trace doubles its spacing, so a run of any length takes the same memory. */
export function extend(trace: Trace | undefined, added: Trace['points']): Trace {
  let { points, gap } = trace ?? { points: [], gap: 0 };
  const thin = (all: Trace['points']): Trace['points'] => {
    let last = -Infinity;
    return all.filter(({ x }, index) => {
      const keep = x - last >= gap || index === all.length - 1;
      if (keep) last = x;
      return keep;
    });
  };
  // A run that starts over draws over its own line.
  points = thin([...points.filter(({ x }) => x <= added[0].x), ...added]);
  if (points.length > MAX_POINTS) {
    gap = (2 * (points[points.length - 1].x - points[0].x)) / MAX_POINTS || Infinity;
    points = thin(points);
  }
  return { points, gap };
}
