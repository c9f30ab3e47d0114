import type { Reference } from '../template/check';
import { type Point, type Triangle, compare, distance, smallestSine, turn } from './geometry';
import type { Polygon } from './polygon';
import { widthOf } from './upload';

/** The plain test, against every edge: the chord starts inwards, and meets the boundary only at its own ends. */
export function chordIsInside(points: Point[], i: number, j: number): boolean {
  const n = points.length;
  if (j - i === 1 || j - i === n - 1) return true;
  const [a, b, before, after] = [points[i], points[j], points.at(i - 1)!, points[i + 1]];
  const [pastAfter, shortOfBefore] = [turn(a, after, b) > 0, turn(a, b, before) > 0];
  if (!(turn(before, a, after) > 0 ? pastAfter && shortOfBefore : pastAfter || shortOfBefore)) return false;
  let previous = points[n - 1];
  let previousSide = Math.sign(turn(a, b, previous));
  for (const point of points) {
    const side = Math.sign(turn(a, b, point));
    if (side === 0 && Math.sign(compare(point, a)) * Math.sign(compare(point, b)) < 0) return false;
    if (side * previousSide < 0 && Math.sign(turn(previous, point, a)) * Math.sign(turn(previous, point, b)) < 0)
      return false;
    previous = point;
    previousSide = side;
  }
  return true;
}

export interface Objective {
  /** In the units of the table. */
  reference(polygon: Polygon): Reference<number>;
  /** Turns the units of the table into the user's. */
  units(polygon: Polygon): (cell: number) => number;
  /** What triangles are worth, in f64, in the units of the table. */
  score(polygon: Polygon, triangles: Triangle[]): number;
}

/** The chord test costs n for each cell, so the more vertices, the fewer the CPU can solve. */
function reachOf({ points }: Polygon, most: number): number {
  return Math.min(most, Math.floor(Math.sqrt(2e8 / points.length)));
}

const diagonalLength: Objective = {
  reference(polygon) {
    const { points } = polygon;
    const width = widthOf(polygon);
    return {
      reach: reachOf(polygon, 600),
      decode: ([value]) => (value >= 1e29 ? Infinity : value),
      // Each diagonal on the way is one more rounding in f32.
      agree: (expected, actual) =>
        expected === actual || (expected < Infinity && Math.abs(expected - actual) <= 2e-5 * expected + 1e-13),
      solve(i, j, cell) {
        if (j === i + 1) return 0;
        if (!chordIsInside(points, i, j)) return Infinity;
        let best = Infinity;
        for (let k = i + 1; k < j; k++) best = Math.min(best, cell(i, k) + cell(k, j));
        return best + (j - i === points.length - 1 ? 0 : distance(points[i], points[j]) / width);
      },
    };
  },
  units(polygon) {
    const unit = widthOf(polygon) * polygon.scale;
    return (cell) => cell * unit;
  },
  // Each triangle but the first stands on a diagonal of its own.
  score: (polygon, triangles) =>
    triangles.slice(1).reduce((sum, [i, , j]) => sum + distance(polygon.points[i], polygon.points[j]), 0) /
    widthOf(polygon),
};

const smallestAngle: Objective = {
  reference(polygon) {
    const { points } = polygon;
    return {
      reach: reachOf(polygon, 460),
      decode: ([value]) => (value < 0 ? -Infinity : value),
      agree: (expected, actual) => expected === actual || Math.abs(expected - actual) <= 2e-6,
      solve(i, j, cell) {
        if (j === i + 1) return 1;
        let best = -Infinity;
        if (!chordIsInside(points, i, j)) return best;
        for (let k = i + 1; k < j; k++) {
          const parts = Math.min(cell(i, k), cell(k, j));
          if (parts > best) best = Math.max(best, Math.min(parts, smallestSine(points[i], points[k], points[j])));
        }
        return best;
      },
    };
  },
  units: () => (cell) => (cell < 0 ? cell : (Math.asin(Math.min(1, cell)) * 180) / Math.PI),
  score: ({ points }, triangles) =>
    triangles.reduce((least, [i, k, j]) => Math.min(least, smallestSine(points[i], points[k], points[j])), 1),
};

export const OBJECTIVES = { 'diagonal-length': diagonalLength, 'smallest-angle': smallestAngle };
