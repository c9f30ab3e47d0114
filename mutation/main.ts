// Tries every mutant of the shipped kernels, on all cores, and lists those that change an answer and are accepted.
//   node dist/checks/mutation.js [--no-large] [--only-large] [--jobs N] [--every N] [WORD]...
// With words, only the subjects whose group or name has one of them are tried.
import cluster from 'node:cluster';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { openDevice } from '../src/cli/dawn';
import type { Device } from '../src/gpu/device';
import { allCases, mutantRunner } from './campaign';
import { type TestCase, FATES, type Fate, describeCase } from './subject';

/** A process takes this many neighbouring cases at a time, which mostly share a subject. */
const BATCH = 8;

const { values: flags, positionals: words } = parseArgs({
  allowPositionals: true,
  options: {
    'no-large': { type: 'boolean' },
    'only-large': { type: 'boolean' },
    jobs: { type: 'string' },
    every: { type: 'string' },
  },
});

function isChosen({ subject: { group, name, large } }: TestCase, index: number): boolean {
  const isNamed = !words.length || words.some((word) => `${group} ${name}`.includes(word));
  return isNamed && index % Number(flags.every ?? 1) === 0 && !flags[large ? 'no-large' : 'only-large'];
}

function work(cases: TestCase[]): void {
  let device: Device | undefined;
  const tryMutant = mutantRunner(async () => {
    if (!device || device.lost) device = await openDevice();
    if (!device) throw new Error('No WebGPU adapter was found. With --no-large, none is needed.');
    return device;
  });
  process.on('message', async (indices: number[]) => {
    const fates = [];
    for (const index of indices) fates.push([index, await tryMutant(cases[index])]);
    process.send!(fates);
  });
  process.send!([]);
}

function lead(cases: TestCase[]): void {
  const counts: Record<string, Record<Fate, number>> = {};
  let [next, done] = [0, 0];
  console.error(`${cases.length} mutants`);
  cluster.on('message', (worker, fates: [number, Fate][]) => {
    for (const [index, fate] of fates) {
      const { group, large } = cases[index].subject;
      (counts[large ? `${group}, large` : group] ??= { invalid: 0, rejected: 0, harmless: 0, missed: 0 })[fate]++;
      if (fate === 'missed') console.log(`MISSED ${describeCase(cases[index])}`);
      if (++done % 500 === 0) console.error(`${done} of ${cases.length}`);
    }
    const batch = [...cases.keys()].slice(next, (next += BATCH));
    if (batch.length) worker.send(batch);
    else worker.kill();
  });
  process.on('exit', () => {
    console.table(counts, [...FATES]);
    if (done < cases.length) console.log(`${cases.length - done} of ${cases.length} mutants were not tried.`);
    if (done < cases.length || Object.values(counts).some(({ missed }) => missed)) process.exitCode = 1;
  });
  process.on('SIGTERM', () => process.exit());
  // A driver can crash on a mutant. Its batch then counts as not tried, and the rest goes on.
  cluster.on('exit', (worker) => !worker.exitedAfterDisconnect && next < cases.length && cluster.fork());
  for (let job = 0; job < Number(flags.jobs ?? availableParallelism()); job++) cluster.fork();
}

void allCases().then((cases) => (cluster.isPrimary ? lead : work)(cases.filter(isChosen)));
