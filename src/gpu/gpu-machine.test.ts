import { describe, expect, test } from 'vitest';
import { testDevice } from '../../test/device';
import { assemble } from '../wgsl/source';
import { GpuMachine } from './gpu-machine';
import { LimitError, range } from './machine';

const device = await testDevice();
const OUT = '@group(0) @binding(0) var<storage, read_write> out: array<u32>;\n';
const words = async (machine, buffer) => [...new Uint32Array(await machine.read(buffer))];

async function runMain(body, { guarded = false, extra = '' } = {}) {
  const machine = new GpuMachine(device, { guarded });
  const text = `${OUT}@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) lane: u32) {\n${body}\n}\n${extra}`;
  const kernel = await machine.compile(assemble({ 'first.wgsl': '// one\n// two', 'main.wgsl': text }), 'main');
  const out = machine.allocate('out', 8);
  machine.dispatch(kernel, { out }, 1);
  return words(machine, out).finally(() => machine.dispose());
}

test('binds by name, packs structs by reflection and fills in overrides', async () => {
  const machine = new GpuMachine(device);
  const text = `${OUT}
    struct Step { scale: f32, offset: vec3i, @align(32) last: u32 }
    @group(1) @binding(7) var<uniform> step_of: Step;
    @group(0) @binding(1) var<storage, read> unused: array<u32>;
    @id(3) override LANES = 1u;
    override TWICE = LANES * 2;
    var<workgroup> scratch: array<u32, TWICE>;
    @compute @workgroup_size(LANES) fn main(@builtin(local_invocation_index) lane: u32) {
      scratch[lane] = u32(step_of.scale * f32(step_of.offset[lane] + 10));
      out[lane] = scratch[lane] + step_of.last;
    }`;
  const kernel = await machine.compile(assemble({ 'a.wgsl': text }), 'main', { LANES: 3 });
  expect(kernel).toMatchObject({ lanes: 3, workgroupBytes: 32 });
  const out = machine.allocate('out', 268);
  machine.dispatch(kernel, { out: range(out, 256), step_of: { scale: 2, offset: [-1, 0, 1], last: 100, spare: 1 } }, 1);
  expect(await words(machine, range(out, 252))).toEqual([0, 118, 120, 122]);
});

test('keeps calls in order across many dispatches, writes, copies and indirect counts', async () => {
  const machine = new GpuMachine(device);
  const text = `${OUT}@group(0) @binding(1) var<uniform> amount: u32;
    @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) { out[id.x] += amount; }`;
  const add = await machine.compile(assemble({ 'a.wgsl': text }), 'main');
  const [out, other, counts] = [
    machine.allocate('out', 8),
    machine.allocate('other', 8),
    machine.allocate('counts', 12),
  ];
  machine.startClock();
  for (let amount = 1; amount <= 5000; amount++) machine.dispatch(add, { out, amount }, 1);
  machine.copy(out, other);
  machine.clear(out);
  machine.write(counts, new Uint32Array([2, 1, 1]));
  machine.dispatch(add, { out: other, amount: 7 }, { indirect: counts });
  expect([await words(machine, other), await words(machine, out)]).toEqual([
    [12502507, 7],
    [0, 0],
  ]);
  expect((await machine.stopClock()).deviceMs).toBeGreaterThan(0);
});

test('a program that queues and then reads is replayed with its untimed reset, and one that decides on a read is not', async () => {
  const machine = new GpuMachine(device);
  const add = await machine.compile(
    assemble({ 'a.wgsl': `${OUT}@compute @workgroup_size(1) fn main() { out[0] += 5; }` }),
    'main',
  );
  const out = machine.allocate('out', 4);
  machine.startClock();
  machine.untimed(() => machine.clear(out));
  machine.dispatch(add, { out }, 1);
  await machine.read(out);
  const { replay } = await machine.stopClock();
  machine.write(out, Uint32Array.of(100));
  machine.startClock();
  replay();
  replay();
  expect(await words(machine, out)).toEqual([5]);
  machine.dispatch(add, { out }, 1);
  expect((await machine.stopClock()).replay).toBeUndefined();
});

test('places a compiler error in its tab, line and column', async () => {
  await expect(runMain('  out[lane] = nothing;')).rejects.toMatchObject({
    diagnostics: [{ file: 'main.wgsl', line: 3, column: 15, length: 7 }],
  });
});

test('refuses a buffer past the limit in plain words', () => {
  expect(() => new GpuMachine(device).allocate('table', 2 ** 45)).toThrow(LimitError);
});

describe('under the loop guard', () => {
  test.each([
    ['while (out[lane] < 5u) {}', 3],
    ['for (var i = 0u; i < 4u; i *= 2u) { workgroupBarrier(); }', 3],
    ['for (var i = 0; i < 3; i++) {\n loop { if (out[0] == 9u) { break; } continue; }\n }', 4],
    ['out[lane] = spin();', 5],
  ])('%s is stopped', async (body, line) => {
    const extra = 'fn spin() -> u32 { loop { if (out[0] == 9u) { return 1u; } } }';
    await expect(runMain(body, { guarded: true, extra })).rejects.toMatchObject({ place: { file: 'main.wgsl', line } });
  });

  test('loops that end give their answer', async () => {
    const body =
      'for (var i = 0u; i < 3u; i++) { for (var j = 0u; j <= lane; j++) { out[lane]++; } workgroupBarrier(); }';
    expect(await runMain(body, { guarded: true })).toEqual([3, 6]);
  });
});

describe('until it is cleared', () => {
  async function queued(cleared) {
    const machine = new GpuMachine(device, { cleared });
    const text = `${OUT}@compute @workgroup_size(1) fn main() { out[0] = 2u * out[0] + 1u; }`;
    const kernel = await machine.compile(assemble({ 'a.wgsl': text }), 'main');
    const [out, data] = [machine.allocate('out', 4), Uint32Array.of(10)];
    machine.dispatch(kernel, { out }, 1);
    const first = words(machine, out);
    machine.write(out, data);
    data[0] = 99;
    machine.dispatch(kernel, { out }, 1);
    const reads = Promise.all([first, words(machine, out)]);
    machine.free(out);
    return { reads };
  }

  test('nothing runs, and then everything does in order', async () => {
    let clear;
    const { reads } = await queued(new Promise((resolve) => (clear = resolve)));
    const seen = [];
    void reads.then(() => seen.push('read'));
    expect(await runMain('out[lane] = 1u;')).toEqual([1, 1]);
    seen.push('cleared');
    clear();
    expect(await reads).toEqual([[1], [21]]);
    expect(seen).toEqual(['cleared', 'read']);
  });

  test('a refusal ends every read', async () => {
    let refuse;
    const { reads } = await queued(new Promise((_, reject) => (refuse = reject)));
    refuse(new Error('endless'));
    await expect(reads).rejects.toThrow('endless');
  });
});

test('names the endless loop of a kernel that an edit has only moved, among several kernels', async () => {
  const text = `${OUT}@compute @workgroup_size(1) fn ends() { for (var i = 0; i < 2; i++) { out[0]++; } }
    @compute @workgroup_size(1) fn spins() { while (out[0] > 0u) {} }`;
  for (const above of [0, 2]) {
    const machine = new GpuMachine(device, { guarded: true });
    const source = assemble({ 'a.wgsl': '\n'.repeat(above) + text });
    const out = machine.allocate('out', 4);
    for (const entry of ['ends', 'spins']) machine.dispatch(await machine.compile(source, entry), { out }, 1);
    await expect(machine.read(out)).rejects.toMatchObject({ place: { line: 3 + above } });
  }
});
