import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lockstep, testFolder } from '../../test/cli';
import { ENCODINGS } from '../../test/encodings';
import { REGISTRY } from '../workloads/registry';

const { folder, file } = testFolder();

function json(args, env) {
  const { status, stdout, stderr } = lockstep([...args, '--json'], env);
  return { exit: status, stderr, ...JSON.parse(stdout) };
}

const listing = JSON.parse(lockstep(['list', '--json']).stdout);
const sum = listing.find(({ id }) => id === 'reduction').kernels['sum.wgsl'];

test('list gives every workload with its kernels, presets and described parameters', () => {
  expect(listing.map(({ id }) => id)).toEqual(REGISTRY.map(({ id }) => id));
  for (const { id, variants, presets, params } of listing) {
    expect(presets.length, id).toBeGreaterThan(0);
    for (const { kernels } of variants) expect(Object.values(kernels).join(), id).toMatch(/@compute|__global__/);
    for (const [name, { description }] of Object.entries(params)) expect(description, `${id} ${name}`).toBeTruthy();
  }
});

test('the exit status says right, wrong or refused, and standard output holds only the result', () => {
  const input = ['run', 'reduction', '--input', file('numbers.txt', '1\r\n2\r\n39\r\n')];
  expect(json(input)).toMatchObject({
    exit: 0,
    status: 'right',
    answer: { value: 42 },
    timing: { unit: 'B/s', samples: 7 },
  });
  const withWarning = sum.replace('return item;', 'return item + 1; return item;');
  expect(json([...input, '--kernel', file('sum.wgsl', withWarning)])).toMatchObject({ exit: 1, status: 'wrong' });
  expect(json([...input, '--kernel', file('sum.wgsl', `${sum}\noops`)])).toMatchObject({
    exit: 1,
    message: expect.stringContaining(`sum.wgsl, line ${sum.split('\n').length + 1}:`),
  });
  for (const bad of [
    ['--set', 'm=1'],
    ['--set', 'n=many'],
    ['--variant', 'x'],
    ['--preset', 'x'],
    ['--seed', '-1'],
    ['--input', 'absent.txt'],
  ]) {
    expect(json(['run', 'reduction', ...bad]), bad.join(' ')).toMatchObject({ exit: 2, status: 'refused' });
  }
  expect(lockstep(['run', 'reduction', '--unknown']).status).toBe(2);
});

test('a link runs as its arguments do, on the GPU and on the model', () => {
  const args = ['reduction', '--seed', '9', '--set', 'n=2^10', '--set', 'operator=argmax'];
  const link = lockstep(['link', ...args, '--base', 'https://example.org/lab/']).stdout.trim();
  const { digest } = json(['run', ...args]);
  expect(json(['run', link])).toMatchObject({ exit: 0, digest });
  expect(json(['run', link, '--machine', 'model'])).toMatchObject({
    digest,
    machine: 'model',
    profile: { bankConflicts: expect.any(Number) },
  });
  expect(json(['run', link.slice(0, -3)])).toMatchObject({ exit: 2, message: expect.stringMatching(/damaged/) });
});

test('text from a file cannot steer the terminal, and a link says that it holds data', () => {
  const { stderr } = lockstep(['run', 'rna', '--input', file('a.fa', '>\x1b[2Jname\n>b\nACGU')]);
  expect(stderr).toContain('"␛[2Jname" has no sequence');
  expect(lockstep(['link', 'rna', '--input', file('a.fa', 'ACGU')]).stderr).toContain('holds your data');
});

test.each(ENCODINGS)('%s is read right, or refused', (name, bytes, outcome) => {
  const { stdout, stderr } = lockstep(['run', 'filter', '--machine', 'model', '--input', file(name, bytes)]);
  expect(stdout + stderr).toMatch(outcome);
});

test.runIf(process.platform === 'linux')('with no adapter the model runs, unless the GPU was asked for', () => {
  const none = { VK_ICD_FILENAMES: join(folder, 'none.json'), VK_DRIVER_FILES: join(folder, 'none.json') };
  const args = ['run', 'reduction', '--set', 'n=100'];
  expect(json(args, none)).toMatchObject({ exit: 0, machine: 'model', stderr: expect.stringMatching(/model/) });
  expect(json([...args, '--machine', 'gpu'], none)).toMatchObject({ exit: 1, status: 'failed' });
});

test('bench checks each answer and names its peer', () => {
  const [row] = JSON.parse(lockstep(['bench', 'sum', '--small', '--json']).stdout);
  expect(row).toMatchObject({ case: 'sum', right: true, unit: 'B/s', peer: { name: expect.stringMatching(/^CPU/) } });
});

test('serve gives the site and nothing beside it', async () => {
  const server = spawn(process.execPath, ['bin/lockstep.js', 'serve', '--port', '0']);
  try {
    const port = /localhost:(\d+)/.exec(String((await once(server.stdout, 'data'))[0]))[1];
    const statusOf = async (path) =>
      (await once(get({ host: '127.0.0.1', port, path }), 'response'))[0].resume().statusCode;
    expect(await Promise.all(['/', '/../cli/main.js', '/%2e%2e/%2e%2e/package.json', '/%'].map(statusOf))).toEqual([
      200, 404, 404, 404,
    ]);
  } finally {
    server.kill();
  }
});
