import type { WatchedMemory } from '../watcher';
import type { Heap, Stretch } from './heap';

export function sameWords(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let k = 0; k < a.length; k++) if (a[k] !== b[k]) return false;
  return true;
}

/** An allocation, a uniform's value or a workgroup variable. Only under a watcher are fewer bytes `held` than it has. */
export class Memory implements WatchedMemory {
  constructor(
    private readonly heap: Heap,
    readonly label: string,
    readonly stretch: Stretch,
    readonly bytes: number,
    readonly held = bytes,
  ) {}

  get words(): Int32Array {
    return new Int32Array(this.heap.memory.buffer, this.stretch.address, this.held / 4);
  }

  /** What is held of a range. The view lasts until the heap next grows. */
  range(start: number, bytes: number): Uint8Array {
    return this.heap.bytesOf({ address: this.stretch.address, bytes: this.held }).subarray(start, start + bytes);
  }
}

/** The bytes of a memory that a region stands for. */
export interface Bound {
  memory: Memory;
  start: number;
  bytes: number;
}
