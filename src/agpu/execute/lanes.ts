/** The active lanes of a workgroup, in ascending order and grouped by warp. */
export class Lanes {
  readonly ids: Int32Array;
  count = 0;
  /** Where in `ids` each warp that has an active lane ends. */
  readonly ends: Int32Array;
  warps = 0;

  /** A warp has 2 ** `shift` lanes. */
  constructor(
    size: number,
    private readonly shift: number,
  ) {
    this.ids = new Int32Array(size);
    this.ends = new Int32Array((size >> shift) + 1);
  }

  clear(): void {
    this.count = this.warps = 0;
  }

  /** Adds a lane above all that are there. */
  add(lane: number): void {
    if (this.count === 0 || (this.ids[this.count - 1] ^ lane) >> this.shift) this.warps++;
    this.ids[this.count++] = lane;
    this.ends[this.warps - 1] = this.count;
  }

  copy(other: Lanes): this {
    this.ids.set(other.ids);
    this.ends.set(other.ends);
    this.count = other.count;
    this.warps = other.warps;
    return this;
  }

  /** Drops the lanes that wait at the end of a loop, a switch or a function. */
  dropParked(parked: Int32Array): void {
    const { ids, count } = this;
    this.clear();
    for (let k = 0; k < count; k++) if (parked[ids[k]] === 0) this.add(ids[k]);
  }

  list(from = 0, to = this.count): number[] {
    return Array.from(this.ids.subarray(from, to));
  }
}

/** One operation, done by all the active lanes at once. Only a jump changes `lanes`. */
export type Op = (lanes: Lanes) => void;

export function runOps(ops: Op[], lanes: Lanes): void {
  for (let k = 0; k < ops.length && lanes.count > 0; k++) ops[k](lanes);
}
