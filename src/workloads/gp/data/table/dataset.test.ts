import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../../../../test/fuzz';
import { Refusal } from '../../../../input/refusal';
import { fitLinear } from '../fitting/linear';
import { params } from '../params';
import { prepare } from '../problem';
import { gather } from './dataset';
import { readSheet } from './sheet';

const read = (text) => readSheet(new Blob([text]));
const load = async (text, given = {}, seed = 1) =>
  (await prepare({ params: params.parse(given), seed, input: { name: 'table', text } })).dataset;
const table = (header, count, make) =>
  [header, ...Array.from({ length: count }, (_, row) => make(row).join())].join('\n');
const contents = ({ columns }) => columns.map(({ name, values, levels }) => ({ name, values, levels }));
const CLEAN = table('width,sort,price', 12, (row) => [row + 0.25, ['oak', 'elm', 'ash'][row % 3], row * 1.5]);

test.each([
  ['semicolons and decimal commas', CLEAN.replaceAll(',', ';').replaceAll('.', ',')],
  ['tabs, CRLF and empty rows', CLEAN.replaceAll(',', '\t').replaceAll('\n', '\r\n\r\n')],
  ['a title and old Mac line ends', `Timber prices\n${CLEAN}`.replaceAll('\n', '\r')],
  ['another case further down', CLEAN.replace('3.25,oak', '3.25,OAK')],
  ['a header that repeats', CLEAN.replace('\n6.25', '\nwidth,sort,price\n6.25')],
  [
    'row numbers',
    CLEAN.split('\n')
      .map((line, row) => `${row || ''},${line}`)
      .join('\n'),
  ],
])('a table with %s reads as the clean one', async (_, text) =>
  expect(contents(await read(text))).toEqual(contents(await read(CLEAN))),
);

test('says what was done with each awkward column', async () => {
  const dataset = await load(
    table('name,flat,size (cm),size (cm),sort,y', 40, (row) => [
      `item ${row}`,
      7,
      row % 10 ? row : 'NA',
      row === 5 ? '<3' : row % 7,
      row % 2 ? 'None' : 'some',
      row === 3 ? '' : row / 3,
    ]),
  );
  expect(dataset.inputs.map(({ symbol }) => symbol)).toEqual(['size_cm', 'size_cm_2', expect.stringMatching(/^sort_/)]);
  expect(dataset.training.length + dataset.test.length).toBe(39);
  for (const note of [
    /"y" is missing: 1 row/,
    /"<3" on line 7/,
    /median.*4 in "size \(cm\)"/,
    /hardly repeat: "name"/,
    /do not vary: "flat"/,
  ]) {
    expect(dataset.notes.join('\n')).toMatch(note);
  }
  expect(gather(dataset, Uint32Array.of(0)).column(0)[0]).toBe(dataset.inputs[0].fill);
});

test.each([
  ['$1,200.50', '-$3', '($4)', [1200.5, -3, -4]],
  ['39.1 mm', '2 mm', '0', [39.1, 2, 0]],
  ['12.5%', '−1%', 'NA', [12.5, -1, NaN]],
  ['(2.5)', '3-', '4', [-2.5, -3, 4]],
  ['1.5', '2', '5k', [1.5, 2, NaN]],
  ['1.5 kg', '500 g', '1.5 kg', [0, 1, 0]],
  ['1st', '2nd', '1st', [0, 1, 0]],
])('%s, %s and %s are amounts only if they share a unit', async (a, b, c, values) => {
  const { columns } = await read(`n;x\n0.5;${a}\n1.5;${b}\n2.5;${c}`);
  expect([...columns[1].values]).toEqual(values);
});

test('infers the task, and splits each class by the seed', async () => {
  const text = table('x,grade,Target', 80, (row) => [row / 7, row % 4, row]);
  expect([(await load(text)).target, (await load(text)).classes]).toEqual(['Target', undefined]);
  expect((await load(text, { target: 'grade', task: 'regression' })).classes).toBeUndefined();
  const { classes, test: held, training } = await load(text, { target: 'GRADE' });
  expect(classes).toEqual(['0', '1', '2', '3']);
  expect([0, 1, 2, 3].map((grade) => held.filter((row) => row % 4 === grade).length)).toEqual([5, 5, 5, 5]);
  expect(new Set([...held, ...training]).size).toBe(80);
  expect((await load(text, { target: 'grade' }, 2)).test).not.toEqual(held);
});

test('tables with no header, or with no numbers, keep all their rows', async () => {
  expect(await read('1,2,a\n3,4,b\n5,6,a')).toMatchObject({
    rows: 3,
    columns: [{ name: 'x1' }, { name: 'x2' }, { name: 'x3' }],
  });
  expect(await read('sky,play\nsun,yes\nrain,no')).toMatchObject({
    rows: 2,
    columns: [{ name: 'sky' }, { name: 'play' }],
  });
});

test.each([
  [CLEAN, { target: 'cost' }, /no column "cost"/],
  [CLEAN, { target: 'sort', task: 'regression' }, /holds text/],
  [CLEAN, { operators: '+ tan' }, /no operator "tan"/],
  [`${CLEAN}\n1,oak,cheap`, {}, /Line 14: "cheap"/],
  ['a,b\n1,2\n3,4', {}, /at least 4/],
  [table('a,b', 9, (row) => [1, row]), {}, /No column is left/],
  [table('a,b', 99, (row) => [row, `n${row}`]), {}, /2 to 32 classes/],
  [table('a', 9, (row) => [row]), {}, /two columns/],
])('refusal %#', (text, given, message) => expect(load(text, given)).rejects.toThrow(message));

test.each(['\n', '\r\n', '\r'])('a table of several pieces, with lines that end in %j, loses no cell', async (end) => {
  // The first rows are long, so that the guess at the number of rows is too low.
  const note = (row) => (row < 30 ? `"é${`${'x'.repeat(999)}\n`.repeat(50)}"` : 'short');
  const text = table('a,note,b', 60_000, (row) => [row / 8, note(row), -row]);
  const { rows, columns, notes } = await read(`${text}\nTotal,,1\n`.replaceAll('\n', end));
  expect([rows, notes.length, columns[1].levels.length]).toEqual([60_000, 1, 2]);
  expect(columns[0].values.every((value, row) => value === row / 8 && columns[2].values[row] === -row)).toBe(true);
  await expect(read(`${text}\n"1,2,3\n4,5,6`.replaceAll('\n', end))).rejects.toThrow(/^Line 61502: a quotation mark/);
});

test('the linear baseline finds a plane, whatever its units', async () => {
  const dataset = await load(
    table('a,b,y', 30, (row) => [row * 1e20, (row * 7) % 11, 2 * row - 3 * ((row * 7) % 11) + 5]),
  );
  const [{ terms, constant }] = await fitLinear(dataset, async () => {});
  [terms[0].weight * 1e20, terms[1].weight, constant].forEach((value, index) =>
    expect(value).toBeCloseTo([2, -3, 5][index], 6),
  );
});

test('any text gives finite inputs or a refusal', async () => {
  const cell = fc.constantFrom(
    '1',
    '2.5',
    '-3',
    '0',
    '1e300',
    '1e999',
    '1e-320',
    '',
    'NA',
    'a',
    'b',
    '"',
    '1,5',
    'none',
    '$2',
    '(3)',
    '__proto__',
  );
  const rows = fc.array(fc.array(cell, { minLength: 2, maxLength: 3 }), { maxLength: 14, size: 'max' });
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom(',', ';', ' '), async (cells, separator) => {
      try {
        const { inputs, training, mean, deviation } = await load(cells.map((row) => row.join(separator)).join('\n'));
        return [
          mean,
          deviation,
          ...inputs.flatMap(({ valueAt, scale }) => [...training].map((row) => Math.fround(valueAt(row) / scale))),
        ].every(Number.isFinite);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }),
    fuzzing(1500),
  );
});
