/** Numbers of a count that is not known beforehand. A plain array takes several times the room, and has a lower limit. */
export class Growing<Numbers extends Uint32Array | Float64Array> {
  length = 0;
  private room: Numbers;

  constructor(private readonly Kind: new (length: number) => Numbers) {
    this.room = new Kind(64);
  }

  push(value: number): void {
    if (this.length === this.room.length) {
      const larger = new this.Kind(2 * this.length);
      larger.set(this.room);
      this.room = larger;
    }
    this.room[this.length++] = value;
  }

  get values(): Numbers {
    return this.room.subarray(0, this.length) as Numbers;
  }
}
