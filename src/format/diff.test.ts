import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffLines, followLine } from './diff';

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

test.each([
  ['new\na\nb\nc', 3],
  ['b\nc', 1],
  ['a\nB\nc', 2],
  ['A\nB\nc', 2],
  ['a\nif {\n  b\n}\nc', 3],
  ['a\nc', 2],
])('the second of three lines is followed into %j', (after, line) => {
  expect(followLine('a\nb\nc', after, 2)).toBe(line);
});
