import { roundUp } from '../../wgsl/layout';
import { BudgetError } from '../errors';
import { viewsOf } from '../operations';

const WASM_PAGE_BYTES = 2 ** 16;
const MAX_PAGES = 2 ** 16 - 1;
const FIRST_PAGES = 64;
const ALIGNMENT = 64;
/** A few small heaps are kept for later machines: to zero one is many times quicker than to get new pages. */
const MAX_SPARES = 2;
const MAX_SPARE_BYTES = 2 ** 25;

const spares: Heap[] = [];

export interface Stretch {
  address: number;
  bytes: number;
}

/** A machine's WebAssembly memory. The system backs a page only once it is touched, so what is never used is free. */
export class Heap {
  readonly memory = new WebAssembly.Memory({ initial: FIRST_PAGES });
  /** These views are replaced when the memory grows. */
  scalars = viewsOf(this.memory.buffer);
  u8 = new Uint8Array(this.memory.buffer);
  i32 = new Int32Array(this.memory.buffer);
  f64 = new Float64Array(this.memory.buffer);
  /** Stretches that have been released, in order and with gaps between them. */
  private free: Stretch[] = [];
  private top = 0;

  /** An empty heap, but for so many zeroed bytes at its start. */
  static take(reserved: number): Heap {
    const heap = spares.pop() ?? new Heap();
    heap.bytesOf({ address: 0, bytes: heap.top }).fill(0);
    heap.free = [];
    heap.top = reserved;
    return heap;
  }

  /** Nothing may use the heap after this. */
  recycle(): void {
    if (spares.length < MAX_SPARES && this.top <= MAX_SPARE_BYTES) spares.push(this);
  }

  bytesOf({ address, bytes }: Stretch): Uint8Array {
    return this.u8.subarray(address, address + bytes);
  }

  /** Zeroed memory. */
  allocate(wanted: number): Stretch {
    const bytes = roundUp(wanted, ALIGNMENT);
    const used = this.free.find((each) => each.bytes >= bytes);
    if (!used) return this.extend(bytes, ALIGNMENT);
    const taken = { address: used.address, bytes };
    used.address += bytes;
    used.bytes -= bytes;
    if (!used.bytes) this.free.splice(this.free.indexOf(used), 1);
    this.bytesOf(taken).fill(0);
    return taken;
  }

  /** Memory that has never been touched. */
  extend(bytes: number, alignment: number): Stretch {
    const address = roundUp(this.top, alignment);
    const [pages, needed] = [this.memory.buffer.byteLength, address + bytes + ALIGNMENT].map(
      (each) => each / WASM_PAGE_BYTES,
    );
    // The margin lets the last byte be read as part of a word.
    if (needed > MAX_PAGES) throw new BudgetError();
    if (needed > pages) this.grow(Math.min(MAX_PAGES, Math.ceil(1.5 * needed)) - pages);
    this.top = address + bytes;
    return { address, bytes };
  }

  private grow(pages: number): void {
    try {
      this.memory.grow(pages);
    } catch {
      throw new BudgetError();
    }
    const { buffer } = this.memory;
    this.scalars = viewsOf(buffer);
    [this.u8, this.i32, this.f64] = [new Uint8Array(buffer), new Int32Array(buffer), new Float64Array(buffer)];
  }

  release(stretch: Stretch): void {
    const { free } = this;
    const index = free.findLastIndex(({ address }) => address < stretch.address) + 1;
    free.splice(index, 0, { ...stretch });
    for (const k of [index, index - 1]) {
      if (free[k] && free[k].address + free[k].bytes === free[k + 1]?.address)
        free[k].bytes += free.splice(k + 1, 1)[0].bytes;
    }
  }
}

/** A table that is used again for one dispatch after another, and is replaced by a zeroed one when it is too small. */
export class Scratch {
  private stretch?: Stretch;

  constructor(private readonly heap: Heap) {}

  atLeast(bytes: number): number {
    if (this.stretch && this.stretch.bytes >= bytes) return this.stretch.address;
    if (this.stretch) this.heap.release(this.stretch);
    this.stretch = this.heap.allocate(bytes);
    return this.stretch.address;
  }
}
