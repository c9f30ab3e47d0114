import type { HostValue } from '../../../wgsl/layout';
import { boxOf } from './geometry';
import { EXACT_BITS, type Polygon } from './polygon';

const GRID = 2 ** 30;
const DIGIT_BITS = 13;
const NOWHERE = 0xffffffff;

/** The length, in units of `points`, that the kernels call 1. */
export function widthOf({ points }: Polygon): number {
  return 2 ** Math.ceil(Math.log2(Math.max(...boxOf(points).sides)));
}

/** The coordinates as whole numbers from their box's corner, in no more digits than they need. */
function exactDigits({ points }: Polygon): { digits: number[][]; count: number } {
  const whole = (value: number): bigint => BigInt(value * 2 ** EXACT_BITS);
  const corner = boxOf(points).corner.map(whole);
  const numbers = points.map((point) => point.map((value, axis) => whole(value) - corner[axis]));
  const used = numbers.reduce((bits, [x, y]) => bits | x | y, 0n).toString(2);
  const unused = used.length - 1 - used.lastIndexOf('1');
  const count = Math.ceil((used.length - unused) / DIGIT_BITS);
  const shifts = Array.from({ length: count }, (_, digit) => BigInt(unused + digit * DIGIT_BITS));
  const digits = numbers.flatMap((point) =>
    shifts.map((shift) => point.map((value) => Number(BigInt.asUintN(DIGIT_BITS, value >> shift)))),
  );
  return { digits, count };
}

/** Crossing 3t + c enters triangle t through the side that faces its corner c. */
function crossingsOf({ points: { length: n }, triangles }: Polygon): HostValue[] {
  const sides = triangles.flatMap((corners) =>
    corners.map((apex, c) => ({ apex, from: corners[(c + 1) % 3], to: corners[(c + 2) % 3] })),
  );
  const bySide = new Map(sides.map(({ from, to }, index) => [from * n + to, index]));
  return sides.map(({ apex, from, to }) => ({
    apex,
    right: bySide.get(apex * n + to) ?? NOWHERE,
    left: bySide.get(from * n + apex) ?? NOWHERE,
    behind: (from - to + n - 1) % n,
  }));
}

/** What polygon.wgsl and chords.wgsl read. */
export function dataForKernels(polygon: Polygon): { data: Record<string, HostValue>; digitCount: number } {
  const { corner } = boxOf(polygon.points);
  const width = widthOf(polygon);
  const vertices = polygon.points.map((point) => {
    const onGrid = point.map((value, axis) => ((value - corner[axis]) / width) * GRID);
    return { whole: onGrid.map(Math.floor), fraction: onGrid.map((value) => value % 1) };
  });
  const { digits, count } = exactDigits(polygon);
  return { data: { vertices, digits, crossings: crossingsOf(polygon) }, digitCount: count };
}
