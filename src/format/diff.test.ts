import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffLines } from './diff';

test('a diff holds both texts, and marks only what changed', () => {
  const text = fc.array(fc.constantFrom('a', 'b', 'c'), { minLength: 1 }).map((lines) => lines.join('\n'));
  const without = (lines, left) => lines.flatMap(({ mark, text: line }) => (mark === left ? [] : line)).join('\n');
  fc.assert(
    fc.property(text, text, (before, after) => {
      const lines = diffLines(before, after);
      expect([without(lines, '+'), without(lines, '-')]).toEqual([before, after]);
    }),
  );
  expect(diffLines('a\nb\nc', 'x\na\nc').map(({ mark }) => mark)).toEqual(['+', ' ', '-', ' ']);
});
