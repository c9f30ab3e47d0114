/** Caches hold lines of this size. It is also the width of workgroup memory: a word from each of its 32 banks. */
export const LINE_BYTES = 128;
const BANKS = LINE_BYTES / 4;
const MAX_WARP = 128;

export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** From a bit for each word of a line, the same with every sector that has any of them filled. */
export function wholeSectors(words: number, sectorBytes: number): number {
  if (sectorBytes === LINE_BYTES) return words ? -1 : 0;
  const width = sectorBytes / 4;
  let whole = 0;
  for (let first = 0; first < BANKS; first += width) {
    const sector = ((1 << width) - 1) << first;
    if (words & sector) whole |= sector;
  }
  return whole;
}

/** What one warp asks of a memory in one instruction. The same object is filled again for each. */
export class Request {
  /** The first `count` are the distinct lines, and a bit for each word that is wanted of them. */
  readonly lines = new Int32Array(MAX_WARP);
  readonly words = new Int32Array(MAX_WARP);
  count = 0;
  lanes = 0;
  /** The active lanes that want the same address as the one before them. */
  repeats = 0;
  private readonly banks = new Int32Array(BANKS);

  /** Each lane from `first` up to `end` wants `words` words, `offset` bytes from its address. */
  gather(addresses: Int32Array, first: number, end: number, offset: number, words: number): void {
    const { lines, words: wanted } = this;
    const bits = (1 << words) - 1;
    let [count, lanes, repeats, previous] = [0, 0, 0, -1];
    for (let lane = first; lane < end; lane++) {
      const address = addresses[lane];
      if (address < 0) continue;
      lanes++;
      if (address === previous) {
        repeats++;
        continue;
      }
      previous = address;
      const line = (address + offset) >> 7;
      let at = count - 1;
      while (at >= 0 && lines[at] !== line) at--;
      if (at < 0) {
        lines[(at = count++)] = line;
        wanted[at] = 0;
      }
      wanted[at] |= bits << (((address + offset) >> 2) & 31);
    }
    this.count = count;
    this.lanes = lanes;
    this.repeats = repeats;
  }

  distinctWords(): number {
    let sum = 0;
    for (let at = 0; at < this.count; at++) sum += countBits(this.words[at]);
    return sum;
  }

  /** The most distinct words that lie in one bank. */
  fullestBank(): number {
    if (this.count === 1) return 1;
    const banks = this.banks.fill(0);
    let fullest = 0;
    for (let at = 0; at < this.count; at++) {
      for (let rest = this.words[at]; rest; rest &= rest - 1) {
        fullest = Math.max(fullest, ++banks[31 - Math.clz32(rest & -rest)]);
      }
    }
    return fullest;
  }
}
