import { randomStream } from '../../common/random';

/** The list in an order that depends only on its length and the seed. */
export function shuffle<T>(list: T[], seed: number): T[] {
  const rank = randomStream(seed, list.length);
  return [...list.keys()].sort((a, b) => rank(a) - rank(b)).map((at) => list[at]);
}
