import { describe, expect, test } from 'vitest';
import { testDevice } from '../../../test/device';
import { runExperiment } from '../../lab/run/run';

const device = await testDevice({ portable: true });

const BUFFERS = (type) => `@group(0) @binding(0) var<storage> a: array<${type}>;
@group(0) @binding(1) var<storage> b: array<${type}>;
@group(0) @binding(2) var<storage, read_write> out: array<${type}>;`;
const each = (value, type = 'f32') => `${BUFFERS(type)}
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  if i < arrayLength(&out) { out[i] = ${value}; }
}`;
async function check(main, reference, params = {}) {
  const kernels = { 'main.wgsl': main, ...(reference && { 'reference.wgsl': reference }) };
  return (await runExperiment({ version: 1, workload: 'playground', kernels, params }, { device })).check;
}
const RANDOM = { buffers: { a: { fill: 'random' }, b: { fill: 'random' } } };
const unchecked = (why) => ({ kind: 'unchecked', why: expect.stringMatching(why) });

describe('no evidence', () => {
  test('with no reference there is nothing to compare', async () => {
    expect(await check(each('a[i]'), undefined, RANDOM)).toEqual(unchecked(/reference\.wgsl/));
  });

  test('a kernel that never runs is not checked', async () => {
    const passes = [{ entry: 'main', invocations: [1, 0] }];
    expect(await check(each('a[i] - b[i]'), each('a[i] + b[i]'), { ...RANDOM, passes })).toEqual(
      unchecked(/No invocation/),
    );
  });

  test.each([
    ['f32', {}],
    ['u32', {}],
    ['i32', { buffers: { a: { fill: 'random' } } }],
    ['f32', { n: 3, buffers: { a: { fill: [1, 2, 3] }, b: { fill: [0, 0, 0] } } }],
  ])('zeros of %s in %j are replaced by other numbers', async (type, params) => {
    const reference = each('a[i] + b[i]', type);
    expect(await check(each('b[i] + a[i]', type), reference, params)).toMatchObject({ kind: 'passed', by: 'full' });
    expect((await check(each('a[i] - b[i]', type), reference, params)).message).toMatch(
      /other random numbers in .*"b"/,
    );
  });

  test('so are zeros that a kernel changes in place', async () => {
    const inPlace = (value) => each(value).replace(/.*\n.*\n/, '');
    expect((await check(inPlace('out[i] * 3 + 1'), inPlace('out[i] * 2 + 1'))).kind).toBe('failed');
    expect((await check(inPlace('out[i] + out[i] + 1'), inPlace('out[i] * 2 + 1'))).kind).toBe('passed');
  });

  test.each(['a[i] * 0', 'bitcast<f32>(0x7fc00000u | (i & 0u))'])(
    'outputs that are all %s show nothing',
    async (value) => {
      expect(await check(each(value), each(value), RANDOM)).toEqual(unchecked(/0, NaN or as it was/));
    },
  );

  test('expected zeros count only where the inputs are not zeros too', async () => {
    const buffers = { out: { expected: [0, 0] } };
    expect(await check(each('a[i]'), undefined, { n: 2, buffers })).toEqual(unchecked(/Fill "a", "b"/));
    const params = { n: 2, buffers: { ...buffers, ...RANDOM.buffers } };
    expect((await check(each('floor(a[i])'), undefined, params)).kind).toBe('passed');
  });
});

test('other data stays within the range of the inputs, where alone a kernel need be right', async () => {
  const buffers = { a: { fill: 'random', range: [5, 6] }, b: { fill: 'iota' } };
  expect(await check(each('clamp(a[i], 5, 6) + b[i]'), each('a[i] + b[i]'), { buffers })).toMatchObject({
    kind: 'passed',
    method: expect.stringMatching(/other random numbers/),
  });
});

describe('long sums of floats', () => {
  const serial = (term) => `${BUFFERS('f32')}
@compute @workgroup_size(1) fn main() {
  var sum = 0.0;
  for (var i = 0u; i < arrayLength(&a); i++) { sum += ${term}; }
  out[0] = sum;
}`;
  const tree = (term) => `${BUFFERS('f32')}
var<workgroup> partial: array<f32, 256>;
@compute @workgroup_size(256) fn main(@builtin(local_invocation_index) lane: u32) {
  var sum = 0.0;
  for (var i = lane; i < arrayLength(&a); i += 256u) { sum += ${term}; }
  partial[lane] = sum;
  for (var half = 128u; half > 0u; half /= 2u) {
    workgroupBarrier();
    if lane < half { partial[lane] += partial[lane + half]; }
  }
  if lane == 0u { out[0] = partial[0]; }
}`;
  const sums = (term, reference, n) =>
    check(tree(term), serial(reference), {
      n,
      buffers: { ...RANDOM.buffers, out: { length: 1 } },
      passes: [{ entry: 'main', workgroups: [1] }],
    });

  test('the zeros of other data raise no warning about a kernel that divides', async () => {
    const kernels = { 'main.wgsl': tree('log(a[i]) / b[i]'), 'reference.wgsl': serial('log(a[i]) / b[i]') };
    const positive = { fill: 'random', range: [1, 2] };
    const params = {
      n: 2000,
      buffers: { a: positive, b: positive, out: { length: 1 } },
      passes: [{ entry: 'main', workgroups: [1] }],
    };
    const result = await runExperiment({ version: 1, workload: 'playground', kernels, params }, {});
    expect([result.status, result.warnings]).toEqual(['right', []]);
  });

  test('a tree is right where the serial reference has drifted', async () => {
    expect(await sums('a[i] * a[i]', 'a[i] * a[i]', 1e6)).toMatchObject({
      kind: 'passed',
      method: expect.stringMatching(/bit for bit/),
    });
  });

  test.each(['i + 1 < arrayLength(&a)', 'i != 54321'])('one that only adds where %s is wrong', async (condition) => {
    expect((await sums(`select(0, a[i], ${condition})`, 'a[i]', 1e5)).message).toMatch(/adds up exactly/);
  });

  test('one that is off by less than the reference may drift is wrong, or unchecked where no data is exact', async () => {
    expect((await sums('a[i] * 1.001', 'a[i]', 1e5)).kind).toBe('failed');
    expect(await sums('sqrt(a[i]) * 1.001', 'sqrt(a[i])', 1e5)).toEqual(unchecked(/rounding/));
    expect((await sums('sqrt(a[i])', 'sqrt(a[i])', 1e5)).kind).toBe('passed');
  });
});
