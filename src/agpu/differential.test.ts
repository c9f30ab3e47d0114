import { describe, expect, test } from 'vitest';
import { testDevice } from '../../test/device';
import { runKernel } from '../../test/kernel';
import { randomCooperativeProgram } from '../../test/random-cooperation';
import { RESULTS_PER_LANE, randomProgram } from '../../test/random-program';
import { GpuMachine } from '../gpu/gpu-machine';
import { randomStream } from '../workloads/common/random';
import { ModelMachine } from './model-machine';

const device = await testDevice();
const EDGES = [0, 1, 2, 31, 32, 0x7fffffff, 0x80000000, 0xffffffff];
const random = randomStream(1, 0);
const input = Uint32Array.from({ length: 256 }, (_, k) => (k % 3 ? random(k) : EDGES[(k / 3) % EDGES.length]));

async function onBoth(text, words, grid = 1) {
  const buffers = { input, output: new Uint32Array(words) };
  const gpu = new GpuMachine(device);
  const model = new ModelMachine({ b: device.info.subgroups?.max });
  const expected = (await runKernel(gpu, text, buffers, grid)).output;
  await device.settle();
  gpu.dispose();
  const actual = (await runKernel(model, text, buffers, grid)).output;
  expect(model.report().hazards).toEqual([]);
  expect(expected.some((word) => word !== 0)).toBe(true);
  return [actual, expected];
}

const PROGRAMS = Number(process.env.RANDOM_PROGRAMS ?? 12);
test.each(Array.from({ length: PROGRAMS }, (_, seed) => seed))(
  'random program %i gives the same bits',
  async (seed) => {
    const [actual, expected] = await onBoth(randomProgram(seed), 80 * RESULTS_PER_LANE, 2);
    expect(actual).toEqual(expected);
  },
);

test.each(Array.from({ length: PROGRAMS }, (_, seed) => seed))(
  'random program %i gives the same bits with its warps run apart',
  async (seed) => {
    const buffers = { input, output: new Uint32Array(80 * RESULTS_PER_LANE) };
    const run = (order?) => runKernel(new ModelMachine({ b: 8, order }), randomProgram(seed), buffers, 2);
    expect(await run(seed % 2 ? 'forward' : 'backward')).toEqual(await run());
  },
);

test.each(Array.from({ length: PROGRAMS }, (_, seed) => seed))(
  'random program %i with pointers, barriers and atomics gives the same bits in any order',
  async (seed) => {
    const { text, words } = randomCooperativeProgram(seed, 2);
    const [actual, expected] = await onBoth(text, words, 2);
    expect(actual).toEqual(expected);
    const apart = new ModelMachine({ b: 8, order: seed % 2 ? 'forward' : 'backward' });
    expect((await runKernel(apart, text, { input, output: new Uint32Array(words) }, 2)).output).toEqual(expected);
  },
);

const HEAD = `@group(0) @binding(0) var<storage> input: array<u32>;`;

/** A kernel in which each of 32 invocations writes every expression. */
function listing(type, expressions, { before = '', locals = '' } = {}) {
  const lines = expressions.map((text, k) => `output[${k * 32} + lane] = ${type}(${text});`);
  return `${before} ${HEAD} @group(0) @binding(1) var<storage, read_write> output: array<${type}>;
    @compute @workgroup_size(32) fn main(@builtin(local_invocation_index) lane: u32) {
      let word = input[lane]; let x = f32(word % 997u + 1u) / 1000; let y = f32(input[lane + 32] % 1000u) / 250 + 1.001;
      let p = vec3(x, y, -0.5); let q = vec3(y, 2, x); ${locals}
      ${lines.join('\n')}
    }`;
}

async function expectSameBits(expressions, options) {
  const [actual, expected] = await onBoth(listing('u32', expressions, options), 32 * expressions.length);
  const named = (words) => expressions.map((text, k) => `${text}: ${words.subarray(32 * k, 32 * k + 32).join()}`);
  expect(named(actual)).toEqual(named(expected));
}

test('float functions agree within the accuracy that WGSL asks of a GPU', async () => {
  const unary = 'acos asin asinh atan atanh cos cosh degrees exp exp2 fract inverseSqrt log log2 radians saturate sin';
  const expressions = [
    ...`${unary} sinh sqrt tan tanh quantizeToF16 length`.split(' ').map((name) => `${name}(x)`),
    ...`acosh(y); atan2(x, y); pow(y, x); y % 0.37; x / y; fma(x, y, 2); mix(p, q, x).z; smoothstep(0.0, 2.0, y); ldexp(x, i32(lane % 5) - 2);
      clamp(y, 2, 3); distance(p, q); length(p); normalize(p).y; cross(p, q).x; cross(p, q).y; reflect(p, q).z; faceForward(p, p, q).x;
      refract(normalize(p), normalize(q), 0.8).y; modf(-y).fract; modf(p).whole.y; frexp(y).fract; frexp(p).exp.x; determinant(m);
      determinant(mat2x2(x, y, 1, 2)); (m * p).y; (p * m).z; (wide * vec2(x, y)).z; (p * wide).y; (m * wide)[1][2]; transpose(wide)[2].x;
      (m * 2 - m)[lane % 3][1]; unpack4x8snorm(word).y; unpack4x8unorm(word).w; unpack2x16snorm(word).y; unpack2x16unorm(word).x;
      unpack2x16float((word & 0xbbffbbffu) | 0x04000400u).y; 0x1.8p1 * x; -0x.4p0f; f32(word) / 4e9`.split(/;\s+/),
  ];
  const locals = 'let m = mat3x3(p, q, vec3(1, 0, 3)); let wide = mat2x3f(q, p);';
  const words = await onBoth(listing('f32', expressions, { locals }), 32 * expressions.length);
  const [actual, expected] = words.map(({ buffer }) => new Float32Array(buffer));
  const far = (k) => !(Math.abs(actual[k] - expected[k]) <= 2e-3 * Math.max(1, Math.abs(expected[k])));
  expect(expressions.filter((_, row) => Array.from({ length: 32 }).some((_, lane) => far(32 * row + lane)))).toEqual(
    [],
  );
});

test('constants, abstract numbers and packing give the same bits', () =>
  expectSameBits(
    `BIG >> 33u; 3--7; i32(lane)--2*3; BIG >> 70u; 0 << 64u; -LEAST >> 40u == -8388608; abs(vec2(LEAST, -5)).y; (BIG / 1000000000) * word; 7 / 2; 7 / 2.0 * 2; -7 % 3 + 9; 1 << lane; (1 << lane) >> 31u; select(0, 1, lane > 3) - 1;
      PRIMES[lane % 4]; HALF[1] * 8; SIDE * SIDE; bitcast<u32>(1.5); bitcast<u32>(0xffffffff); bitcast<vec2u>(vec2(1.0, -2)).y; BITS;
      Row(1, 2, word)[2]; array(lane, 2)[lane & 1]; vec3<u32>().z; Item().tail[1].y; vec2i(vec2(-1.5, 3e9 * x)).x; bool(word);
      f32(word >> 8) * 1e3; -x; i32(f32(word >> 8) * -1e3); pack4x8unorm(vec4(f32(lane) / 255, 1, 2, -1)); pack4x8snorm(vec4f(-1, 0, 1, 3));
      pack2x16unorm(vec2(1, 0.25)); pack2x16snorm(vec2(-1, 0.25)); pack2x16float(vec2(f32(lane) / 8, -3)); pack4xI8(vec4(i32(word)));
      pack4xU8Clamp(vec4(word, lane, 300, 0)); pack4xI8Clamp(vec4(i32(word), -5, 300, 0)); unpack4xI8(word).z; dot4I8Packed(word, ~word);
      extractBits(word, lane, lane); 16777217.0; mat2x2(1, 2, 3, 4)[0][0] / 2 * 8; lane > 2 && lane + 1 < 9; lane < 2 * SIDE + 4; true && 1 + 1 == 2; i32(word) / i32(input[21]); i32(word) % i32(input[21]); word / input[0]`.split(
      /;\s+/,
    ),
    {
      before: `const BIG = 1 << 40; const LEAST = -9223372036854775807 - 1; const PRIMES = array(2, 3, 5, 7); const HALF = vec2(1, 3) / 2.0; override SIDE = 3u;
        const BITS = countOneBits(0xf0u) + bitcast<u32>(1f); alias Row = array<u32, 3>;
        struct Item { head: u32, tail: array<vec2u, 2> }`,
    },
  ));

test('structs, matrices, pointers and atomics lie in memory as on the GPU', async () => {
  const text = `${HEAD}
    struct Item { tag: u32, @align(16) at: vec3u, @size(12) next: i32, turn: mat3x3f, pairs: array<vec2u, 2> }
    struct Output { count: atomic<u32>, least: atomic<i32>, bits: array<atomic<u32>, 4>, items: array<Item> }
    struct Ids { @builtin(local_invocation_id) local: vec3u, @builtin(num_workgroups) groups: vec3u }
    @group(0) @binding(1) var<storage, read_write> output: Output;
    var<workgroup> staged: array<Item, 12>;
    var<workgroup> winners: atomic<u32>;
    var<workgroup> total: u32;
    fn bump(pairs: ptr<function, array<vec2u, 2>>, k: u32) { pairs[k & 1].y += k; }
    @compute @workgroup_size(3, 2, 2) fn main(ids: Ids, @builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
      var item = Item(arrayLength(&output.items), ids.local + ids.groups * group, -i32(lane), mat3x3f(), array(vec2(lane), vec2(7u)));
      var pairs = item.pairs;
      bump(&pairs, lane);
      item.pairs = pairs;
      item.turn[lane % 3] = vec3f(item.at);
      let mine = &staged[lane];
      *mine = item;
      atomicAdd(&winners, lane & 1);
      workgroupBarrier();
      if lane == 0 { total = atomicExchange(&winners, 0); }
      let seen = workgroupUniformLoad(&total);
      output.items[(group.y * 2 + group.x) * 12 + lane] = staged[11 - lane];
      atomicSub(&output.count, seen);
      atomicMin(&output.least, i32(input[lane]));
      atomicMax(&output.bits[0], input[lane]);
      atomicXor(&output.bits[1], input[lane + group.x * group.y]);
      loop {
        let old = atomicLoad(&output.bits[2]);
        if atomicCompareExchangeWeak(&output.bits[2], old, old + lane).exchanged { break; }
      }
    }`;
  const [actual, expected] = await onBoth(text, 2000, [2, 2]);
  expect(actual).toEqual(expected);
});

test.each([
  ['fn put(p: ptr<storage, array<u32>, read_write>, i: u32) { p[i] = arrayLength(p); }', 'put(&output, lane);'],
  [
    'var<private> calls = 0u; fn next() -> u32 { calls++; return calls; }',
    'var a: array<u32, 4>; a[next()] = next(); a[next()] += next(); output[lane] = a[1] * 1000 + a[3] * 100 + calls + next() * 10 + calls;',
  ],
  [
    'fn min(a: u32, b: u32) -> u32 { return a + b; }',
    'let max = 3u; let own = lane; { let lane = own + 1; output[own] = min(lane, max); }',
  ],
  [
    '',
    'var v = vec4(lane); v += 1; v <<= vec4(1u); v = v.wzyx - v.x + 3; let p = &v; p.z = 9; output[lane] = dot(*p, vec4(1, 2, 3, 4));',
  ],
  ['', 'var m = mat2x2(1, 2, 3, 4); m *= m; output[lane] = u32(m[lane & 1][1] + array(1, 2.5, 3)[lane % 3]);'],
  [
    '',
    'let k = 2u; if u32(lane < 5) + lane > k && array(lane < k, true)[0] != (k > lane) { output[lane] = 7; } output[lane] += select(1u, 2u, lane < k) >> 1;',
  ],
  [
    'const M = N * N * 1e-300 - mat2x2(0, 1, 2, 3); const N = mat2x2(1e150, 0, 2e150, 3e150);',
    'const v = vec2(1, 2) * M + M * vec2(3, 4); output[lane] = u32(v[lane & 1] + 0x1.8p1 / 0x2p-1f + 0.5);',
  ],
  [
    'fn add(a: ptr<function, u32>, b: ptr<function, u32>) -> u32 { return *a + *b; }',
    'var a = lane; output[lane] = add(&a, &a);',
  ],
])('scopes, pointers and the order of evaluation agree in: %s %s', async (before, body) => {
  const text = `${before} @group(0) @binding(0) var<storage, read_write> output: array<u32>;
    @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32) { ${body} }`;
  const [actual, expected] = await onBoth(text, 8);
  expect(actual).toEqual(expected);
});

describe.runIf(device.info.subgroups && device.info.subgroups.min === device.info.subgroups.max)('subgroups', () => {
  test('give the same bits', () =>
    expectSameBits(
      [
        ...'Add Mul Min Max And Or Xor ExclusiveAdd InclusiveAdd ExclusiveMul BroadcastFirst'
          .split(' ')
          .map((name) => `subgroup${name}(word)`),
        ...`subgroupMin(i32(word)); subgroupAdd(f32(lane)); subgroupAdd(vec2(lane, 1)).y; subgroupBallot(word % 3 == 0).x; subgroupElect();
          subgroupAll(lane > 1); subgroupAny(lane == 5); subgroupBroadcast(word, 2); subgroupShuffle(word, 3 - lane % 4); subgroupShuffleXor(word, 1);
          select(0, subgroupShuffleUp(word, 1), lane % 4 > 0); select(0, subgroupShuffleDown(word, 2), lane % 4 < 2); quadSwapX(word);
          quadSwapY(word); quadSwapDiagonal(word); quadBroadcast(word, 1)`.split(/;\s+/),
      ],
      { before: 'enable subgroups;\n' },
    ));
});
