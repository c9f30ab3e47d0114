import type { AtomicRole } from '../../wgsl/analysis/atomic-roles';
import type { CountedLine } from '../tally';

const PAGE_SHIFT = 10;
export const PAGE_MASK = 2 ** PAGE_SHIFT - 1;
/** The history of a word: when and by whom it was last written, and when and by which two it was read. */
export const HISTORY_WORDS = 5;

export function sameWords(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let k = 0; k < a.length; k++) if (a[k] !== b[k]) return false;
  return true;
}

/** A few numbers for each word of a memory, in pages that are made when they are first needed. */
export class History {
  private readonly pages: (Int32Array | undefined)[];

  constructor(
    private readonly length: number,
    private readonly width: number,
  ) {
    this.pages = Array.from({ length: (length >> PAGE_SHIFT) + 1 }, () => undefined);
  }

  /** The page that holds a word's numbers, from `(word & PAGE_MASK) * width` on. */
  page(word: number): Int32Array {
    return (this.pages[word >> PAGE_SHIFT] ??= new Int32Array(Math.min(this.length, PAGE_MASK + 1) * this.width));
  }
}

/** An allocation or a workgroup variable, with the history of the accesses to it. */
export class Memory {
  readonly words: Int32Array;
  readonly history: History;
  readonly atomicHistories: Partial<Record<AtomicRole, History>> = {};
  private touched?: Int32Array;

  constructor(
    readonly label: string,
    length: number,
  ) {
    this.words = new Int32Array(length);
    this.history = new History(length, HISTORY_WORDS);
  }

  /** For each block of 2 ** `shift` words, the last dispatch that touched it, counted from 1. */
  blocks(shift: number): Int32Array {
    return (this.touched ??= new Int32Array((this.words.length >> shift) + 1));
  }
}

/** A module's variable in memory. A dispatch binds it to `length` words from `start` on. */
export interface Region {
  name: string;
  space: 'storage' | 'workgroup' | 'uniform';
  writable: boolean;
  /** The ways in which the kernel uses its atomics. */
  atomicRoles: Set<AtomicRole>;
  /** Whether the kernel writes single components of vectors in it. */
  writtenByComponent?: boolean;
  memory: Memory;
  start: number;
  length: number;
}

/** One load, store or atomic in the text. */
export interface Access {
  region: Region;
  line: CountedLine;
  writes: boolean;
  /** The words that a lane touches, counted from its address, in ascending order. */
  words: number[];
  /** For a write to one component, the size of its vector: WGSL lets such a write touch all of it. */
  vectorSize?: number;
}
