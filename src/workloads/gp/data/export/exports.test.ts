import { execFileSync } from 'node:child_process';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { testFolder } from '../../../../../test/cli';
import { planFor, saved, typed } from '../../../../../test/inputs';
import { emptyPicture } from '../picture';
import { toJavaScript, toPython } from './exports';
import { predictionsCsv } from './predictions';

const { folder, file } = testFolder();
const PYTHON = process.platform === 'win32' ? 'python' : 'python3';
const DRIVER = `import csv, json, sys
from formula import predict
with open("table.csv", encoding="utf-8", newline="") as table:
    read = csv.DictReader if sys.argv[2] == "true" else csv.reader
    print(json.dumps([predict(row) for row in read(table, delimiter=sys.argv[1])]))`;

const column = (index, power = 1) => ({ base: { column: index }, power });
/** Every input counts, and each with a weight of its own. */
const ofAll = (features) => [
  { constant: 0.5, terms: features.map((_, index) => ({ weight: 1.25 + index, factors: [column(index)] })) },
];

async function expectSamePredictions(input, modelOf = ofAll) {
  const { problem, experiment, reading } = await planFor('gp-data', input);
  const { legend } = emptyPicture(problem);
  const model = modelOf(legend.features);
  const page = Papa.parse((await predictionsCsv(experiment, model)).trim(), { header: true }).data;
  const [delimiter, header] = [reading.separator === 'semicolon' ? ';' : ',', reading.headerLine > 0];

  file('table.csv', input.text);
  file('formula.py', toPython(model, legend));
  const options = { cwd: folder, encoding: 'utf8' };
  const python = JSON.parse(execFileSync(PYTHON, ['-B', '-c', DRIVER, delimiter, String(header)], options));
  const { predict } = await import(`data:text/javascript,${encodeURIComponent(toJavaScript(model, legend))}`);
  const javaScript = Papa.parse(input.text.trimEnd(), { header, delimiter }).data.map(predict);

  const wanted = page.map(({ predicted }) =>
    predicted === '' ? null : legend.classes ? predicted : expect.closeTo(Number(predicted), 6),
  );
  expect(python).toEqual(wanted);
  expect(javaScript).toEqual(wanted);
  return { legend, python };
}

test.each([
  ['category-codes.csv', 6],
  ['money.csv', 3],
  ['decimal-commas.csv', 2],
  ['error-cells.csv', 2],
  ['spaced-headings.csv', 2],
])("the exports give the page's predictions on %s", async (name, inputs) => {
  expect((await expectSamePredictions(saved(name))).legend.features).toHaveLength(inputs);
});

test.each([
  [['$1,200.50', '-$3', '($4)', '$ 5.5', '$ -', '7', 'about $2', '€3']],
  [['1.200,5', '3,25', '1 000', '−2,5', '4-', '1.5', '1.234', 'NA', "1'000"]],
  [['39.1 mm', '2 mm', '0', '1mm5', '3mm', '1e999', '1D+02', '１２ mm']],
  [['Oak', 'OAK', ' elm', 'ELM', '1', '1.0', '(2)', '-2', 'ash', 'ash', 'é "x"', 'E\u0301 "X"', '']],
])('and on cells such as %j', async (cells) => {
  const rows = Array.from({ length: 60 }, (_, row) => [cells[row % cells.length], row % 7, row / 4 + 0.125]);
  const fixed = cells.includes('3,25') ? rows.map(([a, b, y]) => [a, b, String(y).replace('.', ',')]) : rows;
  await expectSamePredictions(
    typed(`\uFEFF${Papa.unparse([['the  "cell"', 're', 'y'], ...fixed], { delimiter: ';' })}`),
  );
});

test('a formula for each of three classes gives the same class', async () => {
  const rows = Array.from({ length: 12 }, (_, row) => `${row - 6},${['low', 'mid', 'top'][row % 3]}`);
  const lines = () =>
    [-1, 0, 1].map((weight) => ({
      constant: weight ? 0 : 2.5,
      terms: weight ? [{ weight, factors: [column(0)] }] : [],
    }));
  const { python } = await expectSamePredictions(typed(`x,level\n${rows.join('\n')}`), lines);
  expect(new Set(python).size).toBe(3);
});

test('a table with no header goes by position, and a row where the formula has no value gives none', async () => {
  const input = typed(
    Array.from({ length: 12 }, (_, row) => `${row - 3},${row % 2},${row < 5 ? 'no' : 'yes'}`).join('\n'),
  );
  const root = () => [{ constant: -2, terms: [{ weight: 1, factors: [column(0, 0.5), column(1, -1)] }] }];
  const { python } = await expectSamePredictions(input, root);
  expect(new Set(python)).toEqual(new Set([null, 'no', 'yes']));
});
