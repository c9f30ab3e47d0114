// The CPU twin of random.wgsl: the same bits for the same arguments.

export function hash(word: number): number {
  const state = (Math.imul(word, 747796405) + 2891336453) | 0;
  const mixed = Math.imul((state >>> ((state >>> 28) + 4)) ^ state, 277803737);
  return (mixed ^ (mixed >>> 22)) >>> 0;
}

/** One stream of a seed, as a function from an index to its word. */
export function randomStream(seed: number, stream: number): (index: number) => number {
  const start = hash(stream + hash(seed)) | 0;
  return (index) => hash((index + start) | 0);
}

export function toUnit(word: number): number {
  return (word >>> 8) / 16777216;
}
