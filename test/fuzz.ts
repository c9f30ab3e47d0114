/** Options for a fuzz test: a short seeded run or, with FUZZ_SECONDS set, that long on a fresh seed. */
export function fuzzing(numRuns: number) {
  const seconds = Number(process.env.FUZZ_SECONDS);
  return seconds ? { numRuns: 2 ** 31, seed: Date.now(), interruptAfterTimeLimit: seconds * 1000 } : { numRuns };
}
