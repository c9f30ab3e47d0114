import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { fuzzing } from '../../test/fuzz';
import { Scanner } from './cells';

function scan(text, separator, point?) {
  const rows = [];
  new Scanner(separator, point, 1).scan(`${text}\n`, (row) =>
    rows.push(Array.from({ length: row.count }, (_, index) => ({ text: row.text(index), number: row.numbers[index] }))),
  );
  return rows;
}

test('a bare number has the very value that JavaScript gives it, and any other cell has none', () => {
  const scraps = fc.string({ unit: fc.constantFrom(...'0019.eE+- x'), minLength: 1, maxLength: 24 });
  const written = fc.tuple(fc.double({ min: -1e9, max: 1e9 }), fc.integer({ min: 0, max: 20 }));
  const cells = fc.oneof(
    scraps,
    fc.double().map(String),
    written.map(([value, digits]) => value.toFixed(digits)),
  );
  fc.assert(
    fc.property(cells, (cell) => {
      const wanted = /^ *[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)? *$/i.test(cell) ? Number(cell) : NaN;
      expect(scan(`${cell},1`, ',')[0][0].number).toBe(wanted);
      expect(scan(`${cell.replace('.', ',')};1`, ';', ',')[0][0].number).toBe(wanted);
    }),
    fuzzing(3000),
  );
});

test('cells come back as a CSV library wrote them', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1,;" \n'), maxLength: 6 });
  const rows = fc.array(
    fc.array(cell, { maxLength: 40, size: 'max' }).map((cells) => [...cells, 'end']),
    { minLength: 1, maxLength: 3 },
  );
  fc.assert(
    fc.property(rows, fc.constantFrom(',', ';', '\t'), (given, delimiter) => {
      const read = scan(Papa.unparse(given, { delimiter, newline: '\n' }), delimiter);
      expect(read.map((row) => row.map(({ text }) => text))).toEqual(
        given.map((row) => row.map((text) => text.trim())),
      );
    }),
    fuzzing(300),
  );
});

test.each([
  ['"sepal length" \t width "3"', ' '],
  ['"sepal length" , width, "3"', ','],
])('quotation marks count beside spaces: %j', (text, separator) => {
  expect(scan(text, separator)[0]).toEqual([
    { text: 'sepal length', number: NaN },
    { text: 'width', number: NaN },
    { text: '3', number: 3 },
  ]);
});
