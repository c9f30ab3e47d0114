import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { fuzzing } from '../../../test/fuzz';
import { answerTo, planFor, saved, typed } from '../../../test/inputs';

async function sum(input, params = {}) {
  const { problem } = await planFor('reduction', input, params);
  const stored = [...problem.data].reduce((total, value) => total + BigInt(value), 0n);
  return problem.decode?.(stored) ?? Number(stored);
}

test.each([
  ['thousands.csv', {}, 62_166],
  ['thousands-with-dots.csv', { decimal: 'comma' }, 62_166],
  ['year-as-heading.csv', {}, 1_239_000],
  ['years-as-headings.csv', { column: '2026' }, 7000],
  ['years-as-headings.csv', { column: '3' }, 7000],
  ['currency.csv', { column: 'Revenue' }, 14_221.85],
  ['total-in-second-cell.csv', {}, 14_221.85],
  ['firm-named-total.csv', {}, 6234.5],
  ['order-numbers.csv', {}, 6234.5],
  ['values-with-index.csv', {}, 24],
])('%s with %j sums to %d', async (name, params, total) => expect(await sum(saved(name), params)).toBe(total));

test.each([
  ['subtotals', 'Region,Units\nA,10\nB,25\nNorth total,35\nC,7\nSouth total,7\nGrand total,42', 42],
  ['a total with no label', 'Region,Units\nA,10\nB,25\nC,7\n,42', 42],
  ['a note under the total', 'Region,Units\nA,10\nB,32\nTotal,42\n\nSource: sales, stores, web\n,estimated', 42],
  ['a total of rounded numbers', 'Region,Share\nA,14.00\nB,14.00\nC,14.00\nTotal,42.01', 42],
  ['an average under the total', 'Region,Units\nA,10\nB,32\nTotal,42\nAverage,21', 42],
  ['a German total', 'Ort;Betrag\nA;10,50 €\nB;31,50 €\nSumme;42,00 €', 42],
  ['a total under one column', '10\n32\nTotal: 42', 42],
  ['a title with a number', 'Report,2026\nRegion,Units\nA,10\nB,32', 42],
  ['a title with a count', 'Rows:,2\nRegion,Units\nA,10\nB,32', 42],
  ["an accountant's minus", 'Item,Amount\nA,"2,042.00"\nB,"(2,000.00)"', 42],
  ['a pasted column of money', 'Amount\n$1,042.00\n-$1,000.00', 42],
  ['a pasted column with no heading', '$1,042.00\n($1,000.00)', 42],
  ['thousands in a pasted column', '12,000\n987\n-12,945', 42],
  ['a row that was commented out', 'x,y\n10,a\n# 5,b\n32,c', 42],
  ['rows that share a label', 'Region,Units\nA,10\n,11\n,21', 42],
  ['a row of units', 'Item,Mass\n-,kg\nA,10\nB,32', 42],
  ['wide digits in its first row', 'Item,Mass\nA,１０\nB,32', 42],
  ['statistics under the total', 'Region,Units\nA,10\nB,32\nTotal,42\nCount,2\nMax,32', 42],
  ['an average alone', 'Region,Units\nA,10\nB,32\nAverage,21', 42],
  ['rows named mean', 'Kind,Units\nA,10\nmean,18\nmean,14', 42],
  ['a total of nothing', 'Region,Units\nA,10\nB,-10\nTotal,0', 0],
  ['crowns', 'Item;Amount\nA;1 042,00 kr\nB;-1 000,00 kr', 42],
  ["an accountant's zero", 'Item,Amount\nA,$ 42.00\nB,$ -   ', 42],
  ['Markdown', '| Region | Units |\n|:--|--:|\n| A | 10 |\n| B | 32 |', 42],
  ['a list in brackets', 'np.array([10, 30,\n  2])', 42],
  ['a shuffled index', ',weight\n7,10\n2,32', 42],
  ['one row with a name', 'tea,42', 42],
])('reads a table with %s', async (_, text, total) => expect(await sum(typed(text))).toBe(total));

test.each([
  [saved('thousands-with-dots.csv').text, { 'It means 1234': 62_166, 'It means 1.234': 1048.179 }],
  [saved('currency.csv').text, { Revenue: 14_221.85, Year: 6078 }],
  ['Item,Units\nA,"1,234"\nB,"2,345"', { 'It means 1234': 3579, 'It means 1.234': 3.579 }],
  ['Ort\tStück\nA\t12.000\nB\t45.600', { 'It means 12': 57.6, 'It means 12000': 57_600 }],
  ['Town,2026\nA,15\nB,30', { 'It is a heading': 45, 'It is a number': 2071 }],
  ['Firm,Units\nShell,1\nBP,2\nTotal,30', { 'It is a total': 3, 'It is data': 33 }],
  ['Firm,Units\nShell,30\nTotal Energies,30', { 'It is a total': 30, 'It is data': 60 }],
  ['Units\n10\n25\n7\n42', { 'It is a total': 42, 'It is data': 84 }],
  ['Region,Units\nA,1234\nB,2000\nAll regions,3234', { 'It is a total': 3234 }],
  ['Report,3\nRegion,Units\nA,10\nB,20', { 'Line 2 is the header': 30 }],
  ['1,5\n2,25', { 'One number': 3.75 }],
  ['1\n2\nthree\n4', { 'Leave line 3 out': 7 }],
])('asks about %j, and each answer gives its sum', async (text, sums) => {
  for (const [label, total] of Object.entries(sums)) {
    expect(await sum(typed(text), await answerTo(sum(typed(text)), label))).toBe(total);
  }
});

test.each(['$5\nB,€7\nC,$6', '5k\nB,3k\nC,200', '5 kg\nB,300 g'])(
  'amounts in different units are not added: %j',
  (rows) => expect(sum(typed(`Item,Amount\nA,${rows}`))).rejects.toThrow(/^Line 2: .* unit/),
);

test('the reading lists every row that is left out, and each can be taken back', async () => {
  const input = typed('Sales\n# draft\nRegion,Units\nA,10\nB,NA\nC,32\nTotal,42\nSource: web');
  const { reading } = await planFor('reduction', input);
  expect(reading).toMatchObject({ headerLine: 3, separator: 'comma', used: [1], dataRows: 2 });
  expect(reading.rows.map(({ line, leftOut }) => [line, leftOut])).toEqual([
    [1, 'title'],
    [2, 'comment'],
    [4, undefined],
    [5, 'no value'],
    [6, undefined],
    [7, 'total'],
    [8, 'note'],
  ]);
  expect(await sum(input, { keepLines: [7] })).toBe(84);
  expect(await sum(input, { skipLines: [4], totals: 'skip' })).toBe(32);
  expect(await sum(saved('values-with-index.csv'), { rowNames: false, column: '1' })).toBe(3);
});

test('a report in any style gives the sum of its rows', async () => {
  const styles = fc.constantFrom(['en-US', ','], ['en-US', '\t'], ['de-DE', ';'], ['fr-FR', ';'], ['de-CH', ';']);
  const formats = fc.constantFrom(
    { minimumFractionDigits: 2 },
    { style: 'currency', currency: 'EUR' },
    { style: 'currency', currency: 'USD', currencySign: 'accounting', currencyDisplay: 'narrowSymbol' },
  );
  const cents = fc.integer({ min: -1e6, max: 1e9 }).filter(Boolean);
  const groups = fc.array(fc.array(cents, { minLength: 2, maxLength: 4 }), { minLength: 1, maxLength: 3 });
  const add = (values) => values.reduce((a, b) => a + b);
  await fc.assert(
    fc.asyncProperty(groups, styles, formats, fc.boolean(), async (amounts, [locale, delimiter], format, subtotals) => {
      const row = (label, value) => [label, (value / 100).toLocaleString(locale, format)];
      const body = amounts.flatMap((group) => [
        ...group.map((value) => row('Shop', value)),
        ...(subtotals ? [row('Subtotal', add(group))] : []),
      ]);
      const rows = [['Sales 2026', ''], ['Where', 'Amount'], ...body, row('Total', add(amounts.flat()))];
      expect(await sum(typed(Papa.unparse(rows, { delimiter })))).toBe(add(amounts.flat()) / 100);
    }),
    fuzzing(300),
  );
});
