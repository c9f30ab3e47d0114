#!/usr/bin/env node
// Dawn prints its compiler's remarks straight to standard output, where scripts expect only the result.
// So the command runs in a child whose own standard output goes nowhere, and hands its lines to this process.
import { fork } from 'node:child_process';
import { fstatSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const HIGHEST_OWN_STATUS = 2;

function failToPrint(error) {
  // A reader such as `head` closes the pipe when it has read all that it wants.
  if (error.code === 'EPIPE') return;
  console.error(`lockstep: the output could not be written: ${error.message}`);
  process.exit(1);
}

function print(line) {
  try {
    // `process.stdout` does not notice when a file takes only part of a write, as on a disk that fills up.
    if (fstatSync(1).isFile()) writeFileSync(1, `${line}\n`);
    else process.stdout.write(`${line}\n`);
  } catch (error) {
    failToPrint(error);
  }
}

if (process.env.LOCKSTEP_CHILD) {
  process.on('disconnect', () => process.exit(1));
  process.channel.unref();
  await import('../dist/cli/main.js');
} else {
  process.stdout.on('error', failToPrint);
  const options = { stdio: ['inherit', 'ignore', 'inherit', 'ipc'], env: { ...process.env, LOCKSTEP_CHILD: '1' } };
  fork(fileURLToPath(import.meta.url), process.argv.slice(2), options)
    .on('message', print)
    .on('exit', (status, signal) => {
      // Windows has no signals: a crash there is a large status.
      const crash = signal ?? (status > HIGHEST_OWN_STATUS && `status ${status}`);
      if (crash)
        console.error(`lockstep: the run ended with ${crash}. The GPU driver may have crashed, or memory run out.`);
      process.exitCode = crash ? 1 : status;
    });
}
