import { type Point, type Triangle, compare, turn } from './geometry';

/** Where a ring fails to be simple. */
export interface RingFault {
  kind: 'crosses' | 'touches';
  at: Point;
}

/** A vertex on the front: the convex chain, bottom to top, up to which a stretch of the inside is triangulated. */
interface Link {
  vertex: number;
  below?: Link;
  above?: Link;
}

interface SweepFront {
  bottom: Link;
  top: Link;
  newest: Link;
}

/** An edge that the sweep line meets. Every other one has the inside above it, and holds that stretch's front. */
interface Edge {
  from: number;
  to: number;
  front?: SweepFront;
}

function crossing(points: Point[], lower?: Edge, upper?: Edge): Point | undefined {
  if (!lower || !upper) return undefined;
  const [a, b, c, d] = [lower.from, lower.to, upper.from, upper.to].map((vertex) => points[vertex]);
  const [fromA, fromB] = [turn(c, d, a), turn(c, d, b)];
  if (Math.sign(fromA) * Math.sign(fromB) >= 0 || Math.sign(turn(a, b, c)) * Math.sign(turn(a, b, d)) >= 0)
    return undefined;
  const share = fromA / (fromA - fromB);
  return [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];
}

/**
 * One sweep from left to right both proves a ring simple, after Shamos and Hoey, and cuts it into
 * counter-clockwise triangles, none of them flat.
 */
export function sweep(points: Point[]): Triangle[] | RingFault {
  const n = points.length;
  const triangles: Triangle[] = [];
  const edges: Edge[] = [];

  /** Makes `vertex` the new end of a front, and fills what it sees of the old one with triangles. */
  const extend = (end: Link, side: 'below' | 'above', vertex: number): Link => {
    const inward = side === 'below' ? 'above' : 'below';
    for (let next = end[inward]; next; end = next, next = end[inward]) {
      const [low, high] = side === 'below' ? [end.vertex, next.vertex] : [next.vertex, end.vertex];
      if (turn(points[low], points[vertex], points[high]) <= 0) break;
      triangles.push([low, vertex, high]);
    }
    return (end[side] = { vertex, [inward]: end });
  };

  const order = points.map((_, vertex) => vertex).sort((a, b) => compare(points[a], points[b]));
  const twice = order.find((vertex, rank) => rank > 0 && !compare(points[vertex], points[order[rank - 1]]));
  if (twice !== undefined) return { kind: 'touches', at: points[twice] };

  for (const vertex of order) {
    const at = points[vertex];
    const side = ({ from, to }: Edge): number => turn(points[from], points[to], at);
    let place = 0;
    for (let end = edges.length; place < end;) {
      const middle = (place + end) >> 1;
      if (side(edges[middle]) > 0) place = middle + 1;
      else end = middle;
    }
    let ending = 0;
    for (; place + ending < edges.length && side(edges[place + ending]) === 0; ending++) {
      if (edges[place + ending].to !== vertex) return { kind: 'touches', at };
    }
    const onward = [(vertex + 1) % n, (vertex + n - 1) % n].filter((other) => compare(at, points[other]) < 0);
    if (onward.length === 2) {
      const opening = turn(at, points[onward[0]], points[onward[1]]);
      if (opening === 0) return { kind: 'touches', at: onward.map((other) => points[other]).sort(compare)[0] };
      if (opening < 0) onward.reverse();
    }
    const starting = onward.map((to): Edge => ({ from: vertex, to }));

    if (place % 2) {
      // The inside lies below this vertex.
      const front = edges[place - 1].front!;
      if (ending === 0) {
        const { newest } = front;
        const twin: Link = { vertex: newest.vertex, above: newest.above };
        if (twin.above) twin.above.below = twin;
        const bottom = extend(twin, 'below', vertex);
        starting[1].front = { bottom, newest: bottom, top: front.top === newest ? twin : front.top };
        front.top = newest;
      }
      front.newest = front.top = extend(front.top, 'above', vertex);
      if (ending === 2) {
        const upper = edges[place + 1].front!;
        front.newest.above = extend(upper.bottom, 'below', vertex).above;
        front.newest.above!.below = front.newest;
        front.top = upper.top;
      }
    } else {
      const front = ending ? edges[place].front! : undefined;
      const bottom = front ? extend(front.bottom, 'below', vertex) : { vertex };
      if (ending < 2) starting[0].front = { bottom, newest: bottom, top: front?.top ?? bottom };
    }

    edges.splice(place, ending, ...starting);
    const after = place + starting.length;
    const crossed =
      crossing(points, edges[place - 1], edges[place]) ?? crossing(points, edges[after - 1], edges[after]);
    if (crossed) return { kind: 'crosses', at: crossed };
  }
  return triangles;
}
