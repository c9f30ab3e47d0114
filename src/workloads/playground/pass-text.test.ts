import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../../test/fuzz';
import { Refusal } from '../../input/refusal';
import { params } from './params';
import { parsePasses, printPasses } from './pass-text';
import { dispatchesIn } from './passes';
import { STARTERS } from './starters';

const vocabulary = { entries: ['main', 'repeat'], buffers: ['a', 'b', 'flag'], names: ['n', 'a.rows'] };
const TEXT = `clear a
run main on n, min(n, 8)
swap a, b
repeat a.rows as level until flag {
  let half = n / 2 ^ level
  run repeat on half workgroups with source = x, target = y
  copy x to y
  repeat until flag {
    run main on workgroups from b
  }
  swap a, b
  swap x, y
}`;

test('every kind of pass is read, and is written back as it was', () => {
  const passes = parsePasses(TEXT, vocabulary);
  expect(params.parse({ passes }).passes).toEqual([
    { clear: 'a' },
    { entry: 'main', invocations: ['n', 'min(n, 8)'], swap: ['a', 'b'] },
    {
      repeat: 'a.rows',
      counter: 'level',
      until: 'flag',
      sizes: { half: 'n / 2 ^ level' },
      swap: [
        ['a', 'b'],
        ['x', 'y'],
      ],
      passes: [
        { entry: 'repeat', workgroups: ['half'], bind: { source: 'x', target: 'y' } },
        { copy: ['x', 'y'] },
        { entry: 'main', indirect: 'b', until: 'flag' },
      ],
    },
  ]);
  expect(printPasses(passes)).toBe(TEXT);
  expect(parsePasses(`\r\n${TEXT.replaceAll('\n', ' ;\r\n\t').replaceAll('{ ;', '{')}`, vocabulary)).toEqual(passes);
});

test.each(STARTERS.filter((starter) => starter.params.passes))(
  'the passes of $id survive their text',
  ({ params: { passes, buffers, sizes } }) => {
    const known = {
      entries: dispatchesIn(passes).map(({ entry }) => entry),
      buffers: [...Object.keys(buffers), 'sums'],
      names: ['n', 'rows', 'columns', 'first_frame', ...Object.keys(sizes ?? {})],
    };
    expect(printPasses(parsePasses(printPasses(passes), known))).toBe(printPasses(passes));
  },
);

test.each([
  ['run main\nrun mian', /^Line 2: there is no entry point "mian". Choose from main/],
  ['\nrun main on m / 2', /^Line 2: in "m \/ 2": "m" is none of n/],
  ['run main on 1,024', /^Line 1: .*without commas/],
  ['run main\nrepeat 3 {\nrun main', /^Line 2: this loop has no closing/],
  ['repeat 3 as k {\n}\nrun main on k', /^Line 3/],
  ['}', /^Line 1: this } closes no loop/],
  ['swap a', /^Line 1: write it like this: swap a, b/],
  ['main(n)', /^Line 1: a line starts with one of run/],
  ['let k = 1', /^Line 1: let stands at the start of a loop/],
  ['repeat {', /^Line 1: say how often/],
])('%j is refused with its line', (text, message) => expect(() => parsePasses(text, vocabulary)).toThrow(message));

test('any text gives valid passes or a refusal', () => {
  const line = fc.constantFrom(...TEXT.split('\n'), 'repeat 2 {', '}', '}', 'run main on', 'constructor a', 'let');
  fc.assert(
    fc.property(fc.array(line, { maxLength: 10 }), (lines) => {
      try {
        params.parse({ passes: parsePasses(lines.join('\n'), vocabulary) });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }),
    fuzzing(2000),
  );
});
