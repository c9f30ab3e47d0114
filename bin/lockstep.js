#!/usr/bin/env node
// Dawn prints its compiler's remarks straight to standard output, where scripts expect only the result.
// So the command runs in a child whose own standard output goes nowhere, and hands its lines to this process.
import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';

if (process.env.LOCKSTEP_CHILD) {
  console.log = (line) => process.send(line);
  process.on('disconnect', () => process.exit(1));
  process.channel.unref();
  await import('../dist/cli/main.js');
} else {
  const options = { stdio: ['inherit', 'ignore', 'inherit', 'ipc'], env: { ...process.env, LOCKSTEP_CHILD: '1' } };
  fork(fileURLToPath(import.meta.url), process.argv.slice(2), options)
    .on('message', (line) => console.log(line))
    .on('exit', (status, signal) => {
      if (signal)
        console.error(`lockstep: the run ended with ${signal}. The GPU driver may have crashed, or memory run out.`);
      process.exitCode = status ?? 1;
    });
}
