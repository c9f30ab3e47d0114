import { describe, expect, test } from 'vitest';
import { testDevice } from '../../test/device';
import { runKernel } from '../../test/kernel';
import { EndlessLoopError } from '../gpu/loop-watch';
import { DEFAULT_LIMITS, range } from '../gpu/machine';
import { KernelError, assemble } from '../wgsl/source';
import { BudgetError, LongLoopError, UnsupportedError, WaitError } from './errors';
import { ModelMachine } from './model-machine';

const device = await testDevice();
const validate = (source) => device.validate(source);
const FLAG = 'var<workgroup> flag: atomic<u32>;';

/** The body starts at line 2. */
function kernel(body, { lanes = 64, before = '' } = {}) {
  return `${before} @group(0) @binding(0) var<storage, read_write> data: array<u32>; var<workgroup> tile: array<u32, 2048>; @compute @workgroup_size(${lanes}) fn main(@builtin(local_invocation_index) lane: u32, @builtin(global_invocation_id) id: vec3u) {\n${body}\n}`;
}

async function model(body, { groups = 1, words = 4096, lanes, before, ...options } = {}) {
  const machine = new ModelMachine(options);
  machine.startClock();
  const buffers = { data: new Uint32Array(words) };
  const after = await runKernel(machine, kernel(body, { lanes, before }), buffers, groups).catch((error) => ({
    error,
  }));
  return { ...after, ...machine.report() };
}

describe('counts', () => {
  test.each([
    ['data[lane] = 1;', 2, 2],
    ['data[lane + 1] = 1;', 4, 2],
    ['data[63 - lane] = 1;', 2, 2],
    ['data[lane * 2] = 1;', 4, 2],
    ['data[lane * 32] = 1;', 64, 2],
    ['data[lane] += 1;', 4, 4],
    ['_ = data[5];', 2, 2],
    ['if lane < 3 { data[lane * 40] = 1; }', 3, 1],
  ])('%s takes %i transactions, where %i would do', async (body, transactions, idealTransactions) => {
    expect((await model(body)).profile).toMatchObject({ transactions, idealTransactions });
  });

  test.each([
    ['tile[lane] = 1;', 0],
    ['tile[lane * 2] = 1;', 2],
    ['tile[lane * 32] = 1;', 62],
    ['tile[lane % 32 * 33 + lane / 32] = 1;', 0],
    ['_ = tile[7];', 0],
    ['_ = tile[lane % 2 * 32];', 2],
    ['quads[lane] = vec4(1);', 0],
    ['quads[lane].x = 1;', 6],
  ])('%s has %i bank conflicts', async (body, bankConflicts) => {
    const { profile } = await model(body, { before: 'var<workgroup> quads: array<vec4u, 64>;' });
    expect(profile.bankConflicts).toBe(bankConflicts);
  });

  test.each([
    ['if lane < 32 { }', 0],
    ['if lane < 33 { }', 1],
    ['if lane < 5 && id.x > 2 { }', 1],
    ['switch lane % 3 { case 0: { } case 1: { } default: { } }', 2],
    ['for (var k = 0u; k < lane % 3; k++) { }', 4],
    ['var k = lane % 2; loop { continuing { k++; break if k == 2; } }', 2],
  ])('%s has %i divergent branches', async (body, divergentBranches) => {
    expect((await model(body)).profile.divergentBranches).toBe(divergentBranches);
  });

  test('steps count both sides of a branch and each replay; the span follows the slowest warp between barriers', async () => {
    const body = `if lane == 0 { tile[0] = 1; } else if lane == 1 { tile[1] = 1; }
      workgroupBarrier();
      if lane >= 32 { tile[lane * 2] = 1; }`;
    const { profile } = await model(body, { groups: 3, p: 64, M: 5000 });
    const [first, second] = [6 + 1 + 2, 4 + 1 + 5];
    expect(profile.lines.map(({ line, steps }) => [line, steps / 3])).toEqual([
      [2, 10],
      [3, 2],
      [4, 7],
    ]);
    expect(profile).toMatchObject({ steps: 3 * (first + second), span: 7 + 5, time: 2 * (first + second) });
    expect(profile).toMatchObject({ barriers: 3, workgroupWords: 2048, multiplicity: 2 });
  });

  test('b sets the width of warps, blocks and banks', async () => {
    const { profile } = await model('data[lane] = tile[lane * 2];', { b: 8 });
    expect(profile).toMatchObject({ transactions: 8, bankConflicts: 8 });
  });

  test('set-up and untimed work are checked, and not counted', async () => {
    const machine = new ModelMachine();
    const racy = await machine.compile(assemble({ 'main.wgsl': kernel('data[0] = lane;') }), 'main');
    const data = machine.allocate('data', 1024);
    machine.dispatch(racy, { data }, 1);
    machine.startClock();
    machine.untimed(() => machine.dispatch(racy, { data }, 1));
    await machine.finish();
    expect(machine.report()).toMatchObject({ profile: { steps: 0, span: 0 }, hazards: [{ kind: 'race' }] });
  });
});

describe('hazards', () => {
  test.each([
    ['a missing barrier that gives the right output', 'tile[lane] = 1;\ndata[id.x] = tile[lane ^ 1];', 1, [2, 3]],
    ['a write after another lane has read', '_ = tile[0];\nif lane == 0 { tile[0] = 1; }', 1, [2, 3]],
    ['two writes of one value', 'tile[0] = 1;', 1, [2, 2]],
    ['a stencil updated in place', 'let sum = data[id.x] + data[id.x + 1];\ndata[id.x] = sum;', 1, [2, 3]],
    ['the wrong kind of barrier', 'data[lane] = 1;\nworkgroupBarrier();\n_ = data[63 - lane];', 1, [2, 4]],
    ['storageBarrier trusted across workgroups', 'data[id.x] = 1;\nstorageBarrier();\n_ = data[lane];', 2, [2, 4]],
    ["a later workgroup's write", '_ = data[64 + lane];\nstorageBarrier();\ndata[id.x] = 1;', 2, [2, 4]],
  ])('%s is a race', async (_, body, groups, lines) => {
    expect((await model(body, { groups })).hazards).toMatchObject([{ kind: 'race', lines }]);
  });

  test.each([
    ['data[id.x] = 1;\nif id.x == 70 { _ = data[6]; }', 6, [6, 6]],
    ['_ = data[id.x];\nif id.x == 70 { data[7] = 1; }', 7, [7, 6]],
    ['data[id.x] = 1;\n_ = data[id.x + 4];', 4, [4, 0]],
    ['wide[id.x] = vec4(1);\nif id.x == 70 { _ = wide[3].z; }', 14, [3, 6]],
  ])('in a large buffer, %j races on word %i', async (body, word, lanes) => {
    const text = kernel(body, { before: '@group(0) @binding(1) var<storage, read_write> wide: array<vec4u>;' });
    const machine = new ModelMachine();
    await runKernel(machine, text, { data: new Uint32Array(2 ** 16), wide: new Uint32Array(2 ** 16) }, 2);
    const invocations = lanes.map((lane) => ({ lane }));
    expect(machine.report().hazards).toMatchObject([{ kind: 'race', lines: [2, 3], address: { word }, invocations }]);
  });

  test.each([
    'for (var k = 0; k < 2; k++) { tile[lane] = 1; workgroupBarrier();\n_ = tile[63 - lane]; }',
    'tile[lane] = 1; if arrayLength(&data) == 0 { workgroupBarrier(); }\n_ = tile[63 - lane];',
    'loop { tile[lane] = 1; if arrayLength(&data) > 0 { break; } workgroupBarrier(); }\n_ = tile[63 - lane];',
    'tile[lane] = 1; for (var k = 0; k < 0; k++) { workgroupBarrier(); }\n_ = tile[63 - lane];',
  ])('a barrier that can be got round is no help: %j', async (body) => {
    expect((await model(body)).hazards).toMatchObject([{ kind: 'race' }]);
  });

  test('a race names both invocations and the word', async () => {
    const { hazards } = await model('if id.x == 3 { data[9] = 1; }\nif id.x == 133 { _ = data[9]; }', { groups: 3 });
    expect(hazards[0].address).toEqual({ variable: 'data', word: 9 });
    expect(hazards[0].invocations).toEqual([
      { workgroup: [0, 0, 0], lane: 3 },
      { workgroup: [2, 0, 0], lane: 5 },
    ]);
  });

  test.each([
    'tile[lane] = 1; workgroupBarrier(); data[id.x] = tile[63 - lane];',
    'data[id.x] = 1; storageBarrier(); _ = data[id.x ^ 1];',
    'data[id.x] += data[4000]; data[id.x] *= 2;',
    'if lane == 0 { tile[0] = 1; } data[id.x] = workgroupUniformLoad(&tile[0]); tile[lane] = 2;',
    'if lane < 10 && tile[lane * 200] == 0 { data[id.x] = 1; }',
  ])('no false alarm in: %s', async (body) => {
    const { hazards, error } = await model(body, { groups: 3 });
    expect([hazards, error]).toEqual([[], undefined]);
  });

  test.each([
    'data[4090 + lane] = 1;',
    '_ = tile[i32(lane) - 1];',
    'var few: array<u32, 4>; few[lane] = 1;',
    '_ = id[lane];',
  ])('%s is out of bounds, and nothing else', async (body) =>
    expect((await model(body)).hazards).toMatchObject([{ kind: 'out-of-bounds', lines: [2] }]),
  );

  test.each([undefined, validate])(
    'a divergent barrier is a hazard, with or without a real compiler',
    async (validate) => {
      const { hazards } = await model('if lane > 9 { return; }\nworkgroupBarrier();', { validate });
      expect(hazards).toMatchObject([{ kind: 'divergent-barrier', lines: [3] }]);
    },
  );

  test.each([
    ['loop { if lane > 99 { break; } }', 2],
    ['for (var k = 9u; k >= 0; k--) { }', 2],
    ['var sum = 0u; var k = 0u;\nwhile k < 9 { sum += tile[k] + 1; data[lane] = sum; }', 3],
    ['for (var k = 0u; k < 5000; k = (k + 1) % 50) { }', 2],
    ['while atomicLoad(&flag) == 0 { } atomicStore(&flag, 1);', 2],
    ['while data[0] == 0 {\nfor (var k = 0; k < 999; k++) { } }', 2],
    ['for (var k = 0; k < 9; k++) {\nwhile data[0] == 0 { } }', 3],
  ])('%s is soon shown to be endless', async (body, line) => {
    const { error, hazards } = await model(body, { before: FLAG, budget: 5e7 });
    expect(error).toBeInstanceOf(EndlessLoopError);
    expect(hazards).toMatchObject([{ kind: 'endless-loop', lines: [line] }]);
  });

  test('a loop that only looks endless spends its budget, which is no hazard, and a comment lifts that', async () => {
    const body = 'var k = 1u; while k % 50000 != 0 { k++; } data[lane] = k;';
    const { error, hazards } = await model(body, { loopBudget: 1e6 });
    expect([error, hazards]).toEqual([expect.any(LongLoopError), []]);
    expect(error.message).toMatch(/line 2 .*budget ran out.*no loop budget/);
    expect((await model(`${body} // no loop budget`, { loopBudget: 1e6 })).data[0]).toBe(50000);
  });

  test.each([
    'var k = 0u; loop { if k * 2 >= 40000 { break; } k++; } data[lane] = k;',
    'var k = 0u; let p = &k; while k < 20000 { bump(p); } data[lane] = k;',
    'while data[lane] < 20000 { bump_at(lane); }',
    'while own < 20000 { _ = own % 1 == 0 && grow(); } data[lane] = own;',
    'var k = 0u; var late = 0u; while late < 20000 { k++; if k >= 20000 { late = k; } } data[lane] = k; // no loop budget',
  ])('%s ends', async (body) => {
    const before = `var<private> own: u32; fn grow() -> bool { own++; return true; }
      fn bump(p: ptr<function, u32>) { *p += 1; } fn bump_at(i: u32) { data[i]++; }`;
    expect(await model(body, { before, loopBudget: 1e6 })).toMatchObject({ data: { 0: 20000 }, hazards: [] });
  });

  test('a wait for an invocation that the model runs later is beyond the model, and not endless', async () => {
    const body = 'if lane == 0 { atomicAdd(&flag, 1); while atomicLoad(&flag) < 2 { } }';
    const { error, hazards, warnings } = await model(body, { before: FLAG });
    expect([error, hazards, warnings]).toMatchObject([expect.any(WaitError), [], [{ kind: 'unbounded-wait' }]]);
  });

  test.each([
    ['data[lane] = select(0, tile[lane - 1], lane > 0);', 'dropped-read'],
    ['data[lane] = select(select(1, tile[lane - 2], lane != 1), 0, lane == 0);', 'dropped-read'],
    ['data[lane] = select(0, before(lane), lane > 0);', 'dropped-read'],
    ['data[lane] = select(0, tile[lane - 1], lane < 9);', 'out-of-bounds'],
    ['data[lane] = select(0u, 1, tile[lane - 1] > 0);', 'out-of-bounds'],
    ['data[lane] = select(0, mark(lane - 1), lane > 0);', 'out-of-bounds'],
    ['_ = select(vec2u(), vec2(tile[lane - 1]), vec2(lane > 0, true));', 'out-of-bounds'],
    ['_ = sqrt(f32(lane) - 1);', 'undefined-value'],
    ['_ = 1 / f32(lane);', 'undefined-value'],
    ['let zero = 0.0; _ = zero / zero;', 'undefined-value'],
    ['_ = exp(f32(lane) * 2);', 'undefined-value'],
    ['_ = sin(f32(lane) * 1000);', 'undefined-value'],
    ['_ = normalize(vec2(f32(lane)));', 'undefined-value'],
    ['_ = select(0, log(f32(lane)), lane > 0) + tanh(f32(lane)) + sin(f32(lane));', undefined],
  ])('%s is: %s', async (body, kind) => {
    const before = 'fn before(i: u32) -> u32 { return tile[i - 1]; } fn mark(i: u32) -> u32 { tile[i] = 1; return 1; }';
    const { hazards, warnings, error } = await model(body, { before });
    expect([error, ...[...hazards, ...warnings].map((each) => each.kind)]).toEqual(
      kind ? [undefined, kind] : [undefined],
    );
  });

  test.each([
    ['if lane < 3 { v[0][lane] = 1; }', 1],
    ['if lane == 0 { v[1].x = 1; }\nif lane == 1 { _ = v[1].z; }', 1],
    ['v[lane].y = 1; _ = v[lane].x;', 0],
    ['if lane < 2 { m[lane].y = 1; }', 0],
  ])('components of vectors: %s has %i races', async (body, races) => {
    const before = 'var<workgroup> v: array<vec3u, 64>; var<workgroup> m: mat2x2f;';
    expect((await model(body, { before })).hazards).toHaveLength(races);
  });

  test('a loop may pass its budget while it nears its bound or touches new memory', async () => {
    const counted = await model('for (var k = 0; k < 20000; k++) { data[lane]++; }', { loopBudget: 1e6 });
    expect(counted.data[0]).toBe(20000);
    const walking = 'var k = lane; loop { if k >= 400000 { break; } data[k] = 1; k += 64; }';
    expect((await model(walking, { loopBudget: 1e4, words: 400000 })).data.at(-1)).toBe(1);
  });

  test('a run that passes its whole budget is refused', async () => {
    expect((await model('data[id.x] = 1;', { groups: 64, budget: 1e4 })).error).toBeInstanceOf(BudgetError);
  });
});

describe('code that cannot run', () => {
  test.each([
    'data[0] = 1.5;',
    'data[0] = lane + 1i;',
    'data[0] = -1;',
    'data[0] = 1 << lane;',
    'data[0] = missing;',
    'data[0] = missing(1);',
    'data[0] = min(lane, 1f);',
    'let k = 1; k = 2;',
    'if lane { }',
    'break;',
    'data[0] = id.w;',
    '_ = vec3(1, 2);',
    'const k = lane;',
    'const_assert 1 > 2;',
    '_ = subgroupAdd(lane);',
    'data[0] = ;',
  ])('%s is named with its line, as the real compiler does', async (body) => {
    for (const options of [{}, { validate }]) {
      const { error } = await model(body, options);
      expect(error).toBeInstanceOf(KernelError);
      expect(error.diagnostics[0]).toMatchObject({ file: 'main.wgsl', line: 2 });
    }
  });

  test('recursion is invalid', async () => {
    expect((await model('again();', { before: 'fn again() { again(); }' })).error.message).toMatch(/recursion/);
  });

  test('valid code that is too much for the model is told apart from invalid code', async () => {
    const doubling = Array.from({ length: 30 }, (_, k) => `fn f${k + 1}() { f${k}(); f${k}(); }`).join(' ');
    expect((await model('f30();', { before: `fn f0() { } ${doubling}` })).error).toBeInstanceOf(UnsupportedError);
    const before = 'var<workgroup> image: array<u32, pack4xU8(vec4(3u, 0, 0, 0))>;';
    expect((await model('_ = image;', { before, validate })).error).toBeInstanceOf(UnsupportedError);
  });
});

test('a sample makes only the data that it touches, and sees the same', async () => {
  const machine = new ModelMachine({ sampledWorkgroups: 2 });
  const add = await machine.compile(assemble({ 'main.wgsl': kernel('data[id.x * 4] += 1;') }), 'main');
  const data = machine.allocate('data', 2 ** 25);
  let made = 0;
  machine.writeLazily(data, (first, words) => words.forEach((_, k) => ((words[k] = first + k), made++)));
  machine.dispatch(add, { data }, 2 ** 15);
  const last = 2 ** 23 - 4;
  expect([...new Uint32Array(await machine.read(range(data, 4 * last, 8)))]).toEqual([last + 1, last + 1]);
  expect(made).toBeLessThan(5000);
});

test('a sample takes buffers that together pass what WebAssembly can address', async () => {
  const limits = { ...DEFAULT_LIMITS, bufferBytes: 2 ** 30, bindingBytes: 2 ** 30, workgroups: 2 ** 22 };
  const machine = new ModelMachine({ sampledWorkgroups: 2, limits });
  const before = '@group(0) @binding(1) var<storage, read_write> out: array<u32>;';
  const text = kernel('out[id.x % 128] = data[id.x];\ndata[id.x / 2 * 2] = 0;', { before });
  const copy = await machine.compile(assemble({ 'main.wgsl': text }), 'main');
  const [data, out] = [
    ...Array.from({ length: 6 }, () => machine.allocate('data', 2 ** 30)).slice(-1),
    machine.allocate('out', 512),
  ];
  machine.writeLazily(data, (first, words) => words.forEach((_, k) => (words[k] = first + k)));
  machine.dispatch(copy, { data, out }, 2 ** 22);
  const words = new Uint32Array(await machine.read(out));
  expect([words[5], words[127], machine.report().hazards[0].kind]).toEqual([5, 2 ** 28 - 1, 'race']);
  machine.dispose();
});

test('workgroups may have 1,024 lanes and all of M, and no more', async () => {
  const using = (words, options) =>
    model('large[lane] = 1;', { before: `var<workgroup> large: array<u32, ${words}>;`, lanes: 1024, ...options });
  expect(await using(12288)).toMatchObject({ profile: { multiplicity: 1, steps: 32 }, hazards: [] });
  expect((await using(12289)).error.message).toMatch(/limit here is 48 KiB/);
  expect((await using(20000, { M: 20000 })).error).toBeUndefined();
  expect((await using(2048, { M: 1024 })).error.message).toMatch(/limit here is 4 KiB/);
  expect((await using(1, { lanes: 1025 })).error.message).toMatch(/limit here is 1024/);
});

test('commands take effect in order, on ranges, with uniforms and indirect grids', async () => {
  const machine = new ModelMachine();
  const before = 'struct Step { add: vec2u } @group(0) @binding(1) var<uniform> step: Step;';
  const text = kernel('data[id.x] += step.add.y + arrayLength(&data);', { before, lanes: 1 });
  const add = await machine.compile(assemble({ 'main.wgsl': text }), 'main');
  const [data, grid, seed] = [512, 12, 12].map((bytes) => machine.allocate('buffer', bytes));
  machine.write(seed, Uint32Array.of(2, 1, 1));
  machine.copy(seed, grid);
  machine.dispatch(add, { data: range(data, 256, 12), step: { add: [0, 10] } }, { indirect: grid });
  machine.clear(grid);
  machine.dispatch(add, { data: range(data, 256, 12), step: { add: [0, 100] } }, { indirect: grid });
  expect([...new Uint32Array(await machine.read(range(data, 252, 16)))]).toEqual([0, 13, 13, 0]);
});
