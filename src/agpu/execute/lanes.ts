import { LaneSet, QUADS, WARPS, Warp } from '../runtime/state';
import type { Heap } from './heap';

// Sets of lanes, as JavaScript reads and writes them.

/** The active lanes of the quads that are listed between two addresses. */
export function lanesBetween({ i32 }: Heap, from: number, to: number): number[] {
  const lanes: number[] = [];
  for (let at = from >>> 2; at < to >>> 2; at++) {
    for (let lane = 0; lane < 4; lane++) if ((i32[at] >> lane) & 1) lanes.push(4 * (i32[at] >> 4) + lane);
  }
  return lanes;
}

export function lanesOf(heap: Heap, set: number): number[] {
  return LaneSet.view(heap, set).count ? lanesBetween(heap, set + QUADS, LaneSet.view(heap, set).end) : [];
}

export function firstLaneOf({ i32 }: Heap, set: number): number {
  const quad = i32[(set + QUADS) >>> 2];
  return 4 * (quad >> 4) + 31 - Math.clz32(quad & -quad);
}

/** Copies the words of every quad that has an active lane. */
export function copyActive(heap: Heap, set: number, from: Int32Array, to: Int32Array): void {
  const { i32 } = heap;
  const { count, end } = LaneSet.view(heap, set);
  if (count === to.length) return to.set(from);
  for (let at = (set + QUADS) >>> 2; count && at < end >>> 2; at++) {
    const first = 4 * (i32[at] >> 4);
    for (let lane = first; lane < first + 4 && lane < to.length; lane++) to[lane] = from[lane];
  }
}

export function writeEveryLane(heap: Heap, set: number, count: number, b: number): void {
  const endAfter = (lanes: number): number => set + QUADS + 4 * Math.ceil(lanes / 4);
  for (let lane = 0; lane < count; lane += 4)
    heap.i32[endAfter(lane) >>> 2] = 4 * lane + 2 ** Math.min(4, count - lane) - 1;
  const warps = Math.ceil(count / b);
  for (let warp = 0; warp < warps; warp++) {
    const upTo = Math.min(count, (warp + 1) * b);
    Object.assign(Warp.view(heap, set + WARPS + warp * Warp.size), { end: endAfter(upTo), upTo });
  }
  Object.assign(LaneSet.view(heap, set), { count, warps, end: endAfter(count) });
}
