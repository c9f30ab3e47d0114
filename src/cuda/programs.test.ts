import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCuda } from '../../test/cuda';
import { randomCuda } from '../../test/random-cuda';

const read = (name) => readFileSync(`src/cuda/programs/${name}`, 'utf8');

test.each(['c', 'cpp'])("%s.cu prints what GCC's build prints", async (name) => {
  expect((await runCuda(read(`${name}.cu`))).answer).toEqual({ output: read(`${name}.out`), exitCode: 0 });
});

test('in a random program, kernels agree with host code, with subgroups and without', async () => {
  const { answer } = await runCuda(randomCuda([0, 1]));
  expect(answer.exitCode).toBe(0);
  expect((await runCuda(randomCuda([0, 1]), { model: { subgroups: false } })).answer).toEqual(answer);
});
