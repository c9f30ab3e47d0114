import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Runs the built command, as users do. */
export function lockstep(args: string[], env = {}, bin = 'bin/lockstep.js') {
  const options = { env: { ...process.env, ...env }, maxBuffer: 2 ** 26, timeout: 100_000 };
  return spawnSync(process.execPath, [bin, ...args], { encoding: 'utf8', ...options });
}

/** A folder for one test file, with a space and an accent in its name, as many home folders have. */
export function testFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'lockstep é-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const file = (name: string, content: string | Uint8Array) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  return { folder, file };
}
