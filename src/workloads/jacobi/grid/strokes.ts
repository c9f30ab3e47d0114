export const MAX_STROKES = 20_000;
/** As in stencil.wgsl: the source of a cell that keeps its value. */
export const FIXED = Math.fround(1e30);

/** A tool either holds cells at a value, or gives them a source term. */
export const TOOLS = {
  hot: { title: 'Hot', held: 1 },
  cold: { title: 'Cold', held: -1 },
  wall: { title: 'Wall', held: 0 },
  source: { title: 'Source', source: 200 },
  sink: { title: 'Sink', source: -200 },
  erase: { title: 'Erase', source: 0 },
} as const;

export type Tool = keyof typeof TOOLS;

/** A straight piece of a brush stroke. Lengths are shares of the plate's side, so a painting fits any grid. */
export interface Stroke {
  tool: Tool;
  radius: number;
  /** x and y of its start, then of its end. */
  line: number[];
  /** The number of sweeps after which it was painted. */
  at: number;
}

/** What a stroke does to the grid, whose free cells are numbered from 1 to n. */
export interface StrokeCells {
  top: number;
  /** The first and the last column of each row from `top` on. */
  spans: Uint32Array;
  heat: number;
  value: number;
}

/** Worked out on the CPU, so that every GPU paints the very same cells. */
export function cellsOfStroke({ tool, radius, line }: Stroke, n: number): StrokeCells {
  const [x0, y0, x1, y1] = line.map((share) => share * n + 0.5);
  // Any point is within 0.71 of a cell's centre, so the thinnest brush still leaves an unbroken line.
  const reach = Math.max(0.75, radius * n);
  const top = Math.max(1, Math.ceil(Math.min(y0, y1) - reach));
  const bottom = Math.min(n, Math.floor(Math.max(y0, y1) + reach));
  const spans = Uint32Array.from({ length: 2 * (bottom - top + 1) }, (_, i) => (i % 2 ? 0 : n + 1));
  const dabs = Math.max(1, Math.ceil((8 * Math.hypot(x1 - x0, y1 - y0)) / reach));
  for (let dab = 0; dab <= dabs; dab++) {
    const [x, y] = [x0 + ((x1 - x0) * dab) / dabs, y0 + ((y1 - y0) * dab) / dabs];
    for (let row = Math.max(top, Math.ceil(y - reach)); row <= Math.min(bottom, y + reach); row++) {
      const half = Math.sqrt(Math.max(0, reach * reach - (row - y) * (row - y)));
      const at = 2 * (row - top);
      spans[at] = Math.min(spans[at], Math.max(1, Math.ceil(x - half)));
      spans[at + 1] = Math.max(spans[at + 1], Math.min(n, Math.floor(x + half)));
    }
  }
  const effect = TOOLS[tool];
  return 'held' in effect
    ? { top, spans, heat: FIXED, value: effect.held }
    : { top, spans, heat: effect.source / (n + 1) ** 2, value: 0 };
}
