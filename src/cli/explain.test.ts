import { expect, test } from 'vitest';
import { lockstep, testFolder } from '../../test/cli';
import { STORED_GPUS } from '../explain/stored-gpus';

const HISTOGRAM = ['playground', '--preset', 'histogram-naive', '--set', 'n=4194304'];

const { file } = testFolder();
const saved = (profile) => file(`${profile.name}.json`, JSON.stringify(profile));
const run = (...args) => lockstep(args);

test('explain takes a stored GPU or a file', () => {
  const stored = JSON.parse(run('explain', ...HISTOGRAM, '--gpu', 'h100', '--json').stdout);
  expect(stored).toMatchObject({
    gpu: 'NVIDIA H100',
    limit: 'atomics',
    findings: [{ kind: 'atomics', file: 'main.wgsl', line: 15 }],
  });
  const slower = saved({ ...STORED_GPUS.h100, name: 'Slower', atomicPlaceRate: STORED_GPUS.h100.atomicPlaceRate / 2 });
  const other = JSON.parse(run('explain', ...HISTOGRAM, '--gpu', slower, '--json').stdout);
  expect(other.estimateMs / stored.estimateMs).toBeCloseTo(2, 1);
});

test.each([
  ['a100', 'There is no stored GPU'],
  [saved({ ...STORED_GPUS.h100, memoryRate: -1 }), "is not a GPU's profile: memoryRate"],
])('a bad --gpu is refused: %#', (gpu, message) => {
  expect(run('explain', ...HISTOGRAM, '--gpu', gpu)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('run --why holds the diagnosis', () => {
  const { status, diagnosis } = JSON.parse(run('run', 'reduction', '--set', 'n=5000', '--why', '--json').stdout);
  expect([status, diagnosis.sentence]).toEqual(['right', expect.stringContaining('too small for this GPU')]);
});
