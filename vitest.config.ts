import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts'],
    globalSetup: 'test/software-adapter.ts',
    setupFiles: ['test/seed.ts', 'test/typed-arrays.ts'],
    pool: 'forks',
    maxWorkers: 2,
    testTimeout: 120_000 + 1000 * Number(process.env.FUZZ_SECONDS ?? 0),
  },
});
