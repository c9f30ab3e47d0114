import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { testDevice } from '../../../test/device';
import { runExperiment } from '../../lab/run/run';
import { workload } from '.';
import { DIAGRAMS, finalOrder } from './diagram';
import { OPERATORS, TYPES } from './params';
import { STEPS } from './variants';

const device = await testDevice();
const portable = await testDevice({ portable: true });
const run = (rest, on = device) => runExperiment({ version: 1, workload: 'reduction', ...rest }, { device: on });
const onFile = (text, params = {}) => run({ input: { name: 'numbers.txt', text }, params });

test.each(STEPS.map(({ id }) => id))('%s sums awkward sizes', async (variant) => {
  for (const n of [0, 1, 3, 255, 256, 257, 513, 8191, 20_001]) {
    expect(await run({ variant, params: { n } }), `n = ${n}`).toMatchObject({ status: 'right', variant });
  }
});

test.each(OPERATORS)('%s is right by default in every type', async (operator) => {
  for (const type of TYPES) {
    expect(await run({ params: { n: 9001, operator, type } }), type).toMatchObject({ status: 'right' });
  }
  expect(await run({ params: { n: 4099, operator } }, portable)).toMatchObject({ status: 'right' });
});

test.each(STEPS)(
  '$id is right for matrices only if it keeps the order, and else says why',
  async ({ id, keepsOrder }) => {
    const result = await run({ variant: id, params: { n: 5000, operator: 'matrix-product' } });
    expect(result.status).toBe(keepsOrder ? 'right' : 'wrong');
    if (!keepsOrder) expect(result.message).toMatch(/does not commute/);
  },
);

test('an input that spans several dispatches keeps its order and its indices', async () => {
  const kernels = { '1-divergent.wgsl': workload.kernels['1-divergent.wgsl'].replace('256u', '2u') };
  for (const operator of ['matrix-product', 'argmax']) {
    expect(await run({ kernels, params: { n: 140_001, operator } })).toMatchObject({
      status: 'right',
      variant: 'divergent',
    });
  }
});

test('an unedited variant falls back visibly, and an edited one is refused', async () => {
  const experiment = { variant: 'subgroups', params: { n: 10 } };
  expect(await run(experiment, portable)).toMatchObject({
    variant: 'ordered',
    notes: [expect.stringMatching(/no subgroups/)],
  });
  expect(await run({ ...experiment, kernels: { '5-subgroups.wgsl': '' } }, portable)).toMatchObject({
    status: 'refused',
  });
});

test('an operator that is not associative is found out', async () => {
  const kernels = { 'custom.wgsl': workload.kernels['sum.wgsl'].replace('add(left, right)', 'left * 3u + right') };
  expect((await run({ kernels, params: { n: 100, operator: 'custom' } })).message).toMatch(/associative/);
});

describe('a file', () => {
  test.each([
    ['1\n2\n3\n', {}, 6],
    ['\uFEFFMy numbers\r\n\r\nvalue\r\n1\r\n\r\n2\r\nNA\r\n3', {}, 6],
    ['1, 2, 3', {}, 6],
    ['name;price\ntea;0,1\njam;0,2', {}, 0.3],
    ['price\n0,1\n0,2', {}, 0.3],
    ['id,Amount\n1,10\n2,20', { column: 'amount' }, 30],
    ['2147483647\n1', {}, 2147483648],
    ['4294967295\n4294967295', {}, '8589934590'],
    ['9007199254740993\n-2', {}, '9007199254740991'],
    ['1e30\n2e30', {}, 3e30],
    ['1e-30\n1e30\n3e-31', { operator: 'min' }, 3e-31],
    ['1.00000001\n1.00000002\n-5.5\n1.00000002', { operator: 'argmax' }, 1],
    ['-2\n1\n-3\n4\n-1\n2\n1\n-5\n4', { operator: 'max-segment-sum' }, 6],
    ['1 2 3 4\n0 1 1 0', { operator: 'matrix-product' }, [2, 1, 4, 3]],
    ['', { operator: 'max' }, null],
  ])('%j with %j gives %j', async (text, params, value) => {
    expect(await onFile(text, params)).toMatchObject({ status: 'right', answer: { value } });
  });

  test.each([
    ['1\n2\nthree\n4', {}, /^Line 3: "three"/],
    ['1,5\n2,25', {}, /^Line 1: .* one number or two/],
    ['a,b\n1,2\n3,4', {}, /several columns of numbers/],
    ['2147483647\n1', { type: 'i32' }, /2,147,483,648 does not fit i32. Set Type to u32/],
    ['9223372036854775807\n1', {}, /does not fit i64/],
    ['1.5', { type: 'i32' }, /fractions/],
  ])('%j with %j is refused', async (text, params, message) => {
    expect(await onFile(text, params)).toMatchObject({ status: 'refused', message: expect.stringMatching(message) });
  });

  test('of any integers gives their exact sum', async () => {
    const integers = fc.array(fc.bigInt({ min: -(2n ** 56n), max: 2n ** 56n }), { minLength: 1, maxLength: 60 });
    await fc.assert(
      fc.asyncProperty(integers, async (values) => {
        expect(BigInt((await onFile(values.join('\n'))).answer.value)).toBe(values.reduce((a, b) => a + b));
      }),
      { numRuns: 25 },
    );
  });
});

test.each(STEPS)('the picture of $id keeps the order exactly if its kernel does', ({ id, keepsOrder }) => {
  const order = finalOrder(DIAGRAMS[id]);
  expect(order.toSorted((a, b) => a - b)).toEqual([...Array(DIAGRAMS[id].items).keys()]);
  expect(order.every((item, index) => item === index)).toBe(keepsOrder);
});

test("the model's counts are as the lesson says", async () => {
  const model = (variant, kernels) =>
    runExperiment({ version: 1, workload: 'reduction', variant, kernels, params: { n: 16_384 } }, {});
  const [divergent, strided, sequential, cascading] = await Promise.all(
    ['divergent', 'strided', 'sequential', 'cascading'].map(async (variant) => (await model(variant)).profile),
  );
  expect(strided.divergentBranches).toBeLessThan(divergent.divergentBranches / 4);
  expect(strided.bankConflicts).toBeGreaterThan(0);
  expect(sequential.bankConflicts).toBe(0);
  expect(cascading.steps).toBeLessThan(sequential.steps / 4);
  const racy = workload.kernels['3-sequential.wgsl'].replace('    workgroupBarrier();\n  }', '  }');
  expect(await model('sequential', { '3-sequential.wgsl': racy })).toMatchObject({
    status: 'wrong',
    hazards: [{ kind: 'race' }],
  });
});
