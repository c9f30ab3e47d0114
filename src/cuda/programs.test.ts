import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCuda } from '../../test/cuda';
import { testDevice } from '../../test/device';
import { FUZZ_SECONDS } from '../../test/fuzz';
import { randomCuda } from '../../test/random-cuda';

// Each .out file is what nvcc 13's build of the program printed on an H100, with these exceptions, which are from GCC 12:
// corners, classes, library, loops and students have no kernel; thrust was built with Thrust's own back end for the CPU; and
// for blocks, GCC's build ran the threads one after another.

const device = await testDevice();
const read = (name) => readFileSync(`src/cuda/programs/${name}`, 'utf8');
const names = readdirSync('src/cuda/programs').flatMap((file) => /(.*)\.cu$/.exec(file)?.[1] ?? []);

describe.each([
  ['the GPU', { device }, names.filter((name) => read(`${name}.cu`).match(/__(global|device)__/))],
  ['the model', {}, names],
])('on %s', (_, options, chosen) => {
  test.each(chosen)('%s.cu prints what a native build prints', async (name) => {
    const { answer, message, hazards } = await runCuda(read(`${name}.cu`), options);
    expect([answer ?? message, hazards]).toEqual([{ output: read(`${name}.out`), exitCode: 0 }, []]);
  });
});

test.each([
  ['subgroups that are warps', { model: { b: 32 } }, [0, 1]],
  ['no subgroups', { model: { subgroups: false } }, [3, 4]],
  ['the GPU', { device }, [6]],
])(
  "random programs print what nvcc's builds print, with %s",
  async (_, options, few) => {
    const expected = read('random.out').trim().split('\n');
    const seeds = FUZZ_SECONDS ? Array.from({ length: expected.length / 2 }, (_, seed) => seed) : few;
    for (const seed of seeds) {
      const { answer, message, hazards } = await runCuda(randomCuda([seed]), options);
      const output = `${expected.slice(2 * seed, 2 * seed + 2).join('\n')}\n`;
      expect([answer ?? message, hazards]).toEqual([{ output, exitCode: 0 }, []]);
    }
  },
  3_600_000,
);
