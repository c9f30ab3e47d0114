import type { Line } from '../tally';

const PAGE_SHIFT = 10;
export const PAGE_MASK = 2 ** PAGE_SHIFT - 1;
/** The history of a word: when and by whom it was last written, and when and by which two it was read. */
export const HISTORY_WORDS = 5;

/** An allocation or a workgroup variable, with the history of the pages of it that kernels may have written. */
export class Memory {
  readonly words: Int32Array;
  private readonly pages: (Int32Array | undefined)[];
  private touched?: Int32Array;

  constructor(
    readonly label: string,
    length: number,
  ) {
    this.words = new Int32Array(length);
    this.pages = Array.from({ length: (length >> PAGE_SHIFT) + 1 }, () => undefined);
  }

  /** The page that holds a word's history, from `(word & PAGE_MASK) * HISTORY_WORDS` on. */
  history(word: number): Int32Array {
    return (this.pages[word >> PAGE_SHIFT] ??= new Int32Array(
      Math.min(this.words.length, PAGE_MASK + 1) * HISTORY_WORDS,
    ));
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
  memory: Memory;
  start: number;
  length: number;
}

/** One load, store or atomic in the text. */
export interface Access {
  region: Region;
  line: Line;
  writes: boolean;
  /** The words that a lane touches, counted from its address, in ascending order. */
  words: number[];
}
