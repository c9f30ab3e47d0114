import { LANES, LANE_LISTS, LaneSet, MASKS, QUADS, WARPS, Warp } from '../runtime/state';
import type { Heap } from './heap';

// Sets of lanes, as JavaScript reads and writes them.

/** The lanes that are listed between two addresses. */
export function lanesBetween({ i32 }: Heap, from: number, to: number): number[] {
  const lanes: number[] = [];
  for (let at = from >>> 2; at < to >>> 2; at++) lanes.push(i32[at] >> 2);
  return lanes;
}

export function lanesOf(heap: Heap, set: number): number[] {
  return lanesBetween(heap, set + LANES, set + LANES + 4 * LaneSet.view(heap, set).count);
}

export function firstLaneOf({ i32 }: Heap, set: number): number {
  return i32[(set + LANES) >>> 2] >> 2;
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

export function writeLaneTables({ i32 }: Heap): void {
  for (let bits = 0; bits < 16; bits++) {
    const active = [0, 1, 2, 3].filter((lane) => (bits >> lane) & 1);
    active.forEach((lane, place) => {
      i32[MASKS / 4 + 4 * bits + lane] = -1;
      i32[LANE_LISTS / 4 + 4 * bits + place] = 4 * lane;
    });
  }
}

export function writeEveryLane(heap: Heap, set: number, count: number, b: number): void {
  const endAfter = (lanes: number): number => set + QUADS + 4 * Math.ceil(lanes / 4);
  for (let lane = 0; lane < count; lane += 4)
    heap.i32[endAfter(lane) >>> 2] = 4 * lane + 2 ** Math.min(4, count - lane) - 1;
  for (let lane = 0; lane < count; lane++) heap.i32[((set + LANES) >>> 2) + lane] = 4 * lane;
  const warps = Math.ceil(count / b);
  for (let warp = 0; warp < warps; warp++) {
    const upTo = Math.min(count, (warp + 1) * b);
    Object.assign(Warp.view(heap, set + WARPS + warp * Warp.size), { end: endAfter(upTo), upTo });
  }
  Object.assign(LaneSet.view(heap, set), { count, warps, end: endAfter(count) });
}
