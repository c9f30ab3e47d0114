/** The words of a buffer that a dispatch binds, and how many of them it has touched so far. */
export interface BufferUse {
  bound: number;
  touched: number;
}

/** Sums the words of storage that dispatches read or write, each once in a dispatch, beside the words that they bind. */
export class StorageFootprint {
  /** The uses after each workgroup but the last of the running dispatch, of which only the latest two are kept. */
  private earlier: BufferUse[][] = [];
  private readonly totals = { touched: 0, bound: 0 };

  /** Call it before each workgroup of a sample. */
  startWorkgroup(uses: BufferUse[]): void {
    this.earlier = [...this.earlier.slice(-1), uses];
  }

  /**
   * `run` of the dispatch's `all` workgroups have run: the first ones, and the last. The last may be ragged, so the
   * first ones stand for all, unless they had already stopped touching new words.
   */
  endDispatch(uses: BufferUse[], run: number, all: number): void {
    const [before, first] = this.earlier;
    const isGrowing = run < all && first?.some(({ touched }, index) => touched > before[index].touched);
    uses.forEach(({ bound, touched }, index) => {
      const scaled = isGrowing ? (first[index].touched * all) / (run - 1) : 0;
      this.totals.touched += Math.min(bound, Math.max(touched, scaled));
      this.totals.bound += bound;
    });
    this.earlier = [];
  }

  get share(): number {
    return this.totals.touched / (this.totals.bound || 1);
  }
}
