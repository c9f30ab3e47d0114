import { execSync } from 'node:child_process';
import { cpSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { lockstep, testFolder } from '../../test/cli';

const { folder, file } = testFolder();

test('the packed package works outside the checkout, with no other package beside it', () => {
  // npm 10 builds again before it packs, whatever it is told, and other tests are using the build.
  const copy = join(folder, 'checkout');
  for (const path of ['bin', 'dist/cli', 'dist/site', 'LICENSE', 'NOTICE', '.gitignore'])
    cpSync(path, join(copy, path), { recursive: true });
  file('checkout/package.json', JSON.stringify({ ...JSON.parse(readFileSync('package.json', 'utf8')), scripts: {} }));
  const archive = execSync('npm pack --silent ./checkout', { cwd: folder, encoding: 'utf8' });
  execSync(`tar -xzf ${archive.trim()}`, { cwd: folder });
  const installed = (...args) => lockstep(args, {}, join(folder, 'package/bin/lockstep.js'));
  const { stdout } = installed('run', 'reduction', '--input', file('n.txt', '40\n2'), '--json');
  expect(JSON.parse(stdout)).toMatchObject({ status: 'right', answer: { value: 42 } });
  installed('zip', join(folder, 'site.zip'));
  const site = Object.keys(unzipSync(readFileSync(join(folder, 'site.zip'))));
  expect(site).toEqual(expect.arrayContaining(['index.html', 'sw.js', 'NOTICE', 'LICENSE', 'licences.md']));
});

test('no import is ambiguous where file names ignore case, as on macOS and Windows', () => {
  const stems = new Set(readdirSync('src', { recursive: true }).map((path) => path.replace(/\.tsx?$/, '')));
  const folded = [...stems].map((stem) => stem.toLowerCase());
  expect(folded.filter((stem, at) => folded.indexOf(stem) < at)).toEqual([]);
});
