/** A longer copy of a typed array. */
export function resized<Numbers extends Uint16Array | Int32Array | Uint32Array | Float64Array>(
  old: Numbers,
  length: number,
): Numbers {
  const longer = new (old.constructor as new (length: number) => Numbers)(length);
  longer.set(old);
  return longer;
}

/** Numbers of a count that is not known beforehand. A plain array takes several times the room, and has a lower limit. */
export class GrowingArray<Numbers extends Uint32Array | Float64Array> {
  length = 0;
  private room: Numbers;

  constructor(Kind: new (length: number) => Numbers) {
    this.room = new Kind(64);
  }

  push(value: number): void {
    if (this.length === this.room.length) this.room = resized(this.room, 2 * this.length);
    this.room[this.length++] = value;
  }

  get values(): Numbers {
    return this.room.subarray(0, this.length) as Numbers;
  }
}
