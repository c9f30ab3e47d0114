import { orient2d } from 'robust-predicates';

export type Point = [x: number, y: number];
export type Triangle = [number, number, number];

/** Positive where c lies left of the line from a to b, and zero only where it lies exactly on it. */
export function turn(a: Point, b: Point, c: Point): number {
  return -orient2d(a[0], a[1], b[0], b[1], c[0], c[1]);
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
}

/** By x, and then by y. */
export function compare(a: Point, b: Point): number {
  return a[0] - b[0] || a[1] - b[1];
}

/** The lowest corner of the points' box, and its sides. */
export function boxOf(points: Point[]): { corner: Point; sides: Point } {
  const extreme = (pick: (a: number, b: number) => number): Point =>
    points.reduce((best, point) => [pick(best[0], point[0]), pick(best[1], point[1])]);
  const [corner, far] = [extreme(Math.min), extreme(Math.max)];
  return { corner, sides: [far[0] - corner[0], far[1] - corner[1]] };
}

/** The sine of a triangle's smallest angle, which lies between its two longest sides. */
export function smallestSine(a: Point, b: Point, c: Point): number {
  const [ab, bc, ca] = [distance(a, b), distance(b, c), distance(c, a)];
  return Math.abs(turn(a, b, c)) / Math.max(ab * bc, bc * ca, ca * ab);
}
