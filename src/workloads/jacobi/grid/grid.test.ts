import { expect, test } from 'vitest';
import { testDevice } from '../../../../test/device';
import { openRun, runExperiment } from '../../../lab/run/run';
import { workload } from '.';
import { cellsOfStroke } from './strokes';

const device = await testDevice({ portable: true });
const experiment = (params, more = {}) => ({ version: 1, workload: 'jacobi-grid', variant: 'global', params, ...more });
const relax = (params, more) => runExperiment(experiment(params, more), { device });
const stroke = (tool, line, at = 0) => ({ tool, radius: 0.06, line, at });
const STROKES = [
  stroke('hot', [0, 0.4, 1, 0.55]),
  stroke('sink', [0.5, 0.5, 0.5, 0.6], 3),
  stroke('erase', [0.2, 0, 0.2, 1], 14),
];

test.each([
  [1, 3],
  [37, 0],
  [37, 29],
])('all steps agree at n = %i after %i sweeps', async (n, sweeps) => {
  const params = { n, sweeps, tolerance: 0, weight: 0.8, strokes: STROKES };
  const results = [];
  for (const { id } of workload.variants) results.push(await relax(params, { variant: id }));
  for (const { status, answer } of results) {
    expect([status, answer.iterations]).toEqual(['right', 14 + sweeps]);
    expect(answer.centre).toBeCloseTo(results[0].answer.centre, 6);
  }
});

test('strips meet without a seam', async () => {
  expect((await relax({ n: 499, sweeps: 8 }, { variant: 'fused' })).status).toBe('right');
});

test('twice the side takes over three times the sweeps, and is four times as close to the solution', async () => {
  const [coarse, fine] = [await relax({ n: 15 }), await relax({ n: 31 })];
  expect([coarse.answer.converged, fine.answer.converged]).toEqual([true, true]);
  expect(fine.answer.iterations / coarse.answer.iterations).toBeGreaterThan(3);
  expect(Math.round((coarse.answer.centre - 1) / (fine.answer.centre - 1))).toBeGreaterThanOrEqual(4);
  expect(fine.answer.centre).toBeCloseTo(1, 2);
});

test('an empty plate has converged', async () => {
  expect(await relax({ n: 9, scene: 'blank' })).toMatchObject({
    status: 'right',
    answer: { converged: true, residual: 0 },
  });
});

test('what is painted during a run and after it is reproduced exactly', async () => {
  let events = 0;
  const onEvent = ({ type }) => type === 'progress' && ++events === 3 && run.control.send(STROKES[0]);
  const run = await openRun(experiment({ n: 20 }), { device, onEvent });
  const first = await run.start();
  run.control.send(STROKES[1]);
  const second = await run.resume();
  run.dispose();
  expect(second.reached.strokes.map(({ at }) => at > 0 && at === first.answer.iterations)).toEqual([false, true]);
  expect(await relax({ n: 20, ...second.reached })).toMatchObject({ status: 'right', answer: second.answer });
});

test('a stroke covers the cells within its radius', () => {
  const { top, spans } = cellsOfStroke({ tool: 'hot', radius: 0.1, line: [0.25, 0.45, 0.75, 0.45], at: 0 }, 10);
  expect([top, [...spans]]).toEqual([4, [3, 8, 2, 9, 3, 8]]);
});

test.each([
  ['a wrong neighbour', (text) => text.replace('at + 1u', 'at - 1u'), []],
  ['no work', (text) => text.replace(/= relax.*/, '= before[at];'), []],
  ['an update in place', (text) => text.replaceAll('before[', 'after['), ['race']],
])('%s is wrong', async (_, edit, hazards) => {
  const kernels = { '1-global.wgsl': edit(workload.kernels['1-global.wgsl']) };
  const result = await relax({ n: 12, sweeps: 10, strokes: STROKES }, { kernels });
  expect([result.status, [...new Set(result.hazards.map(({ kind }) => kind))]]).toEqual(['wrong', hazards]);
});

test("the lesson's count: a tile takes fewer transactions", async () => {
  const count = async (variant) =>
    (await runExperiment(experiment({ n: 64, sweeps: 4 }, { variant }), {})).profile.transactions;
  expect(await count('tiled')).toBeLessThan(await count('global'));
});

test('the error bound holds, and is not far off', async () => {
  const [early, late] = [await relax({ n: 15, tolerance: 1e-3 }), await relax({ n: 15 })];
  const error = (late.answer.centre - early.answer.centre) / early.answer.largest;
  expect(error).toBeLessThan(early.answer.errorBound);
  expect(error).toBeGreaterThan(early.answer.errorBound / 3);
});
