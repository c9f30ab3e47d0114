import { SingleBar } from 'cli-progress';
import { formatSi } from '../format/units';
import { MachineError } from '../gpu/machine';
import { reproduces } from '../lab/claim';
import type { Experiment } from '../lab/experiment';
import { type Result, resultOfError } from '../lab/result';
import { runExperiment } from '../lab/run';
import { type ExperimentFlags, experimentFrom } from './arguments';
import { openDevice } from './dawn';
import { describeResult } from './report';

export interface RunFlags extends ExperimentFlags {
  machine?: 'gpu' | 'model';
  portable?: boolean;
  json?: boolean;
}

export const EXIT_STATUS = { right: 0, wrong: 1, failed: 1, stopped: 1, refused: 2 };

async function runWithBar(experiment: Experiment, flags: RunFlags): Promise<Result> {
  const device = await openDevice({ portable: flags.portable });
  if (!device) throw new MachineError('No WebGPU adapter was found.');
  // The bar draws on standard error, and only where that is a terminal.
  const bar = new SingleBar({ format: '{bar} {label}', clearOnComplete: true, barsize: 24 });
  bar.start(1, 0, { label: 'Starting' });
  const result = await runExperiment(experiment, {
    device,
    timing: 'compare',
    onEvent: (event) => {
      if (event.type === 'answer') bar.update(1, { label: 'Checking' });
      if (event.type !== 'progress') return;
      const { label, work, fraction } = event.progress;
      bar.update(fraction ?? 0, { label: `${label} · ${formatSi((work / event.elapsedMs) * 1000)}/s` });
    },
  });
  bar.stop();
  device.close();
  return result;
}

export async function runCommand(target: string, flags: RunFlags): Promise<void> {
  let experiment: Experiment | undefined;
  let result: Result;
  try {
    experiment = await experimentFrom(target, flags);
    result = await runWithBar(experiment, flags);
  } catch (error) {
    result = resultOfError(error);
  }
  process.exitCode = EXIT_STATUS[result.status];
  const { claim } = experiment ?? {};
  if (flags.json) {
    const { digest, fingerprint } = result;
    console.log(
      JSON.stringify({
        ...result,
        reproduced: claim && digest ? reproduces({ digest, fingerprint }, claim) : undefined,
      }),
    );
  } else if (result.summary === undefined) console.error(`lockstep: ${result.message}`);
  else console.log(describeResult(result, claim));
}
