import type { Result } from '../../lab/result';
import { recordRun } from '../course/progress';
import { titleOf } from '../storage/drafts';
import { type RunState, useBench, variantTitle } from './store';

const MOST_RECORDS = 200;

/** Keeps a finished run for the charts, the exports and the roofline. */
export function remember({ number, experiment, traces }: RunState, result: Result): void {
  const { history, series, sheet, outline, preset } = useBench.getState();
  const variant = result.variant ?? experiment.variant;
  if (!variant || result.status === 'stopped') return;
  const others = outline.variants.filter(({ id }) => id !== variant).map(({ files }) => files[0]);
  const edited = Object.keys(experiment.kernels ?? {}).some((file) => !others.includes(file));
  const params = { ...sheet?.params, ...experiment.params };
  const step = outline.variants.length > 1 ? variantTitle(outline, variant) : undefined;
  const name = step
    ? `${titleOf(experiment)}: ${step}`
    : (outline.presets.find(({ id }) => id === preset?.id)?.title ?? titleOf(experiment));
  recordRun(typeof params.n === 'number' ? `${name}, n = ${params.n}` : name, result);
  const record = {
    number,
    variant,
    edited,
    seed: experiment.seed ?? sheet?.seed ?? 0,
    params,
    traces,
    series,
    result: { ...result, answer: undefined } as Result,
  };
  useBench.setState({ history: [...history.filter((old) => old.number !== number), record].slice(-MOST_RECORDS) });
}
