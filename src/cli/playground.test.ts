import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lockstep, testFolder } from '../../test/cli';

const { folder, file } = testFolder();
const run = (...args) => lockstep(['run', ...args, '--machine', 'model']);
const SCALE = `struct Settings { count: u32, factor: f32 }
override EXTRA = 0.0;
@group(0) @binding(0) var<storage> a: array<f32>;
@group(0) @binding(1) var<storage, read_write> b: array<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;
@compute @workgroup_size(64) fn scale(@builtin(global_invocation_id) id: vec3u) {
  if id.x < settings.count { b[id.x] = a[id.x] * settings.factor + EXTRA; }
}`;
const kernel = file('scale.wgsl', SCALE);

test('a .wgsl file runs on a file of data, with members set, and its saved result fills the next run', () => {
  const [npy, csv] = ['b.npy', 'b.csv'].map((name) => join(folder, name));
  const settings = ['--set', 'uniforms.settings.factor=10', '--set', 'overrides.EXTRA=0.5'];
  expect(run(kernel, '--file', `a=${file('a.csv', '1,2\n3,4\n')}`, ...settings, '--save', `b=${npy}`).status).toBe(0);
  expect(run(kernel, '--attach', npy, '--set', 'buffers.a.file=b.npy', '--save', `b=${csv}`).status).toBe(0);
  expect(readFileSync(csv, 'utf8').split(/[,\n]/)).toEqual(['10.5', '20.5', '30.5', '40.5', '']);
});

test('a result is saved also where the model takes the place of the GPU', () => {
  const csv = join(folder, 'halves.csv');
  const halves = file('halves.wgsl', `enable f16;\n${SCALE}`);
  const data = `a=${file('a.csv', '1,2\n3,4\n')}`;
  const { stdout } = lockstep(['run', halves, '--file', data, '--portable', '--save', `b=${csv}`]);
  expect(stdout).toContain('The model took the place of the GPU');
  expect(readFileSync(csv, 'utf8').split(/[,\n]/)).toEqual(['1', '2', '3', '4', '']);
});

test('a kernel for the playground is guessed at only if it comes with no settings', () => {
  const first = (...args) =>
    JSON.parse(run('playground', '--kernel', file('main.wgsl', SCALE), ...args, '--json').stdout).answer.buffers.b[0];
  expect([first('--set', 'n=64') > 0, first('--set', 'buffers.a.fill=random')]).toEqual([true, 0]);
});

test.each([
  [['--save', 'b=b.txt'], /writes .npy, .csv and .png/],
  [['--save', `c=${join(folder, 'c.npy')}`], /no buffer "c". Choose from a, b/],
  [['--set', 'buffers.a.file=a.npy'], /"a.npy", which is not attached/],
  [['--set', 'n.x=1'], /n has no members/],
])('%j is refused', (args, message) => {
  expect(run(kernel, ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
