const MAX_SIDE = 96;

/** The table, or an even sample of its rows and columns. */
export interface TablePicture {
  points: number;
  side: number;
  /** Row by row. NaN where the cell is not filled yet, and infinite where the interval has no solution. */
  values: Float64Array;
  /** The table fills by diagonals of tiles with this side. */
  tile: number;
}

export function sideOf(points: number): number {
  return Math.min(MAX_SIDE, points);
}

/** The point that a row or column of the picture shows. */
export function pointAt(points: number, index: number): number {
  return Math.round((index * (points - 1)) / Math.max(1, sideOf(points) - 1));
}

/** The step of the schedule, from 1, that fills cell (i, j). */
export function stepOf(tile: number, i: number, j: number): number {
  return Math.floor(j / tile) - Math.floor(i / tile) + (tile > 1 ? 1 : 0);
}
