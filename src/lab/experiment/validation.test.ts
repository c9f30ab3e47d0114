import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lockstep } from '../../../test/cli';
import { fuzzing } from '../../../test/fuzz';
import { typed } from '../../../test/inputs';
import { Refusal } from '../../input/refusal';
import { REGISTRY, loadWorkload } from '../../workloads/registry';
import { findEntry } from './experiment';
import { fieldsOf, outdatedParams } from './fields';
import { fromLink, toLink } from './link';
import { complete } from './plan';

const numbers = fc.oneof(
  fc.constantFrom(-1, 0, 1, 1.5, 2 ** 32 - 1, 2 ** 32, 2 ** 53, 1e300),
  fc.integer({ min: 1, max: 64 }),
);

test.each(REGISTRY)('whatever $id can run can be shared and reopened, and so can a wrong number', async (entry) => {
  const workload = await loadWorkload(entry);
  const fields = Object.entries(fieldsOf(workload)).filter(([, { type }]) => type === 'integer' || type === 'number');
  const [file] = Object.keys(workload.kernels);
  const params = fc.dictionary(fc.constantFrom(...fields.map(([name]) => name)), numbers, { maxKeys: 1 });
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(numbers, params, fc.constantFrom(9, 9, 9, 500_001), async (seed, given, length) => {
      const draft = { version: 1, workload: entry.id, seed, params: { ...given } };
      expect(fromLink(toLink(draft, ''))).toEqual(draft);
      const runnable = await complete({ ...draft, kernels: { [file]: ' '.repeat(length) } }).catch((error) => {
        expect(error).toBeInstanceOf(Refusal);
        expect(error.message).not.toMatch(/Invalid|expected|Too (big|small)/);
      });
      outcomes.add(runnable !== undefined);
      if (runnable) expect(fromLink(toLink(runnable.experiment, ''))).toEqual(runnable.experiment);
    }),
    fuzzing(40),
  );
  expect(outcomes.size).toBe(2);
});

test.each([
  [{ seed: -1 }, 'seed', 'Seed must be at least 0.'],
  [{ seed: 2 ** 32 }, 'seed', 'Seed must be at most 4,294,967,295.'],
  [{ params: { n: 1.5 } }, 'n', 'Items must be a whole number.'],
  [{ params: { n: 1e20 } }, 'n', 'Items must be at most 1,073,741,824.'],
  [{ params: { type: 'f64' } }, 'type', 'Type must be one of i32, u32, f32, i64.'],
])('%j is refused by the label of its field', async (given, field, message) => {
  await expect(complete({ version: 1, workload: 'reduction', ...given })).rejects.toMatchObject({
    message,
    details: { field },
  });
});

test('the command names the option behind a field or a question', () => {
  const refusal = (...args) => lockstep(['link', 'reduction', ...args]).stderr;
  expect(refusal('--set', 'n=-1')).toContain('Items must be at least 0. The option is --set n=VALUE.');
  const input = ['--input', 'test/inputs/thousands-with-dots.csv'];
  const { stderr, status } = lockstep(['run', 'reduction', '--machine', 'model', ...input]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('--set decimal=comma  (It means 1234)')]);
  const answers = ['--set', 'decimal=comma', '--set', 'skipLines=3,500'];
  expect(lockstep(['run', 'reduction', '--machine', 'model', ...input, ...answers]).stdout).toContain('60,932');
});

test('what was said of one input is dropped where it does not fit the next', async () => {
  const fields = fieldsOf(await loadWorkload(findEntry('reduction')));
  const params = { operator: 'max', column: 'Net (€)', decimal: 'comma', skipLines: [2] };
  const old = { params, input: typed('a;Net (€)\n1;2') };
  const dropped = (next) => Object.keys(outdatedParams(fields, old, next));
  expect(dropped(typed('a;Net (€)\n1;3'))).toEqual([]);
  expect(dropped(typed('a;Net (€)\n0;0\n1;2'))).toEqual(['skipLines']);
  expect(dropped({ name: 'may.csv', text: 'net (€);b\n1;2' })).toEqual(['decimal', 'skipLines']);
  expect(dropped({ name: 'june.csv', text: 'a;Gross\n1;2' })).toEqual(['column', 'decimal', 'skipLines']);
  expect(dropped(undefined)).toEqual(['column', 'decimal', 'skipLines']);
});
