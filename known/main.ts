// Checks Lockstep against known answers that are kept outside the repository.
//   node dist/checks/known.js DATA_FOLDER [SET]...
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openDevice } from '../src/cli/dawn';
import { formatDuration } from '../src/format/units';
import { runExperiment } from '../src/lab/run/run';
import { SETS } from './sets';

async function main([folder, ...chosen]: string[]): Promise<void> {
  const device = await openDevice();
  if (!device) throw new Error('No WebGPU adapter was found.');
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const set of chosen.length ? chosen : Object.keys(SETS)) {
    const { cases } = await SETS[set]();
    for (const { name, experiment, heavy, verify } of cases((path) => readFileSync(join(folder, path), 'utf8'))) {
      if (heavy && device.info.kind !== 'gpu') {
        counts.skipped++;
        continue;
      }
      const start = performance.now();
      const result = await runExperiment(experiment, { device });
      try {
        verify(result);
        counts.passed++;
        console.log(`ok   ${set}: ${name} (${formatDuration(performance.now() - start)})`);
      } catch (error) {
        counts.failed++;
        console.log(
          `FAIL ${set}: ${name}: ${result.message ?? result.status}\n${(error as Error).message.slice(0, 1000)}`,
        );
      }
    }
  }
  device.close();
  console.log(`${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`);
  process.exitCode = counts.failed ? 1 : 0;
}

void main(process.argv.slice(2));
