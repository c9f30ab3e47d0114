import type { Experiment } from '../../../lab/experiment/experiment';
import { type Sweep, sweepValues } from '../../../lab/experiment/sweep';
import { keepVersion } from '../editing';
import { type SeriesKind, useWorkbench } from '../workbench';
import { launch, stopRun } from './actions';

function runEnded(): Promise<void> {
  const { number } = useWorkbench.getState().run!;
  return new Promise((resolve) => {
    const unsubscribe = useWorkbench.subscribe(({ run }) => {
      if (run?.number === number && !run.reviewed) return;
      unsubscribe();
      resolve();
    });
  });
}

/** Runs experiments one after another, until Stop or another run ends the series. */
async function runSeries(kind: SeriesKind, experiments: Experiment[]): Promise<void> {
  const series = { ...kind, runs: experiments.length, experiment: useWorkbench.getState().experiment };
  stopRun();
  keepVersion('Run');
  useWorkbench.setState({ series, rightTab: 'compare' });
  for (const experiment of experiments) {
    launch(experiment);
    await runEnded();
    if (useWorkbench.getState().series !== series) return;
  }
  useWorkbench.setState({ series: undefined });
}

function everyVariant(): Experiment[] {
  const { experiment, outline, resolved } = useWorkbench.getState();
  return outline.variants
    .filter(({ id }) => !resolved?.unavailable[id])
    .map(({ id }) => ({ ...experiment, variant: id }));
}

export function raceLadder(): Promise<void> {
  return runSeries({ kind: 'race' }, everyVariant());
}

export function runSweep(sweep: Sweep, allVariants: boolean): Promise<void> {
  const bases = allVariants ? everyVariant() : [useWorkbench.getState().experiment];
  const at = (value: number): Experiment[] =>
    bases.map((base) => ({ ...base, params: { ...base.params, [sweep.param]: value } }));
  return runSeries({ kind: 'sweep', param: sweep.param }, sweepValues(sweep).flatMap(at));
}
