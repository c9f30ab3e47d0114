import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../test/fuzz';
import { normalizeLines } from './lines';
import { Refusal } from './refusal';
import { openTable } from './table';

function read(text) {
  const table = openTable(text, { params: {} });
  const rows = [];
  table.rows((cells, line) => rows.push(cells.map((cell) => Number(table.plain(cell, line)))));
  return { header: table.header, rows };
}

test.each([
  'x,y\n1.5,2\n-3,1000.25\n',
  '\uFEFFx,y\r\n1.5,2\r\n\r\n-3,"1,000.25"',
  'x;y\n1,5;2\n−3;1.000,25\n;\n',
  'sep=;\nx;y\n1,5;2\n-3;1 000,25',
  'My points,,\n,,\nx,y,\n1.5,2,\n-3,1000.25,\n',
  'Points, measured\nx,y\n1.5,2\n-3,1000.25',
  '# measured, twice\n  x   y\n 1.5  2\n  -3  1.00025D+03\n',
  '```csv\nx,y\n１.５,2\n-3,1000.25\n```',
  'x,y\n1.5,2\n-3,1000.25\nTotal,1002.25\n',
  'x\ty\r1.5\t2\r-3\t1000.25\r',
  '"x"|"y"\n"1.5"|"2"\n"-3"|"1000.25"',
])('reads %j like the clean file', (text) => {
  expect(read(text)).toEqual({
    header: ['x', 'y'],
    rows: [
      [1.5, 2],
      [-3, 1000.25],
    ],
  });
});

test.each(['NA', '', 'inf', '#DIV/0!', 'about 1.5', 'about 7', '1O'])(
  'a first row with %j is data, not a second header',
  (cell) => {
    expect(read(`name,x\ntea,${cell}\njam,2\noil,3`)).toEqual({
      header: ['name', 'x'],
      rows: [
        [NaN, NaN],
        [NaN, 2],
        [NaN, 3],
      ],
    });
  },
);

test('a file without a header keeps its first row', () => {
  expect(read('1,2\n3,4')).toEqual({
    header: undefined,
    rows: [
      [1, 2],
      [3, 4],
    ],
  });
});

test.each([
  ['x,y\n1,2\n\n3,4,5\n6,7', /^Line 4: this row has 3 cells/],
  ['x\ty\n1,234\t2\n5\t6', /^Line 2: "1,234" may mean 1234 or 1.234/],
  ['x,y\n1,2\n3,4\n"5,6\n7,8', /^Line 4: a quotation mark/],
  ['\n\n', /no data/],
])('refuses %j and names the cause', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('counts lines across the chunks of a long file', () => {
  expect(() => read(`${'1234567,7654321\n'.repeat(150_000)}1,2,3\n`)).toThrow(/^Line 150001:/);
});

test('any text gives a table or a refusal', () => {
  const piece = fc.constantFrom('1', '2.5', ',', ';', '\t', ' ', '\n', '\r\n', '"', 'x', '#', '-', 'sep=');
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 30 }), (text) => {
      try {
        read(text);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    }),
    fuzzing(2000),
  );
});

test('a CRLF is one line end wherever it falls in a long text', () => {
  for (const shift of ['', 'a', 'ab']) {
    const lines = [shift, ...Array(70_000).fill('1')];
    expect(normalizeLines(lines.join('\r\n')) === lines.join('\n')).toBe(true);
  }
});
