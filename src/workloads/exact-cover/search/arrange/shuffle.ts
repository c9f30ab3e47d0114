import { randomStream } from '../../../common/random';

/** The list in an order that depends only on its length and the seed. */
export function shuffle<T>(list: T[], seed: number): T[] {
  const rank = randomStream(seed, list.length);
  return [...list.keys()].sort((a, b) => rank(a) - rank(b)).map((at) => list[at]);
}

/** A DLX file with its items and its options in another order. */
export function shuffled(text: string, seed: number): string {
  const [items, ...options] = text.split('\n').filter((line) => line && !line.startsWith('|'));
  const sides = items.split('|').map((side) => shuffle(side.trim().split(/\s+/), seed).join(' '));
  return [sides.join(' | '), ...shuffle(options, seed)].join('\n');
}
