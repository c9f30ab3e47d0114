import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { testDevice } from '../../../test/device';
import { parseExperiment } from '../experiment/experiment';
import { makePlan } from '../experiment/plan';
import { Control } from '../host/control';
import { inspectSmall } from '../inspect/inspection';
import { runExperiment } from './run';

const device = await testDevice();
const fault = (name) => parseExperiment(JSON.parse(readFileSync(`test/faults/kernels/${name}.json`, 'utf8')));
const warned = (kind, line) => expect.arrayContaining([expect.objectContaining({ kind, lines: [line] })]);

// On the model there is no compiler beside it, as in a browser without WebGPU.
describe.each([
  ['a GPU', { device }],
  ['the model', {}],
])('on %s', (_, options) => {
  const run = (name) => runExperiment(fault(name), options);

  test.each([
    ['clear-then-or', 'order', [5, 7]],
    ['histogram-without-barrier', 'order', [21, 23]],
    ['race-between-distant-workgroups', 'race', [3, 3]],
    ['vector-components', 'race', [4, 4]],
    ['shadowed-race', 'race', [4, 4]],
  ])('%s has a hazard of the kind %s on lines %j', async (name, kind, lines) => {
    const { status, hazards } = await run(name);
    expect([status, hazards[0]]).toMatchObject(['wrong', { kind, lines }]);
  });

  test.each([
    ['pow-of-negative', 'undefined-value', 3, /pow\(-3, 2\)/, 'unchecked'],
    ['tanh-of-large', 'undefined-value', 3, /tanh\(100\)/],
    ['assumes-32-lanes', 'subgroup-width', 5, /with 4 lanes/],
    ['select-guard', 'dropped-read', 3, /select evaluates both sides/, 'right'],
  ])('%s gets the warning %s on line %i', async (name, kind, line, words, status = expect.any(String)) => {
    const result = await run(name);
    expect(result).toMatchObject({ status, hazards: [], warnings: warned(kind, line) });
    expect(result.warnings[0].message).toMatch(words);
  });

  test.each([
    ['shadowed-uniform', [0, 1, 2, 3]],
    ['swizzle-assignment', [16, 17, 18, 19]],
    ['linear-index', [0, 1, 2, 3]],
    ['built-in-in-array-size', [3, 2, 1, 0]],
    ['built-in-in-workgroup-size', [0, 1, 2, 3]],
    ['commented-enable', [0, 1, 2, 3]],
    ['constants', [7, 9, 6, 2, 3, 3, 1, 2 ** 32 - 1, 2 ** 32 - 1, 2 ** 32 - 1]],
    ['eight-uniforms', [0, 1, 2, 3]],
    ['immediate', [0, 1, 2, 3]],
    ['texture-of-another-stage', [1, 1, 1, 1]],
    ['long-loop-with-break', []],
    ['one-lane-sums', [expect.closeTo(500_000, -4)]],
  ])('%s runs, and is checked for hazards', async (name, start) => {
    const result = await run(name);
    expect(result).toMatchObject({ status: 'unchecked', hazards: [], warnings: [], profile: { dispatches: 1 } });
    expect(Object.values(result.answer.buffers)[0].slice(0, start.length)).toEqual(start);
  });

  test.each([
    ['return-before-barrier', /line 4: .*uniform control flow/],
    ['depth-128', /third side of @workgroup_size is 128: the limit is 64/],
    ['override-without-default', /line 2: the override 'W' needs a value/],
  ])('%s is refused', async (name, words) => {
    expect(await run(name)).toMatchObject({ status: 'failed', message: expect.stringMatching(words) });
  });

  test('look-back is right, with a warning about its wait', async () => {
    const experiment = fault('look-back');
    // SwiftShader deals its workgroups to 16 queues. On few cores, a seventeenth workgroup really does wait for ever.
    const groups = options.device?.info.kind === 'software' ? 16 : 65;
    const expected = experiment.params.buffers.done.expected.slice(0, groups);
    const params = { n: groups, buffers: { done: { expected } }, passes: [{ entry: 'main', workgroups: [groups] }] };
    const result = await runExperiment({ ...experiment, params }, { ...options, timing: 'compare' });
    expect(result.timing.samples).toBe(1);
    expect(result).toMatchObject({ status: 'right', hazards: [], warnings: warned('unbounded-wait', 5) });
  });

  test('padded-struct says how large an element is, and where its gaps are', async () => {
    const { status, notes } = await run('padded-struct');
    expect(status).toBe('right');
    expect(notes).toContainEqual(expect.stringMatching(/'items' takes 32 bytes.*bytes 20 to 31/));
  });
});

test('a look-back whose predecessor the sample leaves out is not kept off the GPU', async () => {
  const inspection = await inspectSmall(await makePlan(fault('look-back'), device.info), new Control(), {});
  expect(inspection).toMatchObject({
    modelSize: expect.any(String),
    hazards: [],
    warnings: warned('unbounded-wait', 5),
  });
  expect(inspection.error).toBeUndefined();
});

test.each([
  ['1,000', /write a number without commas/],
  [['1', '000'], /"000" looks like the end of a number with a comma/],
  ['min(n, 1,024)', /"024" looks like/],
])('%j as the size of a pass is refused', async (invocations, words) => {
  const result = await runExperiment(
    { ...fault('linear-index'), params: { passes: [{ entry: 'main', invocations }] } },
    {},
  );
  expect(result).toMatchObject({ status: 'refused', message: expect.stringMatching(words) });
});

test('a pass of no invocations is pointed out', async () => {
  const params = { n: 4, passes: [{ entry: 'main', workgroups: 'floor(n / 8)' }] };
  const { notes } = await runExperiment({ ...fault('linear-index'), params }, {});
  expect(notes).toEqual([expect.stringMatching(/'main' never runs/)]);
});
