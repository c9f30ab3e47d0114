import type { Experiment } from '../../lab/experiment';
import { type Sweep, sweepValues } from '../../lab/sweep';
import { keepVersion } from './editing';
import { launch, stopRun } from './running';
import { type SeriesKind, useBench } from './store';

/** Runs experiments one after another, until Stop or another run ends the series. */
async function runSeries(kind: SeriesKind, experiments: Experiment[]): Promise<void> {
  const series = { ...kind, runs: experiments.length, experiment: useBench.getState().experiment };
  stopRun();
  keepVersion('Run');
  useBench.setState({ series, rightPage: 'compare' });
  for (const experiment of experiments) {
    await launch(experiment);
    if (useBench.getState().series !== series) return;
  }
  useBench.setState({ series: undefined });
}

function everyVariant(): Experiment[] {
  const { experiment, outline, sheet } = useBench.getState();
  return outline.variants.filter(({ id }) => !sheet?.unavailable[id]).map(({ id }) => ({ ...experiment, variant: id }));
}

export function raceLadder(): Promise<void> {
  return runSeries({ kind: 'race' }, everyVariant());
}

export function runSweep(sweep: Sweep, allVariants: boolean): Promise<void> {
  const bases = allVariants ? everyVariant() : [useBench.getState().experiment];
  const at = (value: number): Experiment[] =>
    bases.map((base) => ({ ...base, params: { ...base.params, [sweep.param]: value } }));
  return runSeries({ kind: 'sweep', param: sweep.param }, sweepValues(sweep).flatMap(at));
}
