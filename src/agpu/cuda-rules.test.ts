import { expect, test } from 'vitest';
import { range } from '../gpu/machine';
import { assemble } from '../wgsl/source';
import { ModelMachine } from './model-machine';

const TOP = `@group(0) @binding(0) var<storage, read_write> data: array<u32>; @group(0) @binding(1) var<storage, read_write> shared_by_all: array<atomic<u32>>; var<workgroup> tile: array<u32, 64>; var<workgroup> votes: u32; var<workgroup> bins: array<atomic<u32>, 64>; @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) l: u32, @builtin(workgroup_id) g: vec3u) {`;

/** Two workgroups. The body starts at line 2. The first 64 words of `data` are written, and all of `shared_by_all`. */
async function run(...bodies) {
  const machine = new ModelMachine({ cuda: { zeroed: ['votes'] } });
  const [data, all] = [machine.allocate('data', 1024), machine.allocate('all', 256)];
  machine.write(data, new Uint32Array(64).fill(0x01fe0380));
  machine.clear(all);
  for (const body of bodies) {
    const kernel = await machine.compile(assemble({ 'main.wgsl': `${TOP}\n${body}\n}` }), 'main');
    machine.dispatch(kernel, { data, shared_by_all: all }, 2);
  }
  const [words, bytes] = [await machine.read(range(data, 256)), await machine.read(all)];
  const { hazards, warnings } = machine.report();
  const found = [...hazards, ...warnings].map(({ kind, lines }) => `${kind} ${lines}`);
  return { found, hazards, words: new Int32Array(words), bytes: new Uint8Array(bytes) };
}

const storeByte = (index, value) =>
  `atomicXor(&shared_by_all[(${index}) / 4u], insertBits(0u, extractBits(atomicLoad(&shared_by_all[(${index}) / 4u]), (${index}) % 4u * 8u, 8u) ^ (${value}), (${index}) % 4u * 8u, 8u));`;

test.each([
  ['_ = data[l];', []],
  ['_ = data[l + 1];', ['uninitialised 2']],
  ['_ = data[200];', ['uninitialised 2']],
  ['_ = votes;', []],
  ['tile[l] = 1; workgroupBarrier(); _ = tile[63 - l];', []],
  ['if g.x == 0 { tile[l] = 1; }\n_ = tile[l];', ['uninitialised 3']],
  ['_ = tile[63 - l];\ntile[l] = 1;', ['race 2,3', 'uninitialised 2']],
  ['atomicAdd(&bins[0], 1);', ['uninitialised 2']],
  ['atomicStore(&bins[l], 0); workgroupBarrier(); atomicAdd(&bins[0], 1);', []],
  ['atomicStore(&bins[l], 0);\natomicAdd(&bins[0], 1);', ['order 2,3']],
  ['atomicStore(&bins[l], 0);\n_ = atomicLoad(&bins[63 - l]);', ['race 2,3']],
  ['atomicStore(&bins[0], l);', ['race 2,2']],
  ['data[0] = 7;', ['same-value-race 2']],
  ['data[0] = 7 + g.x;', ['race 2,2', 'same-value-race 2']],
  ['data[0] = l / 63;', ['race 2,2', 'same-value-race 2']],
  [storeByte('64 * g.x + l', 'l'), []],
  [storeByte('64 * g.x + l / 2', 'l'), ['race 2,2']],
])('%j gives %j', async (body, found) => {
  expect((await run(body)).found).toEqual(found);
});

test('what one launch wrote, the next may read, and a read of the rest is named', async () => {
  const { found, hazards } = await run('data[64 + 64 * g.x + l] = 1;', '_ = data[128 + 64 * g.x + l];');
  expect(found).toEqual(['uninitialised 2']);
  expect(hazards[0]).toMatchObject({ address: { word: 192 }, invocations: [{ workgroup: [1, 0, 0], lane: 0 }] });
});

test('chars and shorts keep their values and their signs', async () => {
  const loads = 'extractBits(i32(data[l / 4]), l % 4 * 8, 8u) + i32(extractBits(data[0], l % 2 * 16, 16u))';
  const { words, bytes, found } = await run(
    `data[64 + 64 * g.x + l] = u32(${loads}); ${storeByte('64 * g.x + l', 'l + 255')}`,
  );
  expect([...words.subarray(0, 4)]).toEqual([-128 + 0x380, 3 + 0x1fe, -2 + 0x380, 1 + 0x1fe]);
  expect([[...bytes.subarray(62, 66)], bytes[128], found]).toEqual([[61, 62, 255, 0], 0, []]);
});
