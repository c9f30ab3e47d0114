import { describe, expect, test } from 'vitest';
import { testDevice } from '../../test/device';
import { ModelMachine } from '../agpu/model-machine';
import { assemble } from '../wgsl/source';
import { TEXEL_FORMATS, decodeTexels, encodeTexels } from '../wgsl/texels';
import { GpuMachine } from './gpu-machine';
import { EndlessLoopError } from './loop-watch';
import { LimitError, NeedsModelError, range } from './machine';

const device = await testDevice();
const portable = await testDevice({ portable: true });
const MAIN = '@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u)';
const compile = (machine, text) => machine.compile(assemble({ 'main.wgsl': text }), 'main');
const counting = (bytes) => Uint8Array.from({ length: bytes }, (_, k) => k % 251);

describe.each([
  ['the GPU', () => new GpuMachine(device)],
  ['the model', () => new ModelMachine()],
])('on %s', (_, open) => {
  test.each([
    ['rgba8unorm', 5],
    ['rgba8uint', 64],
    ['rgba32uint', 3],
  ])('a texture of %s, %i wide, is written, copied, read and cleared', async (format, width) => {
    const machine = open();
    const [a, b, c] = ['a', 'b', 'c'].map((name) =>
      machine.allocateTexture(name, { format, width, height: 3, layers: 2 }),
    );
    const rows = range(machine.allocate('rows', a.bytes + 16), 16);
    const bytes = counting(a.bytes + 4).subarray(4);
    machine.write(a, bytes);
    machine.copy(a, rows);
    machine.copy(rows, b);
    machine.copy(b, c);
    machine.clear(b);
    machine.free(a);
    expect(new Uint8Array(await machine.read(rows))).toEqual(bytes);
    expect(new Uint8Array(await machine.read(c))).toEqual(bytes);
    expect(new Uint8Array(await machine.read(b))).toEqual(new Uint8Array(b.bytes));
    expect(() => machine.clear(a)).toThrow('freed');
    expect(() => machine.write(b, bytes.subarray(4))).toThrow('do not fill');
    expect(() => machine.allocateTexture('wide', { format, width: 10 ** 6, height: 1 })).toThrow(LimitError);
  });
});

test.each(Object.keys(TEXEL_FORMATS))('the GPU stores and loads %s as the host encodes it', async (format) => {
  const { scalar } = TEXEL_FORMATS[format];
  const values = {
    f32: [0.25, -0.75, 3, 1, 0, 0.125, -2, 0.375],
    u32: [1, 2, 3, 4, 255, 0, 9, 77],
    i32: [-1, 2, -3, 4, 127, -128, 0, 9],
  }[scalar];
  const machine = new GpuMachine(device);
  const store = await compile(
    machine,
    `@group(0) @binding(0) var image: texture_storage_2d<${format}, write>;
     @group(0) @binding(1) var<uniform> values: array<vec4<${scalar}>, 2>;
     ${MAIN} { textureStore(image, id.xy, values[id.x]); }`,
  );
  const load = await compile(
    machine,
    `@group(1) @binding(0) var image: texture_2d<${scalar}>;
     @group(0) @binding(1) var loaded: texture_storage_2d_array<rgba32float, write>;
     ${MAIN} { textureStore(loaded, id.xy, 0, vec4f(textureLoad(image, id.xy, 0))); }`,
  );
  const image = machine.allocateTexture('image', { format, width: 2, height: 1 });
  const loaded = machine.allocateTexture('loaded', { format: 'rgba32float', width: 2, height: 1 });
  machine.dispatch(store, { image, values: [values.slice(0, 4), values.slice(4)] }, 2);
  machine.dispatch(load, { image, loaded }, 2);
  const bytes = await machine.read(image);
  expect(new Uint8Array(bytes)).toEqual(encodeTexels(format, values));
  const decoded = decodeTexels(format, bytes);
  new Float32Array(await machine.read(loaded)).forEach((value, k) => expect(value).toBeCloseTo(decoded[k], 6));
});

const SAMPLE = `@group(0) @binding(0) var image: texture_2d<f32>;
  @group(0) @binding(1) var how: sampler;
  @group(0) @binding(2) var<storage, read_write> out: f32;
  fn red(t: texture_2d<f32>) -> f32 { return textureSampleLevel(t, how, vec2(1.125, 0.5), 0).r; }
  ${MAIN} { out = red(image); }`;

async function sample(machine, format, how) {
  const image = machine.allocateTexture('image', { format, width: 2, height: 1 });
  const out = machine.allocate('out', 4);
  machine.write(image, encodeTexels(format, [0, 0, 0, 0, 8, 0, 0, 0]));
  machine.dispatch(await compile(machine, SAMPLE), { image, how, out }, 1);
  return new Float32Array(await machine.read(out))[0];
}

test.each([
  ['nearest', 'clamp-to-edge', 8],
  ['nearest', 'repeat', 0],
  ['linear', 'repeat', 2],
  ['linear', 'mirror-repeat', 8],
])('samples with %s and %s', async (filter, address, expected) => {
  expect(await sample(new GpuMachine(portable), 'rgba16float', { filter, address })).toBe(expected);
});

test('loads floats that the GPU cannot filter, in a function too', async () => {
  const machine = new GpuMachine(portable);
  const text = SAMPLE.replace(/textureSampleLevel.*0\)/, 'textureLoad(t, vec2(0), 0)');
  const [image, out] = [
    machine.allocateTexture('image', { format: 'r32float', width: 1, height: 1 }),
    machine.allocate('out', 4),
  ];
  machine.write(image, Float32Array.of(0.1));
  machine.dispatch(await compile(machine, text), { image, out }, 1);
  expect(new Float32Array(await machine.read(out))).toEqual(Float32Array.of(0.1));
});

test('asks for the model where the GPU lacks a feature', async () => {
  const machine = new GpuMachine(portable);
  await expect(sample(machine, 'r32float', { filter: 'linear', address: 'repeat' })).rejects.toThrow(NeedsModelError);
  const inPlace = `@group(0) @binding(0) var image: texture_storage_2d<rgba8unorm, read_write>; ${MAIN} { _ = image; }`;
  await expect(compile(machine, inPlace)).rejects.toThrow(NeedsModelError);
  await expect(compile(machine, `enable f16; ${MAIN} { }`)).rejects.toThrow(NeedsModelError);
});

const IN_PLACE = `@group(0) @binding(0) var image: texture_storage_2d<r32uint, read_write>;
  @group(0) @binding(1) var step: texture_2d<u32>;
  @group(0) @binding(2) var how: sampler;
  ${MAIN} {
    for (var k = 0u; k != 3; k += textureGather(0, step, how, vec2(0.5)).x) {
      textureStore(image, id.xy, textureLoad(image, id.xy) + 1);
    }
  }`;

async function inPlace(machine, by) {
  const [image, step] = ['image', 'step'].map((name) =>
    machine.allocateTexture(name, { format: 'r32uint', width: 1, height: 1 }),
  );
  machine.write(step, Uint32Array.of(by));
  return { kernel: await compile(machine, IN_PLACE), image, step, how: { filter: 'nearest', address: 'repeat' } };
}

test('replays dispatches on textures, and stops their endless loops', async () => {
  const machine = new GpuMachine(device, { guarded: true });
  const { kernel, ...bindings } = await inPlace(machine, 1);
  machine.startClock();
  machine.dispatch(kernel, bindings, 1);
  expect(new Uint32Array(await machine.read(bindings.image))[0]).toBe(3);
  (await machine.stopClock()).replay();
  expect(new Uint32Array(await machine.read(bindings.image))[0]).toBe(6);
  machine.clear(bindings.step);
  machine.dispatch(kernel, bindings, 1);
  await expect(machine.read(bindings.image)).rejects.toThrow(EndlessLoopError);
});

test('refuses what does not fit a declaration, at its line', async () => {
  const machine = new GpuMachine(device);
  const { kernel, ...bindings } = await inPlace(machine, 1);
  const texture = (format, layers) => machine.allocateTexture('other', { format, width: 1, height: 1, layers });
  for (const [change, line, message] of [
    [{ image: texture('r32sint') }, 1, 'declared as r32uint'],
    [{ image: machine.allocate('buffer', 4) }, 1, 'is a texture here'],
    [{ step: bindings.image }, 1, 'another name'],
    [{ step: texture('rgba8unorm') }, 2, 'gives f32'],
    [{ step: texture('r32uint', 2) }, 2, '_2d_array'],
    [{ how: { filter: 'linear', address: 'repeat' } }, 3, 'must be nearest'],
    [{ how: [1] }, 3, 'is a sampler here'],
  ]) {
    const diagnostics = [expect.objectContaining({ line, message: expect.stringContaining(message) })];
    expect(() => machine.dispatch(kernel, { ...bindings, ...change }, 1)).toThrow(
      expect.objectContaining({ diagnostics }),
    );
  }
  const cube = `@group(0) @binding(0) var sky: texture_cube<f32>; ${MAIN} { _ = sky; }`;
  await expect(compile(machine, cube)).rejects.toThrow('is a texture_cube');
});
