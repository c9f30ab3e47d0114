import { roundUp } from '../../wgsl/layout';

const PAGE_BYTES = 2 ** 16;
const ALIGNMENT = 16;
export const MAX_HOST_BYTES = 3.5 * 2 ** 30;

/** Hands out zeroed stretches of the sandbox's memory. */
export class Heap {
  readonly memory: WebAssembly.Memory;
  /** The addresses of freed stretches, by their length. */
  private readonly freed = new Map<number, number[]>();
  /** Memory from here on has never been used. */
  private untouched: number;

  constructor(private top: number) {
    this.memory = new WebAssembly.Memory({ initial: Math.ceil(top / PAGE_BYTES) + 1 });
    this.untouched = top;
  }

  /** Nothing once the limit is reached. */
  take(bytes: number): number | undefined {
    const length = roundUp(bytes, ALIGNMENT);
    let address = this.freed.get(length)?.pop();
    if (address === undefined) {
      if (this.top + length > MAX_HOST_BYTES) return undefined;
      address = this.top;
      this.top += length;
      const { byteLength } = this.memory.buffer;
      // Growing can be slow, so it is done in large steps. Pages cost nothing until they are touched.
      const wanted = Math.min(MAX_HOST_BYTES, Math.max(this.top, 1.25 * byteLength));
      if (this.top > byteLength) this.memory.grow(Math.ceil((wanted - byteLength) / PAGE_BYTES));
    }
    new Uint8Array(this.memory.buffer, address, Math.max(0, Math.min(length, this.untouched - address))).fill(0);
    this.untouched = Math.max(this.untouched, this.top);
    return address;
  }

  giveBack(address: number, bytes: number): void {
    const length = roundUp(bytes, ALIGNMENT);
    if (address + length === this.top) this.top = address;
    else if (this.freed.has(length)) this.freed.get(length)!.push(address);
    else this.freed.set(length, [address]);
  }
}
