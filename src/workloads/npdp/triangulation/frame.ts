import { type Point, boxOf, distance } from './geometry';

export const WIDTH = 480;
export const HEIGHT = 360;
const MARGIN = 28;

/** Maps between a polygon's coordinates and the board's. */
export interface BoardFrame {
  toBoard(point: Point): Point;
  /** With no more decimals than the hand can mean. */
  fromBoard(point: Point): Point;
}

export function frameFor(points: Point[], yDown = false): BoardFrame {
  const { corner, sides } = boxOf(
    points.length
      ? points
      : [
          [0, 0],
          [100, 70],
        ],
  );
  const fitting = Math.min((WIDTH - 2 * MARGIN) / sides[0], (HEIGHT - 2 * MARGIN) / sides[1]);
  const scale = Number.isFinite(fitting) && fitting > 0 ? fitting : 1;
  const scales = [scale, yDown ? scale : -scale];
  const middle = [WIDTH / 2, HEIGHT / 2];
  const centre = corner.map((value, axis) => value + sides[axis] / 2);
  const decimals = Math.min(100, Math.max(0, Math.ceil(Math.log10(scale))));
  return {
    toBoard: (point) => point.map((value, axis) => middle[axis] + (value - centre[axis]) * scales[axis]) as Point,
    fromBoard: (point) =>
      point.map((value, axis) =>
        Number((centre[axis] + (value - middle[axis]) / scales[axis]).toFixed(decimals)),
      ) as Point,
  };
}

/** The index with the least measure, if that is within `reach`. */
function nearest(points: Point[], reach: number, measure: (point: Point, index: number) => number): number | undefined {
  let best: number | undefined;
  points.forEach((point, index) => {
    const away = measure(point, index);
    if (away < reach) [best, reach] = [index, away];
  });
  return best;
}

export function vertexNear(points: Point[], at: Point, reach: number): number | undefined {
  return nearest(points, reach, (point) => distance(point, at));
}

/** The vertex at which the nearest edge starts. */
export function edgeNear(points: Point[], at: Point, reach: number): number | undefined {
  return nearest(points, reach, (from, index) => {
    const to = points[(index + 1) % points.length];
    const along =
      ((at[0] - from[0]) * (to[0] - from[0]) + (at[1] - from[1]) * (to[1] - from[1])) / distance(from, to) ** 2;
    const share = Math.min(1, Math.max(0, along));
    return distance(at, [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
  });
}
