import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ModelMachine } from '../../agpu/model-machine';
import { TRACE_WINDOW, formatSnapshot, windowAround } from '../../agpu/trace';
import { makePlan } from '../experiment/plan';
import { Control } from '../host/control';
import { runExperiment } from '../run/run';
import { diagnose, traceWorkgroup } from './debug';

const HEAD = `@group(0) @binding(0) var<storage, read_write> out: array<u32>; var<workgroup> tile: array<f32, 8>;
@compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {`;
const RIGHT = 'if id.x < arrayLength(&out) { out[id.x] = id.x + 1; }';

/** The body starts at line 3. */
function plan(body, n = 1000) {
  const kernels = { 'main.wgsl': `${HEAD}\n${body}\n}`, 'reference.wgsl': `${HEAD} ${RIGHT} }` };
  return makePlan({ version: 1, workload: 'playground', kernels, params: { n } }, new ModelMachine().info);
}
const trace = async (body, request = {}) => (await traceWorkgroup(await plan(body), new Control(), {}, request)).trace;
const around = ({ dispatch, workgroup, step }) => ({ dispatch, workgroup, from: windowAround(step) });
const valueOf = (step, name, lane) =>
  formatSnapshot(
    step.variables.find((each) => each.name === name),
    lane,
  );
const probe = (kind, line, expression) => ({ kind, expression, place: { file: 'main.wgsl', line } });

test('a trace shows the active lanes, the variables and workgroup memory before each statement', async () => {
  const { steps } = await trace('var x = -i32(id.x);\nif lane % 4 == 1 {\ntile[lane] = f32(x) / 2;\n}', {
    workgroup: [2, 0, 0],
  });
  expect(steps.map(({ place, lanes }) => [place.line, lanes.length])).toEqual([
    [3, 8],
    [4, 8],
    [5, 2],
    [7, 8],
  ]);
  expect([valueOf(steps[2], 'x', 5), valueOf(steps[2], 'id', 5)]).toEqual(['-21', '(21, 0, 0)']);
  expect(steps[2].memory[0]).toBe(steps[0].memory[0]);
  expect([...new Float32Array(steps[3].memory[0].words.buffer)]).toEqual([0, -8.5, 0, 0, 0, -10.5, 0, 0]);
});

test('log points follow the traced workgroup, and assertions all of them', async () => {
  const probes = [probe('log', 4, 'k * 10 + lane'), probe('assert', 4, 'id.x + k != 44')];
  const { logs, broken, length } = await trace('for (var k = 0u; k < 2; k++) {\n  tile[lane] += 1; }', { probes });
  expect(logs.map(({ step, value }) => [step, formatSnapshot(value, 3)])).toEqual([
    [1, '3'],
    [3, '13'],
  ]);
  expect(broken).toEqual([{ probe: 1, moment: { dispatch: 0, workgroup: [5, 0, 0], lane: 4, step: 1 } }]);
  expect(length).toBe(6);
});

test('a probe that cannot stand on its line is left out, and the others work', async () => {
  const probes = [
    probe('log', 1, 'lane'),
    probe('assert', 3, 'lane'),
    probe('log', 3, 'gone'),
    probe('log', 3, 'lane'),
  ];
  const traced = await traceWorkgroup(await plan(RIGHT), new Control(), {}, { probes });
  expect(traced.probeFaults).toEqual({
    0: expect.stringMatching(/No statement starts on line 1/),
    1: expect.stringMatching(/line 3: expected 'bool'/),
    2: expect.stringMatching(/'gone' is not declared/),
  });
  expect(traced.trace.logs).toMatchObject([{ probe: 3 }]);
});

test('an assertion is tested in workgroups that a sample leaves out, and one that is never reached is not said to hold', async () => {
  const probes = [probe('assert', 3, 'id.x != 10000'), probe('assert', 5, 'false')];
  const traced = await traceWorkgroup(
    await plan(`${RIGHT}\nif lane > 8 {\ntile[0] = 1; }`, 20000),
    new Control(),
    {},
    { probes },
  );
  expect(traced).toMatchObject({
    sampled: false,
    trace: { broken: [{ probe: 0, moment: { workgroup: [1250, 0, 0] } }] },
  });
  expect(traced.trace.tested[1]).toBeUndefined();
});

test('any workgroup of a run that is too long for the model can be stepped through', async () => {
  const slow = await plan(`${RIGHT}\nfor (var k = 0; k < 999; k++) { }`, 500_000);
  const traced = await traceWorkgroup(slow, new Control(), {}, { workgroup: [30_000, 0, 0] });
  expect([traced.sampled, valueOf(traced.trace.steps[0], 'id', 1)]).toEqual([true, '(240001, 0, 0)']);
});

/** What the debugger makes of the failure that a run on the model shows. */
async function debug(failing) {
  const { hazards } = await runExperiment(failing.experiment, {});
  return diagnose(failing, new Control(), {}, hazards[0]);
}

test('a wrong answer leads to the last writer, however late it writes', async () => {
  const body = `${RIGHT}\nfor (var k = 0; k < ${TRACE_WINDOW}; k++) { }\nif id.x == 42 && id.x < arrayLength(&out) {\nout[id.x] = 0; }`;
  const { size, moment, message } = await debug(await plan(body));
  expect(moment).toMatchObject({ workgroup: [5, 0, 0], lane: 2 });
  expect(message).toMatch(/own size.*gives 0 for out\[42\], and 43 is right.*invocation 2 of workgroup 5, at line 6/);
  const { steps, from } = await trace(body, { ...around(moment), size });
  expect(steps[moment.step - from]).toMatchObject({ place: { line: 6 }, lanes: [2] });
});

test('a hazard leads to the statement that runs into it', async () => {
  const body = `${RIGHT}\nif id.x > 20 { tile[0] = 1; }\nlet after = 1;`;
  const { size, moment } = await debug(await plan(body));
  expect(moment).toMatchObject({ workgroup: [2, 0, 0], lane: 6 });
  expect((await trace(body, { ...around(moment), size })).steps[moment.step].lanes).toEqual([5, 6, 7]);
});

test.each([
  ['out[id.x] = id.x + 1 + u32(id.x == 77);', /gives 79 for out\[77\]/, [9, 0, 0]],
  ['out[id.x] = id.x + 1;\nif id.x > 4000 { tile[0] = 1; }', /Race on word 0 of 'tile'/, [500, 0, 0]],
  ['out[id.x + 1] = id.x + 2;', /uses index 20000 of 'out'/, [2499, 0, 0]],
])('a kernel that assumes whole workgroups opens at its own failure: %s', async (body, words, workgroup) => {
  const { message, moment } = await debug(await plan(body, 20000));
  expect([message, moment.workgroup]).toEqual([expect.stringMatching(words), workgroup]);
});

test("a workload's kernel is debugged at the smallest size that fails on the same lines", async () => {
  const file = '3-sequential.wgsl';
  const text = readFileSync(`src/workloads/reduction/kernels/${file}`, 'utf8').replace(
    '    workgroupBarrier();\n  }',
    '  }',
  );
  const experiment = { version: 1, workload: 'reduction', params: { n: 5000 }, kernels: { [file]: text } };
  const { size, message } = await debug(await makePlan(experiment, new ModelMachine().info));
  expect([size, message]).toEqual([1, expect.stringMatching(/n = 1\. Race/)]);
});

test('an element that nobody wrote, and a kernel that does not fail, are said to be so', async () => {
  const skipping = 'if id.x > 0 && id.x < arrayLength(&out) { out[id.x] = id.x + 1; }';
  expect((await diagnose(await plan(skipping), new Control(), {})).message).toMatch(/No invocation wrote it/);
  expect((await diagnose(await plan(RIGHT, 100), new Control(), {})).message).toMatch(/does not fail/);
});
