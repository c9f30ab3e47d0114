import type { Cover } from './cover';

/**
 * The search on one core, with bit masks. It shares no code with the kernels or with their table. `order` and
 * `fewest` are only advice: any list that begins with the primary items gives the same count.
 */
export class CpuSearch {
  count = 0n;
  nodes = 0;
  tests = 0;
  private readonly words: number;
  /** By item: the masks of its options, one after another, and how many equal options each stands for. */
  private readonly masks: Int32Array[];
  private readonly copies: number[][];
  // By level:
  private readonly used: Int32Array;
  private readonly item: Int32Array;
  private readonly cursor: Int32Array;
  private readonly spare: Int32Array;
  private level = 0;

  constructor(
    private readonly cover: Cover,
    order: number[],
    private readonly fewest: boolean,
  ) {
    const { items, primary, options, unused } = cover;
    const places = new Map([...new Set([...order, ...items.keys()])].map((item, place) => [item, place]));
    const words = (this.words = Math.ceil(items.length / 32));
    const equal = new Map<string, number>();
    for (const option of options) equal.set(option.join(), (equal.get(option.join()) ?? 0) + 1);
    const lists = Array.from({ length: primary }, (): number[] => []);
    this.copies = lists.map(() => []);
    for (const [key, copies] of equal) {
      const bits = key.split(',').map((item) => places.get(Number(item))!);
      const mask = Array.from({ length: words }, () => 0);
      for (const bit of bits) mask[bit >> 5] |= 1 << bit;
      for (const bit of fewest ? bits.filter((each) => each < primary) : [Math.min(...bits)]) {
        lists[bit].push(...mask);
        this.copies[bit].push(copies);
      }
    }
    this.masks = lists.map((list) => Int32Array.from(list));
    this.used = new Int32Array((primary + 2) * words);
    [this.item, this.cursor, this.spare] = [0, 0, 0].map(() => new Int32Array(primary + 2));
    this.spare[0] = unused;
    this.item[0] = this.choose(0);
  }

  /** The first option from `at` on that meets nothing used at this level, or the end of the list. */
  private nextFitting(list: Int32Array, at: number, level: number): number {
    const { used, words } = this;
    const base = level * words;
    const start = at;
    for (const low = used[base]; at < list.length; at += words) {
      if (list[at] & low) continue;
      let word = 1;
      while (word < words && !(list[at + word] & used[base + word])) word++;
      if (word === words) break;
    }
    this.tests += (at - start) / words + 4;
    return at;
  }

  private choose(level: number): number {
    const { used, words, masks } = this;
    let [best, fewestLeft] = [-1, Infinity];
    for (let item = this.fewest || !level ? 0 : this.item[level - 1]; item < masks.length && fewestLeft > 1; item++) {
      if ((used[level * words + (item >> 5)] >>> item) & 1) continue;
      if (!this.fewest) return item;
      let [left, at] = [0, -words];
      while (left < fewestLeft && (at = this.nextFitting(masks[item], at + words, level)) < masks[item].length) left++;
      if (left < fewestLeft) [best, fewestLeft] = [item, left];
    }
    return best;
  }

  /** Goes on for about so many tests, and says whether the search has ended. */
  advance(tests: number): boolean {
    const { used, words, masks, item, cursor, spare } = this;
    const until = this.tests + tests;
    let { level } = this;
    while (level >= 0 && this.tests < until) {
      const list = masks[item[level]];
      const at = cursor[level] > list.length ? cursor[level] : this.nextFitting(list, cursor[level], level);
      // After its last option, an item may be left uncovered.
      const leaving = at === list.length && spare[level] > 0;
      if (at >= list.length && !leaving) {
        level--;
        continue;
      }
      cursor[level] = at + words;
      for (let word = 0; word < words; word++)
        used[(level + 1) * words + word] = used[level * words + word] | (leaving ? 0 : list[at + word]);
      if (leaving) used[(level + 1) * words + (item[level] >> 5)] |= 1 << item[level];
      this.nodes++;
      const next = this.choose(level + 1);
      if (next < 0) this.count += this.ways(level);
      else {
        spare[level + 1] = spare[level] - Number(leaving);
        item[++level] = next;
        cursor[level] = 0;
      }
    }
    this.level = level;
    return level < 0;
  }

  private ways(last: number): bigint {
    let ways = 1n;
    for (let level = 0; level <= last; level++) {
      const copies = this.copies[this.item[level]][this.cursor[level] / this.words - 1];
      if (copies > 1) ways *= BigInt(copies);
    }
    this.tests += 4 * last;
    return ways;
  }

  /** Why some options are no solution, if they are none. */
  faultOf(solution: number[]): string | undefined {
    const { items, primary, options, unused } = this.cover;
    const covered = new Set<number>();
    let uncovered = primary;
    for (const option of solution) {
      for (const item of options[option]) {
        if (covered.has(item)) return `covers ${items[item]} twice`;
        covered.add(item);
        if (item < primary) uncovered--;
      }
    }
    return uncovered > unused ? `leaves ${items.find((_, item) => !covered.has(item))} uncovered` : undefined;
  }
}
