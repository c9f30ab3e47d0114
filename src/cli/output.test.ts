import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { expect, test } from 'vitest';
import { testFolder } from '../../test/cli';

const { file } = testFolder();
const STORED = 'test/format-1/exercise';

test.each([
  ['list'],
  ['link', 'reduction'],
  ['grade', `${STORED}/teacher.json`, `${STORED}/submission.json`],
  ['run', 'reduction', '--machine', 'model', '--set', 'n=10'],
])('%s fails when its output cannot be written', (...args) => {
  const readOnly = openSync(file('read-only.txt', ''), 'r');
  const { status, stderr } = spawnSync(process.execPath, ['bin/lockstep.js', ...args], {
    stdio: ['ignore', readOnly, 'pipe'],
    encoding: 'utf8',
  });
  closeSync(readOnly);
  expect([status, stderr]).toEqual([1, expect.stringContaining('the output could not be written')]);
});

test.skipIf(process.platform === 'win32').each([
  ['a file that takes only the start is a failure', 'ulimit -f 1; "$0" bin/lockstep.js list --json > "$1"', 1],
  ['a reader that stops early is none', 'set -o pipefail; "$0" bin/lockstep.js list --json | head -c 1', 0],
])('%s', (_, script, status) => {
  expect(spawnSync('bash', ['-c', script, process.execPath, file('short.json', '')]).status).toBe(status);
});
