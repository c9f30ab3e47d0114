import { type Cover, quadsOf } from '../cover';
import type { OptionGroup } from './reduce';

export const WINDOW = 32;
/** The last bit of a mask. It is in each choice that leaves an item uncovered. */
const SPARE = 1 << 31;

/**
 * The choices as the kernels read them. An item's choices lie in a chain of windows of up to 32 slots, and its
 * first window has the item's own number. Window `open` is empty: a search that reaches it has covered everything.
 */
export interface SearchTable {
  /** The primary items that are to be covered. They have the lowest bits of a mask, in the search's order. */
  open: number;
  /** Whether the search branches on the item with the fewest choices left, and not on the first uncovered one. */
  fewest: boolean;
  unused: number;
  /** Words in a mask. */
  words: number;
  /** For each window, how many slots it fills, and the next window of its chain or 0. */
  windows: Uint32Array;
  /** The same slot of all windows lies side by side, so that lanes in different windows share their loads. */
  masks: Int32Array;
  /** By slot. One that leaves an item uncovered has no options. */
  choices: OptionGroup[];
}

export function maskAt({ windows, words }: SearchTable, slot: number): number {
  return ((slot % WINDOW) * (windows.length >> 1) + Math.floor(slot / WINDOW)) * words;
}

export function buildTable(cover: Cover, choices: OptionGroup[], order: number[], fewest: boolean): SearchTable {
  const open = order.length;
  const bits = new Int32Array(cover.items.length).fill(-1);
  order.forEach((item, bit) => (bits[item] = bit));
  let nextBit = open;
  for (let item = 0; item < bits.length; item++) if (bits[item] < 0) bits[item] = nextBit++;

  // In a fixed order all items before the branching one are covered, so a choice is listed under its first item only.
  const lists = Array.from({ length: open + 1 }, (): OptionGroup[] => []);
  const skips = cover.unused ? order.map((item) => ({ items: [item], options: [] })) : [];
  for (const choice of choices.concat(skips)) {
    let first = open;
    for (const item of choice.items) {
      first = Math.min(first, bits[item]);
      if (fewest && bits[item] < open) lists[bits[item]].push(choice);
    }
    if (!fewest) lists[first].push(choice);
  }

  const count = lists.reduce((sum, { length }) => sum + Math.max(1, Math.ceil(length / WINDOW)), 0);
  const words = 4 * quadsOf(cover);
  const [windows, masks] = [new Uint32Array(2 * count), new Int32Array(count * WINDOW * words)];
  const bySlot = Array.from<OptionGroup>({ length: count * WINDOW });
  const table = { open, fewest, unused: cover.unused, words, windows, masks, choices: bySlot };
  let nextWindow = lists.length;
  lists.forEach((list, window) => {
    for (const choice of list) {
      if (windows[2 * window] === WINDOW) window = windows[2 * window + 1] = nextWindow++;
      const slot = window * WINDOW + windows[2 * window]++;
      const at = maskAt(table, slot);
      bySlot[slot] = choice;
      for (const item of choice.items) masks[at + (bits[item] >> 5)] |= 1 << bits[item];
      if (!choice.options.length) masks[at + words - 1] |= SPARE;
    }
  });
  return table;
}

/** A node of the search on the CPU: the mask of covered items, and then how many were left uncovered. */
export type SearchNode = Int32Array;

export function rootOf(table: SearchTable): SearchNode {
  return new Int32Array(table.words + 1);
}

export function childOf(table: SearchTable, node: SearchNode, slot: number): SearchNode {
  const { words, masks, unused } = table;
  const child = node.slice();
  const at = maskAt(table, slot);
  for (let word = 0; word < words; word++) child[word] |= masks[at + word];
  if (!table.choices[slot].options.length && ++child[words] < unused) child[words - 1] &= ~SPARE;
  return child;
}

export function fits(table: SearchTable, node: SearchNode, slot: number): boolean {
  const at = maskAt(table, slot);
  for (let word = 0; word < table.words; word++) if (table.masks[at + word] & node[word]) return false;
  return true;
}

/** The slots of the item on which a node branches, of those that pass `test`. Nothing where the node is a solution. */
export function branchesOf(
  table: SearchTable,
  node: SearchNode,
  test: (slot: number) => boolean,
): number[] | undefined {
  const { open, fewest, windows } = table;
  let best: number[] | undefined;
  for (let item = 0; item < open; item++) {
    if ((node[item >> 5] >>> item) & 1) continue;
    const slots = [];
    let window = item;
    do {
      const end = window * WINDOW + windows[2 * window];
      for (let slot = window * WINDOW; slot < end; slot++) if (test(slot)) slots.push(slot);
      window = windows[2 * window + 1];
    } while (window && slots.length < (best?.length ?? Infinity));
    if (!best || slots.length < best.length) best = slots;
    if (!fewest || best.length <= 1) break;
  }
  return best;
}
