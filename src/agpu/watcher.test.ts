import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../gpu/machine';
import { assemble } from '../wgsl/source';
import { ModelMachine } from './model-machine';

/** The body starts at line 2. */
async function watch(body, { bytes = 4096, grid = 8, sampling = { workgroups: [0] }, ...more } = {}) {
  const seen = { accesses: [], runs: [] };
  const watcher = {
    beforeDispatch: (dispatch) => ((seen.dispatch = dispatch), sampling),
    beforeAccess: ({ kind, line }, { label }, addresses) =>
      seen.accesses.push({ kind, line: line.line, label, addresses: [...addresses] }),
    afterDispatch: (blocks) => (seen.blocks = blocks),
    afterWorkgroup: (run) => seen.runs.push(run),
    ...more,
  };
  const limits = { ...DEFAULT_LIMITS, bufferBytes: 2 ** 30, bindingBytes: 2 ** 30, workgroups: 2 ** 32 - 1 };
  const machine = new ModelMachine({ watcher, limits, b: 4 });
  const text = `@group(0) @binding(0) var<storage, read_write> data: array<u32>; @group(0) @binding(1) var<uniform> step: u32; @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32, @builtin(global_invocation_id) id: vec3u) {\n${body}\n}`;
  const kernel = await machine.compile(assemble({ 'main.wgsl': text }), 'main');
  const data = machine.allocate('data', bytes);
  machine.startClock();
  machine.dispatch(kernel, { data, step: 3 }, grid);
  const words = new Uint32Array(await machine.read({ ...data, bytes: 4096 }));
  return { ...seen, words, ...machine.report() };
}

test('a watcher chooses the workgroups, and hears of accesses and blocks, but of no race', async () => {
  const body = 'if lane < 5 {\ndata[id.x * 31u] = step; }\nworkgroupBarrier();\ndata[0] = lane;';
  const { accesses, blocks, runs, dispatch, hazards, profile } = await watch(body, {
    sampling: { workgroups: [4, 1] },
  });
  expect(accesses.slice(0, 1)).toEqual([
    { kind: 'store', line: 3, label: 'data', addresses: [3968, 4092, -1, -1, -1, -1, -1, -1] },
  ]);
  expect([runs.map(({ index }) => index), profile.workgroups]).toEqual([[4, 1], 2]);
  const { id } = dispatch.kernel.blocks.find(({ operations }) => operations[0].line.line === 3);
  expect([blocks.warps[id], blocks.lanes[id], blocks.runs[id]]).toEqual([4, 10, 2]);
  expect(hazards.map(({ kind }) => kind)).toEqual(['out-of-bounds']);
});

test('it may choose none', async () => {
  expect(await watch('data[id.x] = 1;', { sampling: { workgroups: [] } })).toMatchObject({ runs: [], words: { 0: 0 } });
});

test('what it writes before a load is what the load finds', async () => {
  const beforeAccess = ({ kind }, { words }, addresses) => kind === 'load' && words.fill(9, 0, addresses[7] / 4 + 1);
  expect((await watch('data[lane] += 1;', { beforeAccess })).words[7]).toBe(10);
});

test('a huge buffer keeps its length, and its accesses wrap around to what is held', async () => {
  const options = { bytes: 2 ** 30, heldBytes: 4096, grid: 2 ** 25, sampling: { workgroups: [2 ** 25 - 1] } };
  const { words, accesses, hazards } = await watch('data[id.x] = arrayLength(&data);', options);
  expect([words.at(-1), accesses[0].addresses[7], hazards]).toEqual([2 ** 28, 2 ** 30 - 4, []]);
});

test("it hears of computed indices into a lane's own array", async () => {
  const heard = [];
  const beforeOwnAccess = ({ kind }, offsets) => heard.push([kind, ...offsets]);
  await watch('var own: array<vec2u, 3>; if lane < 4 { own[lane] = vec2(1); }', { beforeOwnAccess });
  expect(heard).toEqual([['scatter', 0, 2, 4, -1, -1, -1, -1, -1]]);
});

test('a workgroup that is cut off tells how much of it was done, and the next starts afresh', async () => {
  const body = `if lane == 0 { return; } data[id.x] = 1;
    for (var i = 0; i < 3; i++) { for (var k = lane; k < 40000 + lane; k += 4) { data[id.x] += k; } }`;
  const steps = async (workLimit) => {
    const { runs, profile } = await watch(body, { sampling: { workgroups: [0, 1], workLimit }, beforeAccess() {} });
    return { runs, steps: profile.steps };
  };
  const [whole, cut] = [await steps(), await steps(3e6)];
  expect(cut.runs[1].cutOff.loops.map(({ turns }) => turns)).toEqual([3, 10000]);
  expect(cut.runs[1].cutOff.share).toBeCloseTo(cut.steps / whole.steps, 2);
  expect(whole.runs[0].cutOff).toBeUndefined();
});

test('it does not guess the share of a loop that keeps no steady pace', async () => {
  const { runs } = await watch('for (var k = 1u; k < 99; k = k * 3 % 7) { }', {
    sampling: { workgroups: [0], workLimit: 1e4 },
  });
  expect(runs[0].cutOff).toMatchObject({ loops: [{ turns: undefined }], share: undefined });
});
