import { stemsIn } from './pairs';

export type BasePosition = [x: number, y: number];

/** The distance across a pair, where neighbours on the strand are 1 apart. */
const PAIR_WIDTH = 1.5;

/** The radius of the circle that chords of these lengths go around exactly once. */
function radiusFor(chords: number[]): number {
  let [low, high] = [PAIR_WIDTH / 2, chords.length];
  for (let halving = 0; halving < 32; halving++) {
    const radius = (low + high) / 2;
    const half = chords.reduce((sum, chord) => sum + Math.asin(chord / 2 / radius), 0);
    if (half > Math.PI) low = radius;
    else high = radius;
  }
  return high;
}

/**
 * Where each base is drawn. Every loop lies on a circle, so stacked pairs make straight ladders.
 * The exterior loop is closed by a pair of two unseen bases.
 */
export function layOut(partners: Int32Array): BasePosition[] {
  const n = partners.length;
  const places = new Map<number, BasePosition>([
    [-1, [0, 0]],
    [n, [PAIR_WIDTH, 0]],
  ]);
  const loops: [number, number][] = [[-1, n]];
  for (const [i, j] of loops) {
    const members: number[] = [];
    const chords: number[] = [];
    for (let at = i + 1; at < j; at++) {
      members.push(at);
      chords.push(1);
      if (partners[at] <= at) continue;
      at = partners[at];
      members.push(at);
      chords.push(PAIR_WIDTH);
    }
    const radius = radiusFor([...chords, 1, PAIR_WIDTH]);
    const [from, to] = [places.get(i)!, places.get(j)!];
    const rise = Math.sqrt(Math.max(0, radius ** 2 - PAIR_WIDTH ** 2 / 4)) / PAIR_WIDTH;
    const centre = [(from[0] + to[0]) / 2 + rise * (to[1] - from[1]), (from[1] + to[1]) / 2 - rise * (to[0] - from[0])];
    let angle = Math.atan2(from[1] - centre[1], from[0] - centre[0]);
    members.forEach((member, index) => {
      angle += 2 * Math.asin(chords[index] / 2 / radius);
      places.set(member, [centre[0] + radius * Math.cos(angle), centre[1] + radius * Math.sin(angle)]);
    });
    loops.push(...stemsIn(partners, i + 1, j - 1));
  }
  return Array.from({ length: n }, (_, at) => places.get(at)!);
}
