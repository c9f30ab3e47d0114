import { describe, expect, test } from 'vitest';
import { testDevice } from '../../test/device';
import { GpuMachine } from '../gpu/gpu-machine';
import { EndlessLoopError } from '../gpu/loop-watch';
import { assemble } from '../wgsl/source';
import { TEXEL_FORMATS, decodeTexels, encodeTexels } from '../wgsl/texels';
import { ModelMachine } from './model-machine';
import { validateWithoutGpu } from './validate';

const device = await testDevice();
const [WIDTH, HEIGHT, LAYERS] = [8, 4, 2];
const MAIN = `@compute @workgroup_size(${WIDTH}, ${HEIGHT}) fn main(@builtin(global_invocation_id) id: vec3u)`;

/** Runs a body, which is on line 2, from a texture `image` of made-up texels to one called `out`. */
async function run(
  machine,
  body,
  { format = 'rgba8unorm', type, to = 'rgba32float', how, groups = 1, before = '' } = {},
) {
  const { scalar } = TEXEL_FORMATS[format];
  const text = `${before} @group(0) @binding(0) var image: ${type ?? `texture_2d_array<${scalar}>`}; @group(0) @binding(1) var how: sampler; @group(0) @binding(2) var out: texture_storage_2d<${to}, write>; ${MAIN} {\n${body}\n}`;
  const kernel = await machine.compile(assemble({ 'main.wgsl': text }), 'main');
  const layers = !type || type.includes('_array') ? LAYERS : 1;
  const image = machine.allocateTexture('image', { format, width: WIDTH, height: HEIGHT, layers });
  const out = machine.allocateTexture('out', { format: to, width: WIDTH, height: HEIGHT });
  const channel = (k) => (((k * 37) % 101) - (scalar === 'u32' ? 0 : 20)) / (scalar === 'f32' ? 64 : 1);
  machine.write(
    image,
    encodeTexels(
      format,
      Array.from({ length: 4 * WIDTH * HEIGHT * layers }, (_, k) => channel(k)),
    ),
  );
  machine.startClock();
  machine.dispatch(kernel, { image, out, how }, groups);
  return decodeTexels(to, await machine.read(out));
}

async function expectAsOnGpu(body, options, tolerance = 1e-6) {
  const [model, gpu] = [new ModelMachine(), new GpuMachine(device)];
  const [actual, expected] = [await run(model, body, options), await run(gpu, body, options)];
  gpu.dispose();
  expect(model.report().hazards).toEqual([]);
  expect(new Set(expected).size).toBeGreaterThan(2);
  expect(Math.max(...actual.map((value, k) => Math.abs(value - expected[k])))).toBeLessThanOrEqual(tolerance);
}

describe('as on the GPU', () => {
  test.each(Object.keys(TEXEL_FORMATS))('%s is loaded and stored', (format) =>
    expectAsOnGpu('textureStore(out, id.xy, textureLoad(image, vec2(7, 3) - vec2i(id.xy), id.x % 2, 0).xzyw);', {
      format,
      to: format,
    }),
  );

  const POINT = 'let at = (vec2f(id.xy) - 3) * vec2(0.34375, 0.53125) + 0.015625;';
  test.each(
    ['nearest', 'linear'].flatMap((filter) =>
      ['clamp-to-edge', 'repeat', 'mirror-repeat'].map((address) => ({ filter, address })),
    ),
  )('a sampler with $filter and $address samples and gathers', (how) =>
    expectAsOnGpu(
      `${POINT} let layer = i32(id.x) - 2;
         textureStore(out, id.xy, sampled(image, how, at, layer) + 3 * textureGather(2, image, how, at, layer, vec2(-2, 1)));`,
      {
        how,
        format: 'rgba16float',
        before: `fn sampled(t: texture_2d_array<f32>, s: sampler, at: vec2f, layer: i32) -> vec4f { return textureSampleLevel(t, s, at, layer, 2.5); }`,
      },
      0.01,
    ),
  );

  test('sizes are known, and a store outside the texture does nothing', () =>
    expectAsOnGpu(
      'textureStore(out, vec2i(id.xy) + vec2(3, -1), vec4f(vec4(textureDimensions(image), textureNumLayers(image), textureNumLevels(image))));',
      {},
    ));
});

test('one kernel takes a texture of any format, and any sampler', async () => {
  const machine = new ModelMachine();
  const text = `@group(0) @binding(0) var image: texture_2d<f32>; @group(0) @binding(1) var how: sampler;
    @group(0) @binding(2) var<storage, read_write> out: f32;
    @compute @workgroup_size(1) fn main() { out = textureSampleLevel(image, how, vec2(0.5), 0).x; }`;
  const kernel = await machine.compile(assemble({ 'main.wgsl': text }), 'main');
  const out = machine.allocate('out', 4);
  for (const [format, filter, expected] of [
    ['rgba8unorm', 'nearest', 1],
    ['r32float', 'nearest', 6],
    ['r32float', 'linear', 3],
  ]) {
    const image = machine.allocateTexture('image', { format, width: 2, height: 1 });
    machine.write(image, encodeTexels(format, [0, 0, 0, 0, 6, 0, 0, 0]));
    machine.dispatch(kernel, { image, out, how: { filter, address: 'repeat' } }, 1);
    expect(new Float32Array(await machine.read(out))[0]).toBe(expected);
  }
});

const IN_PLACE = { format: 'r32uint', type: 'texture_storage_2d<r32uint, read_write>' };

async function reportOf(body, options) {
  const machine = new ModelMachine({ b: 8 });
  await run(machine, body, options);
  return machine.report();
}

test.each([
  ['textureStore(image, id.xy, textureLoad(image, id.xy) + 1);', 1, undefined],
  ['let x = textureLoad(image, id.xy ^ vec2(1)); textureBarrier(); textureStore(image, id.xy, x);', 1, undefined],
  [
    'let x = textureLoad(image, id.xy ^ vec2(1)); storageBarrier(); textureStore(image, id.xy, x);',
    1,
    /texel \(0, 0\).*No textureBarrier/,
  ],
  ['textureStore(out, id.xy % vec2(8), vec4f());', 2, /Race on texel \(0, 0\) of 'out'.*two workgroups/],
  ['_ = textureLoad(image, vec2i(id.xy) - vec2(1, 0));', 1, /uses column -1 of 'image', whose width is 8/],
  ['_ = textureLoad(image, id.yx);', 1, /uses row 4 of 'image', whose height is 4/],
  ['_ = select(vec4u(), textureLoad(image, id.yx), id.x < 4);', 1, undefined],
])('%s in %i workgroups has the hazard %s', async (body, groups, pattern) => {
  const { hazards } = await reportOf(body, { ...IN_PLACE, groups });
  expect(hazards.map(({ message }) => message)).toEqual(pattern ? [expect.stringMatching(pattern)] : []);
});

test('a loop that a texel steers is endless only if that texel stays the same', async () => {
  const loop = (step) =>
    `while textureLoad(image, id.xy).x < 50000 { textureStore(image, id.xy, textureLoad(image, id.xy) + ${step}); }`;
  expect((await reportOf(loop(1), IN_PLACE)).hazards).toEqual([]);
  await expect(reportOf(loop(0), IN_PLACE)).rejects.toThrow(EndlessLoopError);
});

test.each([
  ['_ = textureLoad(image, id.xy, 0, 0);', 'rgba8unorm', { steps: 4, transactions: 4, idealTransactions: 4 }],
  ['_ = textureLoad(image, id.xy, 0, 0);', 'rgba32float', { steps: 4, transactions: 16, idealTransactions: 16 }],
  [
    '_ = textureLoad(image, vec2(0, id.x & 3), 0, 0);',
    'rgba8unorm',
    { steps: 8, transactions: 16, idealTransactions: 4 },
  ],
  ['_ = textureSampleLevel(image, how, vec2(0.5), 0, 0);', 'rgba8unorm', { steps: 4, transactions: 16 }],
])('%s of %s costs %j', async (body, format, counts) => {
  expect((await reportOf(body, { format, how: { filter: 'linear', address: 'repeat' } })).profile).toMatchObject(
    counts,
  );
});

test.each([
  '_ = textureLoad(image, id.xy);',
  '_ = textureLoad(image, vec2f(), 0);',
  '_ = textureLoad(out, id.xy);',
  '_ = textureLoad(image, id.xy, 0); let x: u32 = 1.5;',
  'textureStore(image, id.xy, vec4f());',
  'textureStore(out, id.xy, vec3u());',
  'textureStore(out, id.xy, vec4f());',
  '_ = textureSample(image, how, vec2f());',
  '_ = textureSampleLevel(image, how, vec2f(), 0, vec2i(id.xy));',
  '_ = textureGather(4, image, how, vec2f());',
  'var copy = image;',
  'if textureLoad(both, vec2(0)).x > 0 { workgroupBarrier(); }',
])('%s is refused without a GPU, as by Dawn', async (body) => {
  const source = (text) =>
    assemble({
      'main.wgsl': `@group(0) @binding(0) var image: texture_2d<f32>; @group(0) @binding(1) var how: sampler;
        @group(0) @binding(2) var out: texture_storage_2d<r32uint, write>; @group(0) @binding(3) var both: texture_storage_2d<r32uint, read_write>;
        ${MAIN} { ${text} }`,
    });
  expect(validateWithoutGpu(source(''))).toEqual([]);
  expect(validateWithoutGpu(source(body))).toMatchObject([{ line: 3 }]);
  expect((await device.validate(source(body)))[0]).toMatchObject({ severity: 'error' });
});
