import { truncateSync } from 'node:fs';
import { constants, deflateRawSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { lockstep, testFolder } from '../../test/cli';
import { linkOf } from '../../test/link';

const { file } = testFolder();
const MAX_MEGABYTES = 400;
// The heap has a hard cap. Typed arrays lie outside it, so the command and its child also report their peaks.
const peak = "process.on('exit',()=>process.stderr.write(`peak ${process.resourceUsage().maxRSS}\\n`))";
const NODE_OPTIONS = `--max-old-space-size=160 --import="data:text/javascript,${encodeURIComponent(peak)}"`;

function capped(...args) {
  const { status, stdout, stderr } = lockstep(args, { NODE_OPTIONS });
  const peaks = Array.from(stderr.matchAll(/^peak (\d+)$/gm), ([, kilobytes]) => kilobytes / 1024);
  expect(peaks, stderr).toHaveLength(2);
  expect(Math.max(...peaks)).toBeLessThan(MAX_MEGABYTES);
  return `${status} ${stdout}${stderr}`;
}

const run = (...args) => capped('run', ...args, '--machine', 'model');
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');
const MARKET = '%%MatrixMarket matrix coordinate real general\n';

/** Raw DEFLATE that inflates to 3.75 GiB. */
const block = deflateRawSync(Buffer.alloc(2 ** 24, ' '), { finishFlush: constants.Z_FULL_FLUSH });
const BOMB = Buffer.concat([...Array(240).fill(block), deflateRawSync('')]);

test.each([
  ['exact-cover', 'options', () => `a b\n${'a b\n'.repeat(5e6)}`, /250,000 options/],
  ['exact-cover', 'items', () => `${'a '.repeat(1e7)}| b`, /2,559 items/],
  ['exact-cover', 'masks', () => '7\n'.repeat(1e7), /250,000 options/],
  ['filter', 'a word', () => 'a'.repeat(2e7), /5,000 characters/],
  ['gp-boolean', 'cases', () => `${'0 '.repeat(60)}0\n${'- '.repeat(60)}1`, /1,048,576 cases/],
  ['gp-data', 'columns', () => lines(3, () => lines(5000, String).replaceAll('\n', ',')), /2,000/],
  ['jacobi-linear', 'declared rows', () => `${MARKET}4000000000 4000000000 1\n1 1 1`, /4,194,304/],
  ['jacobi-linear', 'declared entries', () => `${MARKET}9 9 4000000000\n1 1 1`, /cut short/],
  ['jacobi-eigen', 'rows', () => `${MARKET}4000000 4000000 1\n1 1 1`, /8,192/],
  ['playground', 'declared pixels', () => 'P3 65535 65535 255\n1 2 3', /16,777,216/],
  ['triangulation', 'nesting', () => '['.repeat(1e7), /32 levels/],
  ['triangulation', 'a path', () => `<path d="M0 0${'h1'.repeat(5e6)}"/>`, /32,768 vertices/],
  ['triangulation', 'brackets', () => `POLYGON${'('.repeat(1e6)}1 1`, /not valid WKT/],
  ['matrix-chain', 'matrices', () => '1x'.repeat(5e6), /32,767 matrices/],
  ['npdp', 'values', () => '1,'.repeat(5e6), /32,766 values/],
  ['reduction', 'cells in a row', () => '1,'.repeat(1e7), /1,048,576 cells/],
  ['rna', 'records', () => '>\n'.repeat(1e7), /20,000 records/],
  ['rna', 'bases', () => 'a '.repeat(1e7), /20,000 bases/],
])('%s refuses too much: %s', (workload, _, text, limit) => {
  const outcome = run(workload, '--input', file('input.txt', text()));
  expect(outcome).toMatch(/^2 /);
  expect(outcome).toMatch(limit);
});

test('twenty million line ends take little memory', () => {
  expect(run('reduction', '--input', file('input.txt', `1${'\r'.repeat(2e7)}2`))).toMatch(/^0 .*Sum 3/);
});

test('a file past the limit is refused unread', () => {
  const path = file('large.txt', '');
  truncateSync(path, 500_000_001);
  expect(run('reduction', '--input', path)).toMatch(/^2 .*500 MB/);
});

test.each([
  ['a link that inflates to gigabytes', () => linkOf(BOMB), /^2 .*16 MiB/],
  ['a link full of empty lists', () => linkOf(deflateRawSync(`[${'[],'.repeat(5e6)}[]]`)), /^2 .*1,048,576 lists/],
  ['endless nesting', () => '{"a":'.repeat(5e6), /^2 .*32 levels/],
  ['endless values', () => `[${'1,'.repeat(2e7)}1]`, /^2 .*16,777,216 values/],
])('%s is refused', (_, text, outcome) => expect(run(file('experiment.txt', text()))).toMatch(outcome));

test.each([
  ['nesting', `let x = ${'('.repeat(90_000)}1${')'.repeat(90_000)};`, '', /nest|recurs/],
  ['a vast array', 'var a: array<u32, 1000000000>; a[1] = 1;', '', /too many|words|count|size/],
  ['calls that double', 'f60();', `fn f0() {} ${lines(60, (n) => `fn f${n + 1}() { f${n}(); f${n}(); }`)}`, /too long/],
])('a kernel with %s fails with its reason', (_, body, rest, reason) => {
  const kernel = file('main.wgsl', `@compute @workgroup_size(1) fn main() { ${body} }\n${rest}`);
  const outcome = run('playground', '--kernel', kernel);
  expect(outcome).toMatch(/^[12] /);
  expect(outcome).toMatch(reason);
});

/** A ZIP whose entries all name the bomb's bytes, and declare what they like. */
function zipOfBomb(entries, method, declared) {
  const zip = Buffer.from(zipSync({ a: [BOMB, { level: 0 }] }));
  const end = zip.subarray(-22);
  const entry = zip.subarray(end.readUInt32LE(16), -22);
  entry.writeUInt16LE(method, 10);
  entry.writeUInt32LE(declared, 24);
  for (const place of [8, 10]) end.writeUInt16LE(entries, place);
  return Buffer.concat([zip.subarray(0, end.readUInt32LE(16)), ...Array(entries).fill(entry), end]);
}

test('ZIPs that unpack to gigabytes are refused, whatever sizes they declare', () => {
  const zips = [zipOfBomb(1, 8, 240 * 2 ** 24), zipOfBomb(9000, 8, 9), zipOfBomb(9000, 0, 9)];
  const outcome = capped('grade', 'halo', ...zips.map((zip, at) => file(`${at}.zip`, zip)));
  expect(outcome.match(/,failed,.*500 MB/g)).toHaveLength(3);
});
