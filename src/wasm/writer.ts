import type { Code, Linked } from './encoding';

/** A number that is filled in later takes this many bytes of LEB128, whatever its size. */
const [INDEX_BYTES, SIZE_BYTES] = [3, 4];

/** Lays code out as bytes, and leaves room for what is not known yet. */
export class Writer {
  readonly links: { at: number; linked: Linked }[] = [];
  private bytes = new Uint8Array(64);
  private length = 0;

  /** Gives where the room starts. */
  private makeRoom(count: number): number {
    if (this.length + count > this.bytes.length) {
      const larger = new Uint8Array(2 * (this.length + count));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.length += count;
    return this.length - count;
  }

  private fillIn(at: number, count: number, value: number): void {
    for (let k = 0; k < count; k++) this.bytes[at + k] = ((value >>> (7 * k)) & 0x7f) | (k < count - 1 ? 0x80 : 0);
  }

  write(code: readonly Code[]): void {
    for (let k = 0; k < code.length; k++) {
      const part = code[k];
      if (typeof part === 'number') {
        const at = this.makeRoom(1);
        this.bytes[at] = part;
      } else if (Array.isArray(part)) this.write(part);
      else this.links.push({ at: this.makeRoom(INDEX_BYTES), linked: part as Linked });
    }
  }

  /** Writes code after its length in bytes. */
  writeSized(code: readonly Code[]): void {
    const at = this.makeRoom(SIZE_BYTES);
    this.write(code);
    this.fillIn(at, SIZE_BYTES, this.length - at - SIZE_BYTES);
  }

  finish(indices: Map<Linked, number>): Uint8Array {
    for (const { at, linked } of this.links) this.fillIn(at, INDEX_BYTES, indices.get(linked)!);
    return this.bytes.subarray(0, this.length);
  }
}
