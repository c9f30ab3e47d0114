import { describe, expect, test } from 'vitest';
import { testDevice } from '../../../test/device';
import { fromPreset } from '../../lab/experiment/experiment';
import { makePlan } from '../../lab/experiment/plan';
import { modelInfo } from '../../lab/inspect/model-session';
import { Player } from '../../lab/play/player';
import { createRun, runExperiment } from '../../lab/run/run';
import { SCENES } from './scenes';

const device = await testDevice({ portable: true });
const MACHINES = [
  ['the GPU', device],
  ['the model', undefined],
];
const program = (main, params) => ({ version: 1, workload: 'playground', kernels: { 'main.wgsl': main }, params });
const kernel = (body, type = 'f32') => `@group(0) @binding(0) var<storage, read_write> a: array<${type}>;
@group(0) @binding(1) var<uniform> frame: u32;
@group(0) @binding(2) var<uniform> pointer_dx: f32;
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) { ${body} }`;

function playerOn(on) {
  const player = new Player(on);
  return {
    player,
    load: async (experiment) => player.load(await makePlan(experiment, on?.info ?? modelInfo())),
    step: (controls) => player.frame({ seconds: 0.5, controls }),
    read: async (buffer, count = 1) => [...(await player.query({ buffer, runs: { starts: [0], count } }))],
  };
}

test.each(SCENES.map((scene) => [scene.id, scene]))(
  '%s is right on both machines, with no hazard',
  async (_, scene) => {
    const experiment = await fromPreset('playground', scene, { slow: true, model: true });
    experiment.params.n = scene.id === 'flock' ? 300 : 21;
    for (const options of [{ device }, {}]) {
      const { status, hazards, message } = await runExperiment(experiment, options);
      expect([status, message, hazards]).toEqual(['right', undefined, []]);
    }
  },
);

describe.each(MACHINES)('on %s', (_, on) => {
  test('an edit goes on from the state, can be taken back, and starts afresh with another shape', async () => {
    const { player, load, step, read } = playerOn(on);
    await load(program(kernel('a[id.x] += f32(frame) + pointer_dx;'), { play: true, n: 4 }));
    for (const x of [0.25, 0.5, 1]) await step({ pointer: { x, y: 0, down: true } });
    expect(await read('a')).toEqual([0 + 1 + 2 + 0.75]);
    const doubling = kernel('a[id.x] *= 2;');
    expect(await load(program(doubling, { play: true, n: 4 }))).toBe(true);
    expect([(await step()).frame, await read('a')]).toEqual([4, [7.5]]);
    await player.revert();
    expect(await read('a')).toEqual([3.75]);
    expect([await load(program(doubling, { play: true, n: 8 })), await read('a')]).toEqual([false, [0]]);
    player.dispose();
  });

  async function stillOf(body, type, drawing) {
    const run = createRun(await makePlan(program(kernel(body, type), { n: 4 }), on?.info ?? modelInfo()), {
      device: on,
    });
    await run.start();
    const [still] = await run.buffers.query({ drawing: { buffer: 'a', ...drawing } });
    run.dispose();
    return (x, y) =>
      [...still.rgba.subarray(4 * (Math.floor(y * still.height) * still.width + Math.floor(x * still.width)))].slice(
        0,
        3,
      );
  }

  test('a colour map spans the values, and particles are drawn at their places', async () => {
    const image = await stillOf('a[id.x] = i32(id.x) - 7;', 'i32', { as: 'image', colours: 'ember' });
    expect([image(0, 0), image(0.5, 0.5)]).toEqual([
      [0x05, 0x04, 0x0f],
      [0xff, 0xfb, 0xd0],
    ]);
    const specks = await stillOf('a[id.x] = vec2f(0.25, 0.75);', 'vec2f', {
      as: 'particles',
      range: [0, 1],
      colours: 'grey',
    });
    expect([specks(0.25, 0.75)[0] > 200, specks(0.75, 0.25)[0]]).toEqual([true, 0]);
  });
});

test('the difference of two images of packed pixels grows with the error of a channel', async () => {
  const params = { n: 4, buffers: { a: { expected: [0xff000000, 0xff000001, 0xff0000ff, 0xff000000] } } };
  const run = createRun(await makePlan(program(kernel('a[id.x] = 0xff000000u;', 'u32'), params), device.info), {
    device,
  });
  await run.start();
  const [, , { rgba }] = await run.buffers.query({ drawing: { buffer: 'a', as: 'image' }, compared: true });
  run.dispose();
  const [same, slight, full] = [1, 5, 9].map((green) => rgba[green]);
  expect([same, slight > 0 && slight < 128, full]).toEqual([0, true, 0xfb]);
});

test('a guess leaves the live names alone, and an edit whose uniform cannot hold one is taken back', async () => {
  const { player, load, step, read } = playerOn(undefined);
  const main = kernel('a[id.x] = f32(frame) + pointer_dx;');
  await load(program(main, { play: true, guess: true }));
  for (const x of [0, 0, 0.25]) await step({ pointer: { x, y: 0, down: true } });
  expect(await read('a')).toEqual([2.25]);
  await load(program(main, { play: true, guess: true, uniforms: { frame: 'time' } }));
  expect((await step()).revertedBecause).toMatch(/'frame' is 1.5, which u32 cannot hold/);
  player.dispose();
});

test('a loop that turns endless in a later frame is stopped, and the kernel before the edit takes over', async () => {
  const { player, load, step, read } = playerOn(device);
  await load(program(kernel('a[id.x] += 1;'), { play: true, n: 4 }));
  await step();
  await load(program(kernel('while (frame > 0) { a[id.x] = 9; }'), { play: true, n: 4 }));
  let report;
  do report = await step();
  while (!report.revertedBecause);
  expect(report.revertedBecause).toMatch(/The loop at line 4 of main.wgsl/);
  await step();
  expect(await read('a')).toEqual([2]);
  player.dispose();
}, 60_000);

describe('a shader of compute.toys', () => {
  const TOY = `#define STEP 0.25 // A comment.
#storage totals array<array<f32, 1000000>, 2>
#workgroup_count begin 1u 1 1
#dispatch_once begin
@compute @workgroup_size(1) fn begin() { totals[1][7] += 3.; }
#dispatch_count add 2
@compute @workgroup_size(8, 8) fn add(@builtin(global_invocation_id) id: uint3) {
  passStore(1, int2(id.xy), passLoad(1, int2(id.xy), 0) + STEP * float(dispatch.id + 1));
}
@compute @workgroup_size(8, 8) fn main_image(@builtin(global_invocation_id) id: vec3u) {
  let sum = passLoad(1, int2(id.xy), 0).x;
  textureStore(screen, id.xy, float4(sum, time.elapsed, totals[1][7] * custom.gain, float(mouse.pos.x)));
}`;

  test.each(MACHINES)('plays with its prelude and its directives on %s', async (_, on) => {
    const { player, load, step, read } = playerOn(on);
    await load(program(TOY, { guess: true, n: 9 }));
    await step();
    await step({ pointer: { x: 1, y: 0, down: false } });
    expect(await read('screen', 4)).toEqual([1.5, 0.5, 1.5, 8]);
    player.dispose();
  });

  test.each([
    ['time.elapsed', 'time.gone', 12, /gone/],
    ['#dispatch_once begin', '#include "someone/noise"', 4, /#include is not supported/],
  ])('has its errors on its own lines: %s', async (right, wrong, line, message) => {
    const { diagnostics } = await runExperiment(program(TOY.replace(right, wrong), { guess: true, n: 9 }), { device });
    expect(diagnostics[0]).toMatchObject({ file: 'main.wgsl', line, message: expect.stringMatching(message) });
  });
});
