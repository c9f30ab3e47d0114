import { expect, test } from 'vitest';
import { testDevice } from '../../../../test/device';
import { DEFAULT_LIMITS } from '../../../gpu/machine';
import { fromPreset } from '../../../lab/experiment/experiment';
import { runExperiment } from '../../../lab/run/run';
import { workload } from '.';

const device = await testDevice({ portable: true });
const VARIANTS = workload.variants.map(({ id }) => id);
const run = (rest, options = { device }) => runExperiment({ version: 1, workload: 'filter', ...rest }, options);
const onFile = (text, used, variant = undefined) =>
  run({ variant, params: { used }, input: { name: 'list.txt', text } });
const edited = (file, from, to) => {
  expect(workload.kernels[file]).toContain(from);
  return { [file]: workload.kernels[file].replace(from, to) };
};

test.each(VARIANTS)('%s is exact at awkward sizes, with all, half and none kept', async (variant) => {
  for (const n of [0, 1, 255, 256, 257, 8192, 8193]) {
    const masks = Array.from({ length: n }, (_, index) => 2 * index + 1);
    for (const used of [0, 2, 1]) {
      const { status, answer } = await onFile(masks.join('\n'), used, variant);
      const values = variant === 'atomic' ? answer.values.toSorted((a, b) => a - b) : answer.values;
      expect([status, values], `n = ${n}`).toEqual(['right', masks.filter((mask) => !(mask & used))]);
    }
  }
});

test('the same run twice gives the same answer, and a long generated one is cut', async () => {
  const params = { n: 300_001, used: '0x80000000' };
  const first = await run({ params });
  expect([first.status, first.answer.values.length]).toEqual(['right', 65_536]);
  expect((await run({ params })).digest).toBe(first.digest);
  expect((await run({ params: { n: 70_000 }, variant: 'scan' })).status).toBe('right');
});

test.each(VARIANTS)('%s splits a list across bindings', async (variant) => {
  const model = { limits: { ...DEFAULT_LIMITS, bindingBytes: 4096 } };
  const result = await run({ variant, params: { n: 2500 } }, { model });
  expect(result).toMatchObject({ status: 'right', answer: (await run({ params: { n: 2500 } })).answer });
});

test('the single pass ends even if no earlier tile ever runs first', async () => {
  const kernels = edited('3-single-pass.wgsl', 'tile = group_index(group, groups)', 'tile = groups.x - 1u - group.x');
  expect(await run({ kernels, params: { n: 30_000 } }, {})).toMatchObject({ status: 'right', hazards: [] });
});

test('the verdict says that the atomic append loses the order', async () => {
  const kernels = edited('1-atomic.wgsl', 'group_index(group, groups)', '(groups.x - 1u - group.x)');
  const { status, summary, check } = await run({ kernels, params: { n: 1000 } }, {});
  expect([status, summary, check.method]).toEqual([
    'right',
    expect.stringMatching(/order lost/),
    expect.stringMatching(/order is lost/),
  ]);
});

test.each([
  ['1-atomic.wgsl', '] = input[i]', '] = input[i] * 2u'],
  ['2-scan.wgsl', 'offsets[i] += sums', 'offsets[i] = sums'],
])('a fault in %s is caught', async (file, from, to) => {
  const { check } = await run({ kernels: edited(file, from, to), params: { n: 1000 } }, {});
  expect(check.kind).toBe('failed');
});

test('the classic slip keeps nothing', async () => {
  const slip = await fromPreset(
    'filter',
    workload.presets.find(({ id }) => id === 'slip'),
  );
  expect(await run(slip, {})).toMatchObject({ status: 'wrong', answer: { kept: 0 } });
});

test("the single pass makes less than a third of the scan's transactions", async () => {
  const count = async (variant) => (await run({ variant, params: { n: 16_677 } }, {})).profile.transactions;
  expect(3 * (await count('single-pass'))).toBeLessThan(await count('scan'));
});

test('words come back as words, in an alphabet of any size', async () => {
  expect((await onFile('Cat\r\ndog\r\nact\r\ngod\r\n', 'G')).answer).toEqual({ kept: 2, values: ['Cat', 'act'] });
  const signs = Array.from({ length: 100 }, (_, index) => String.fromCodePoint(0x4e00 + index));
  expect((await onFile(signs.join('\n'), signs[40] + signs[3])).answer.values).toEqual(
    signs.filter((_, index) => index !== 40 && index !== 3),
  );
});

test.each([-1, 2 ** 32, 1.5, 'abc'])('used = %s is refused for masks', async (used) => {
  expect(await onFile('1\n2', used)).toMatchObject({ status: 'refused', message: expect.stringContaining('32-bit') });
});
