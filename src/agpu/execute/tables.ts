import { STRETCH_BYTES, Stretch } from '../runtime/footprint';
import { HISTORY_PAGE_BYTES, PAGE_BYTES, TABLE_BYTES_PER_PAGE } from '../runtime/races';
import { type Heap, Scratch } from './heap';
import type { Memory } from './memory';

type Kind = 'history' | 'blocks' | 'footprint';

/**
 * The tables and the pages of history that the runtime keeps about the regions of a dispatch. The next dispatch takes
 * them over as they are: all that they hold has a time or a stamp, by which it is known to be old.
 */
export class Tables {
  private readonly tables: Record<Kind, Scratch[]> = { history: [], blocks: [], footprint: [] };
  private readonly pages: number[] = [];
  /** The entries of page tables that point at the first of `pages`. */
  private entries: number[] = [];

  constructor(
    private readonly heap: Heap,
    private readonly b: number,
  ) {}

  /** The address of a table for the region that has this index in its kernel. */
  table(kind: Kind, index: number, { bytes }: Memory): number {
    const [covered, entryBytes] = {
      history: [PAGE_BYTES, TABLE_BYTES_PER_PAGE],
      blocks: [4 * this.b, Float64Array.BYTES_PER_ELEMENT],
      footprint: [STRETCH_BYTES, Stretch.size],
    }[kind];
    return (this.tables[kind][index] ??= new Scratch(this.heap)).atLeast(Math.ceil(bytes / covered) * entryBytes);
  }

  newPage(entry: number): number {
    const page = (this.pages[this.entries.length] ??= this.heap.extend(HISTORY_PAGE_BYTES, PAGE_BYTES).address);
    this.entries.push(entry);
    this.heap.i32[entry >>> 2] = page;
    return page;
  }

  /** Takes back every page. */
  startDispatch(): void {
    for (const entry of this.entries) this.heap.i32[entry >>> 2] = 0;
    this.entries = [];
  }

  /** Lets the clock start again. */
  forgetTimes(): void {
    for (const address of this.pages) this.heap.bytesOf({ address, bytes: HISTORY_PAGE_BYTES }).fill(0);
  }
}
