import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { testDevice } from '../../../../test/device';
import { fuzzing } from '../../../../test/fuzz';
import { Refusal } from '../../../input/refusal';
import { fromPreset } from '../../../lab/experiment/experiment';
import { openRun, runExperiment } from '../../../lab/run/run';
import { workload } from '.';
import { arrange } from './arrange/arrange';
import { estimate } from './arrange/estimate';
import { reduce } from './arrange/reduce';
import { shuffled } from './arrange/shuffle';
import { buildTable } from './arrange/table';
import { BOARD, GRID, langford, pentominoes, queens } from './input/puzzles';
import { sudoku } from './input/sudoku';
import { prepare } from './problem';

const device = await testDevice({ portable: true });
const VARIANTS = workload.variants.map(({ id }) => id);
const experiment = (rest) => ({ version: 1, workload: 'exact-cover', ...rest });
const run = (rest) => runExperiment(experiment(rest), { device });
const onFile = (name, text, params = {}, variant = undefined) =>
  run({ variant, input: { name, text }, params: { find: 'all', ...params } });
const read = (name, text, params = {}) =>
  prepare({ seed: 1, params: workload.params.parse(params), input: { name, text } });
const names = (prefix, count) => Array.from({ length: count }, (_, index) => prefix + index);
const edited = (file, from, to) => {
  expect(workload.kernels[file]).toContain(from);
  return { [file]: workload.kernels[file].replace(from, to) };
};

test.each([
  [{ puzzle: 'queens', n: 1 }, '1'],
  [{ puzzle: 'queens', n: 3 }, '0'],
  [{ puzzle: 'queens', n: 9 }, '352'],
  [{ puzzle: 'langford', n: 7 }, '52'],
  [{ puzzle: 'langford', n: 6 }, '0'],
  [{ puzzle: 'pentominoes', board: '#####/#####/#####' }, '28'],
])('%j has %s solutions', async (params, count) => {
  expect(await run({ params })).toMatchObject({ status: 'right', answer: { count, solutions: [] } });
});

test('every step agrees with trying all subsets, whatever may stay unused', async () => {
  const masks = fc.array(fc.integer({ min: 1, max: 63 }), { minLength: 2, maxLength: 9 });
  await fc.assert(
    fc.asyncProperty(masks, fc.nat(2), async (list, unused) => {
      let count = 0;
      for (let subset = 0; subset < 2 ** list.length; subset++) {
        const chosen = list.filter((_, at) => (subset >> at) & 1);
        const union = chosen.reduce((a, b) => a | b, 0);
        const missing = (63 & ~union).toString(2).replaceAll('0', '').length;
        if (union === chosen.reduce((a, b) => a + b, 0) && missing <= unused) count++;
      }
      for (const variant of VARIANTS) {
        for (const find of ['all', 'count']) {
          const result = await onFile('m.txt', list.join('\n'), { unused, find, characters: '0x3f' }, variant);
          expect(result).toMatchObject({ status: 'right', answer: { count: String(count) } });
        }
      }
    }),
    { numRuns: 12 },
  );
});

test('the first solution is the same on every step and every run', async () => {
  const answers = [];
  for (const variant of [...VARIANTS, 'depth-first'])
    answers.push((await run({ variant, params: { n: 9, find: 'first' } })).answer);
  expect(answers[0].solutions).toEqual([expect.objectContaining({ length: 9 })]);
  expect(answers).toEqual(answers.map(() => answers[0]));
});

test.each(['frontier', 'depth-first'])('%s drops nothing when its buffers are full', async (variant) => {
  const roomy = await run({ params: { n: 7, find: 'all' } });
  expect(roomy.answer.solutions).toHaveLength(40);
  const tight = await run({ variant, params: { n: 7, find: 'all', buffer: 1 } });
  expect(tight).toMatchObject({ status: 'right', answer: roomy.answer });
});

test('a paused search stands still, and ends with the same count', async () => {
  let events = 0;
  const paused = {};
  paused.promise = new Promise((resolve) => (paused.resolve = resolve));
  const onEvent = ({ type, progress }) => {
    if (type !== 'progress') return;
    expect(progress.fraction).toBeUndefined();
    if (++events === 2) paused.resolve(running.control.pause());
  };
  const running = await openRun(experiment({ params: { n: 10 } }), { device, onEvent });
  const result = running.start();
  await paused.promise;
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect(events).toBe(2);
  running.control.resume();
  expect(await result).toMatchObject({ status: 'right', answer: { count: '724' } });
  running.dispose();
});

describe('counts pass 2^32', () => {
  const copies = (count, option) => Array(count).fill(option);
  test('through forced moves', async () => {
    const items = names('i', 70);
    const result = await onFile('a.dlx', [items.join(' '), ...items, ...items].join('\n'), { find: 'count' });
    expect(result).toMatchObject({ status: 'right', answer: { count: String(2n ** 70n) } });
  });

  test.each(['frontier', 'depth-first'])('through heavy solutions in %s', async (variant) => {
    const options = [...'abcd'].flatMap((item) => copies(1000, item));
    const result = await onFile('a.dlx', ['a b c d', ...options, 'a b', 'c d'].join('\n'), { find: 'count' }, variant);
    expect(result).toMatchObject({ status: 'right', answer: { count: String((1000 ** 2 + 1) ** 2) } });
  });

  test("through the GPU's own carry", async () => {
    const options = names('i', 7).flatMap((item) => names('s', 8).map((side) => `${item} ${item}${side}`));
    const head = `z ${names('i', 7).join(' ')} | y ${options.map((option) => option.split(' ')[1]).join(' ')}`;
    const text = [head, ...options, ...copies(4000, 'z'), ...copies(95, 'z y')].join('\n');
    const result = await onFile('a.dlx', text, { find: 'count' });
    expect(result).toMatchObject({ status: 'right', answer: { count: String(8 ** 7 * 4095) } });
  });

  test('but a list of that many fails, and says what to do', async () => {
    const items = names('i', 33);
    const result = await onFile('a.dlx', [items.join(' '), ...items, ...items].join('\n'));
    expect(result).toMatchObject({ status: 'failed', message: expect.stringContaining('"count"') });
  });
});

test('1,024 items and 100,000 options are taken', async () => {
  const sides = names('s', 1022);
  const options = Array.from({ length: 100_000 }, (_, k) => `a s${k % 500} s${500 + Math.floor(k / 500)}`);
  const text = [`a b | ${sides.join(' ')}`, ...options, 'b s0', 'b s1021'].join('\n');
  expect(await onFile('big.dlx', text, { find: 'count' })).toMatchObject({
    status: 'right',
    answer: { count: '199800' },
  });
});

describe('arranging', () => {
  const testsOf = (text) => arrange(read('a.dlx', text), 'count').tests;
  test.each([
    ['pentominoes', pentominoes(BOARD), 4e9],
    ['queens', queens(16), 3e10],
    ['Langford pairs', langford(15), 5e10],
    ['a sudoku', sudoku(GRID), 1e7],
  ])('makes shuffled %s no harder', (_, text, most) => {
    for (const seed of [1, 2, 3]) expect(testsOf(shuffled(text, seed))).toBeLessThan(Math.min(most, 3 * testsOf(text)));
  });

  test('matters: with pieces first, the tree is thousands of times larger', () => {
    const problem = read('a.dlx', pentominoes(BOARD));
    const { choices, open } = reduce(problem);
    const piecesFirst = buildTable(problem, choices, open.toReversed(), false);
    expect(estimate(piecesFirst, 256).tests).toBeGreaterThan(2000 * arrange(problem, 'count').tests);
  });

  test('branches on the fewest options where that wins, and every step follows', async () => {
    expect(arrange(read('a.dlx', queens(30)), 'first').table.fewest).toBe(true);
    const answers = [];
    for (const variant of ['per-node', 'depth-first'])
      answers.push(await run({ variant, params: { n: 20, find: 'first' } }));
    expect(answers[1]).toMatchObject({ status: 'right', answer: answers[0].answer });
  });

  test('solves the hard sudoku', async () => {
    const { status, answer } = await run({ params: { puzzle: 'sudoku', find: 'all' } });
    const digits = answer.solutions.map((solution) => solution.map((option) => option.at(-1)).join(''));
    expect([status, digits]).toEqual(['right', [expect.stringMatching(/^812753649943682175/)]]);
  });
});

describe('DLX', () => {
  test('a solution of every option lists them all', async () => {
    const { answer } = await onFile('a.dlx', '| a comment\r\na b c d e\r\n\r\nd\r\na b\r\nc e\r\n');
    expect(answer).toEqual({ count: '1', solutions: [['d', 'a b', 'c e']] });
  });

  test('no solution is an answer, which names an item that nothing covers', async () => {
    expect(await onFile('a.dlx', 'a b c\na b\nb')).toMatchObject({
      status: 'right',
      summary: 'No solution: nothing covers "c"',
      answer: { count: '0', solutions: [], uncovered: ['c'] },
    });
    expect(await onFile('a.dlx', 'a b c\na b\nb c', { find: 'first' })).toMatchObject({
      summary: 'No solution',
      answer: { count: '0', solutions: [] },
    });
  });

  test('an option with no primary item is dropped, with a note, whatever the file is called', async () => {
    const { answer, notes } = await onFile('pasted.txt', 'a b | x\na x\nb x\nb\nx');
    expect(answer.solutions).toEqual([['a x', 'b']]);
    expect(notes).toEqual([expect.stringContaining('line 5')]);
    expect(read('pasted.txt', 'a b c\na b\nc').puzzle).toBe('dlx');
  });

  test.each([
    ['a b\na z', /^Line 2: "z" is not among/],
    ['a b a\na', /^Line 1: .* twice/],
    ['a b\n\nb a b', /^Line 3: .* twice/],
    ['a | x\na x:red', /^Line 2: .*colour/],
    ['1:2|a b\na b', /multiplicity/],
    [names('i', 3000).join(' '), /limit/],
  ])('refusal %#', (text, message) => {
    expect(() => read('a.dlx', text)).toThrow(message);
  });
});

describe('lists', () => {
  test('anagrams count, repeats are skipped, and case and accents are read as people write them', async () => {
    const result = await onFile('w.txt', '\ufeffMy word list\r\nКот\r\nток\r\nкот\r\n\r\nе\u0308ж\r\nтот\r\n');
    expect(result.answer.solutions).toEqual([
      ['Кот', 'е\u0308ж'],
      ['ток', 'е\u0308ж'],
    ]);
    expect(result.summary).toBe('2 solutions, or 1 apart from anagrams');
    expect(result.notes).toContain('1 word skipped for a repeated character.');
  });

  test('a million spaces between two words are only a separator', () => {
    expect(read('w.txt', `ab${' '.repeat(1e6)}cd`).labels).toEqual(['ab', 'cd']);
  });

  test('the characters to cover can be given', async () => {
    expect((await onFile('w.txt', 'ab, cd, ef', { characters: 'ABEF' })).answer.solutions).toEqual([['ab', 'ef']]);
  });

  test('masks use all 32 bits, in any notation', async () => {
    const { answer } = await onFile('m.txt', 'mask\n0xFFFF0000\n65534\n0b1\n3\n');
    expect(answer.solutions).toEqual([['0xFFFF0000', '65534', '0b1']]);
    expect(() => read('m.txt', '1\n4294967296')).toThrow(/^Line 2: .*32 bits/);
    expect(() => read('m.txt', '1100\n0011')).toThrow(/^Line 2: .*binary/);
    expect(() => read('w.txt', 'cat,120\ndog,7')).toThrow(/^Line 1: .*column/);
    expect(() => read('m.txt', '1\n2\n-3')).toThrow(/^Line 3: .*not a mask/);
  });

  test('every cover of the seven-word preset has seven words', async () => {
    const preset = workload.presets.find(({ id }) => id === 'seven-words');
    const { answer } = await run(await fromPreset('exact-cover', preset));
    expect(new Set(answer.solutions.map(({ length }) => length))).toEqual(new Set([7]));
  });
});

test('any text is a problem or a refusal', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab1x0 |\n\r,:#-é\u0301😀'), maxLength: 30 });
  fc.assert(
    fc.property(fc.constantFrom('a.dlx', 'a.txt'), text, (name, content) => {
      try {
        expect(arrange(read(name, content), 'count').tests).toBeGreaterThan(0);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }),
    fuzzing(500),
  );
});

describe('the check', () => {
  test('catches a kernel that loses branches', async () => {
    const kernels = edited('rules.wgsl', 'return bits;', 'return bits & ~2u;');
    expect(await run({ kernels, params: { n: 6 } })).toMatchObject({ status: 'wrong' });
  });

  test('catches it by sampling, where the search is too large to repeat', async () => {
    const kernels = edited('rules.wgsl', 'return bits;', 'return bits & 1u;');
    const result = await run({ kernels, params: { n: 15 } });
    expect(result).toMatchObject({ status: 'wrong', check: { method: expect.stringContaining('sampled') } });
  });

  test('names what is wrong with a solution', async () => {
    const kernels = edited('rules.wgsl', '(clash.x | clash.y | clash.z | clash.w) == 0u', 'true');
    const result = await run({ kernels, variant: 'per-node', params: { n: 4, find: 'first' } });
    expect(result.message).toMatch(/covers \w+ twice/);
  });
});
