/** A buffer as a dispatch binds it: `length` of its memory's words. */
interface BoundBuffer {
  space: string;
  memory: { words: Int32Array };
  length: number;
}

/** The words of one buffer that the running dispatch has touched. */
interface Touched {
  bits: Uint32Array;
  count: number;
}

/** Counts the words of storage that dispatches read or write, each once in a dispatch, beside the words that they bind. */
export class StorageFootprint {
  private touched = new Map<BoundBuffer, Touched>();
  /** The counts after each workgroup but the last of the running dispatch, of which only the latest two are kept. */
  private earlier: Map<BoundBuffer, number>[] = [];
  private readonly totals = { touched: 0, bound: 0 };

  /** Each of the first `count` addresses touches `words`, counted from it. */
  touch(region: BoundBuffer, addresses: Int32Array, count: number, words: number[]): void {
    let touched = this.touched.get(region);
    if (!touched) {
      touched = { bits: new Uint32Array((region.memory.words.length >> 5) + 1), count: 0 };
      this.touched.set(region, touched);
    }
    const { bits } = touched;
    for (let k = 0; k < count; k++) {
      for (const offset of words) {
        const word = addresses[k] + offset;
        touched.count += ~(bits[word >> 5] >>> word) & 1;
        bits[word >> 5] |= 1 << word;
      }
    }
  }

  /** Call it before each workgroup of a sample. */
  startWorkgroup(): void {
    this.earlier = [
      ...this.earlier.slice(-1),
      new Map([...this.touched].map(([region, { count }]) => [region, count])),
    ];
  }

  /**
   * `run` of the dispatch's `all` workgroups have run: the first ones, and the last. The last may be ragged, so the
   * first ones stand for all, unless they had already stopped touching new words.
   */
  endDispatch(regions: BoundBuffer[], run: number, all: number): void {
    const [before, first] = this.earlier;
    const isGrowing = run < all && first && [...first].some(([region, count]) => count > (before.get(region) ?? 0));
    for (const region of regions.filter(({ space }) => space === 'storage')) {
      const seen = this.touched.get(region)?.count ?? 0;
      const scaled = isGrowing ? ((first.get(region) ?? 0) * all) / (run - 1) : 0;
      this.totals.touched += Math.min(region.length, Math.max(seen, scaled));
      this.totals.bound += region.length;
    }
    this.touched = new Map();
    this.earlier = [];
  }

  get share(): number {
    return this.totals.touched / (this.totals.bound || 1);
  }
}
