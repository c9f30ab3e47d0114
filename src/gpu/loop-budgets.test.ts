import { describe, expect, test } from 'vitest';
import { testDevice } from '../../test/device';
import { runExperiment } from '../lab/run/run';
import { guardLoops } from '../wgsl/edits/guard';
import { parseModule } from '../wgsl/module';
import { reflect } from '../wgsl/reflect';
import { assemble } from '../wgsl/source';
import { LoopBudgets } from './loop-budgets';
import { SpentBudgetError } from './loop-watch';

const kernel = (body, before = '') => `${before} @group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
${body}
}`;

function guardOf(text) {
  const module = parseModule(assemble({ 'main.wgsl': text }));
  return guardLoops(module, reflect(module, 'main'));
}

describe('on a simulated GPU a hundred times slower than an H100', () => {
  const [RATE, LANE_RATE] = [3e11, 4e6];

  /** Runs loops that need these turns, as `Run` does, and gives the seconds of each try. */
  function tries(loops, needed, invocations) {
    const budgets = new LoopBudgets();
    const seconds = [];
    for (;;) {
      const turns = loops.map((loop, k) => Math.min(needed, budgets.turns(`${k}`, loop, invocations, RATE)));
      const sums = turns.reduce((sum, each, k) => sum + each * loops[k].cost, 0);
      seconds.push(Math.max(sums / LANE_RATE, (sums * invocations) / RATE));
      const spent = loops.flatMap(({ place }, k) => (turns[k] < needed ? [{ name: `${k}`, place }] : []));
      if (!spent.length) return { seconds, ended: true };
      if (!budgets.raise(new SpentBudgetError(spent, 1000 * seconds.at(-1), 'gpu'))) return { seconds, ended: false };
    }
  }

  test.each([1, 64, 1e5, 1e7, 2e8])('endless loops of %d invocations are stopped well within 2 s', (invocations) => {
    for (const body of [
      'while out[0] < 9 { }',
      'loop { while out[1] < 9 { out[2] = out[out[3]]; } if out[0] > 0 { break; } }',
    ]) {
      const { seconds, ended } = tries(guardOf(kernel(body)).loops, Infinity, invocations);
      expect(ended).toBe(false);
      expect(Math.max(...seconds)).toBeLessThan(1.2);
    }
  });

  test('a long loop that takes less than a second gets the turns that it needs', () => {
    const { seconds, ended } = tries(guardOf(kernel('while out[0] < 9 { }')).loops, 5000, 1e6);
    expect([ended, seconds.length]).toEqual([true, 2]);
  });
});

test('the counter of a function that a loop calls lasts through the calls, where barriers allow it', () => {
  const spin = 'fn spin(n: u32) -> u32 { var k = 0u; while k < n { k++; } return k; }';
  const lasting = (body) => guardOf(kernel(body, spin)).text.includes('var<private> lockstep_turns');
  expect(lasting('while out[0] < 9 { out[1] = spin(id.x); } workgroupBarrier();')).toBe(true);
  expect(lasting('for (var k = 0u; k < spin(4); k++) { workgroupBarrier(); }')).toBe(false);
});

test('short loops that multiply through calls are guarded, and a comment lifts a guard', () => {
  const inner = 'fn inner() { for (var k = 0; k < 1000; k++) { out[0]++; } }';
  expect(guardOf(kernel('for (var k = 0; k < 1000; k++) { inner(); }', inner)).loops).toMatchObject([
    { place: { line: 3 } },
  ]);
  expect(guardOf(kernel('while out[0] < 9 { out[0]++; } // no loop budget')).loops).toEqual([]);
});

describe('on a slow adapter that is taken for a GPU', async () => {
  const device = await testDevice();
  device.info.kind = 'gpu';
  const run = (body, before) =>
    runExperiment(
      { version: 1, workload: 'playground', kernels: { 'main.wgsl': kernel(body, before) }, params: { n: 65536 } },
      { device },
    );

  test('one lane among many may loop for long', async () => {
    const { status, answer } = await run(
      'if id.x == 0 { for (var k = 0u; k < arrayLength(&out) * 4; k++) { out[0]++; } }',
    );
    expect([status, answer.buffers.out[0]]).toEqual(['unchecked', 4 * 65536]);
  });

  test('endless loops that the sample misses, one calling the other, are stopped and named', async () => {
    const spin = 'fn spin(i: u32) { while out[i] != 1 { out[i] += 2; } }';
    expect(await run('while id.x / 64 == 500 { spin(id.x); }', spin)).toMatchObject({
      status: 'failed',
      message: expect.stringMatching(/line 3 .*budget ran out.*no loop budget/),
    });
  });
});
