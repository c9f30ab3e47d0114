import { proxy } from 'comlink';
import type { Experiment } from '../../lab/experiment';
import type { Result } from '../../lab/result';
import { type Sweep, sweepValues } from '../../lab/sweep';
import { showFrame } from '../../ui/Presented';
import { recordRun } from '../course/progress';
import { titleOf } from '../storage/drafts';
import { lab, restartLab } from '../worker/client';
import type { Command, Listener } from '../worker/protocol';
import { keepVersion, refresh, setExperiment } from './editing';
import { type RunState, type Series, isBusy, useBench, variantTitle } from './store';
import { extend } from './traces';

/** A worker that has not ended its run this long after Stop is stuck, and is replaced. */
const STOP_PATIENCE_MS = 1500;
const MOST_RECORDS = 200;
/** The trace of the run's rate. No workload's series can have this name. */
export const RATE = '';

let runs = 0;
/** The worker's run, from its start until the worker has ended it. */
let inFlight: Promise<unknown> | undefined;
/** The finished run that still has its buffers, and whether the view has steered it. */
let kept: { number: number; steered: boolean; reportsEdits?: boolean } | undefined;

function update(number: number, changes: (run: RunState) => Partial<RunState>): void {
  const { run } = useBench.getState();
  if (run?.number === number) useBench.setState({ run: { ...run, ...changes(run) } });
}

/** What the view did to the run, such as painting, is the user's work: it becomes part of the draft. */
function keepInDraft(number: number, changed: Record<string, unknown>): void {
  const { run, experiment } = useBench.getState();
  if (run?.number !== number || run.experiment !== experiment) return;
  const params = { ...experiment.params, ...changed };
  if (JSON.stringify(params) === JSON.stringify(experiment.params)) return;
  const next = { ...experiment, params, claim: undefined };
  setExperiment(next, { run: { ...run, experiment: next }, preset: undefined });
  void refresh();
}

function listenerOf(number: number): Listener {
  return (event) => {
    if (event.type === 'progress' && event.progress.edits) {
      // Such a run says itself what belongs in the draft. Where it was stopped does not.
      if (kept?.number === number) kept.reportsEdits = true;
      keepInDraft(number, event.progress.edits);
    }
    const { run } = useBench.getState();
    const live = run?.number === number && run.result?.status !== 'stopped';
    if (event.type === 'frame') return live ? showFrame(event.frame) : event.frame.close();
    if (!live) return;
    // Events and the result come by different channels, so the last events of a short run can arrive after its end.
    const ended = run.phase === 'done';
    if (ended && (event.type === 'stage' || event.type === 'verdict')) return;
    if (event.type === 'stage') return update(number, () => ({ phase: event.stage }));
    if (event.type === 'verdict') return update(number, () => ({ phase: 'timing', result: event.result }));
    if (event.type === 'answer') {
      return update(number, () => ({
        phase: ended ? 'done' : 'checking',
        answered: event.answered,
        picture: event.picture ?? run.picture,
      }));
    }
    const { label, fraction, work, points = [], picture = run.picture } = event.progress;
    const { elapsedMs } = event;
    const traces = { ...run.traces };
    for (const key of new Set(points.flatMap(Object.keys).filter((name) => name !== 'x'))) {
      traces[key] = extend(
        traces[key],
        points.filter((point) => key in point).map((point) => ({ x: point.x, y: point[key] })),
      );
    }
    const before = run.progress ?? { work: 0, elapsedMs: 0 };
    const rate = ((work - before.work) / (elapsedMs - before.elapsedMs)) * 1000;
    if (rate > 0 && !run.paused) traces[RATE] = extend(traces[RATE], [{ x: elapsedMs / 1000, y: rate }]);
    update(number, () => ({ progress: { label, fraction, work, elapsedMs }, traces, picture }));
  };
}

function remember({ number, experiment, traces }: RunState, result: Result): void {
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

async function finish(number: number, running: Promise<Result>): Promise<void> {
  inFlight = running;
  const ended = await running.catch(({ message }: Error): Result => ({
    status: 'failed',
    message,
    hazards: [],
    notes: [],
  }));
  inFlight = undefined;
  const { run, series } = useBench.getState();
  if (run?.number !== number) return;
  const result = run.result?.status === 'stopped' && ended.status === 'failed' ? run.result : ended;
  update(number, () => ({ phase: 'done', paused: false, result }));
  remember(run, result);
  if (kept?.steered && !kept.reportsEdits && result.reached) keepInDraft(number, result.reached);
  if (result.status !== 'right') kept = undefined;
  if (result.status === 'failed' && result.diagnostics) useBench.setState({ diagnostics: result.diagnostics });
  if (result.status === 'right' && !result.profile && !series) void explain(number, run.experiment);
}

/** An unedited kernel goes to the model only after its run, which it must not delay. */
async function explain(number: number, experiment: Experiment): Promise<void> {
  const findings = await lab((api, light) => api.explain(light(experiment))).catch(() => undefined);
  update(number, ({ result }) => {
    if (!findings || !result) return {};
    return { result: { ...result, ...findings, notes: [...result.notes, ...findings.notes] }, explained: true };
  });
}

async function launch(
  experiment: Experiment,
  { paused = false, message }: { paused?: boolean; message?: unknown } = {},
): Promise<void> {
  const number = ++runs;
  useBench.setState({ run: { number, experiment, phase: 'starting', paused, traces: {} } });
  await inFlight?.catch(() => undefined);
  const { run } = useBench.getState();
  if (run?.number !== number || run.phase === 'done') return;
  kept = { number, steered: false };
  const running = lab((api, light) => api.run(light(experiment), proxy(listenerOf(number))));
  if (paused) command('pause');
  if (message !== undefined) deliver(message);
  await finish(number, running);
}

function command(name: Command): void {
  lab((api) => api.command(name)).catch(() => undefined);
}

function deliver(message: unknown): void {
  if (kept) kept.steered = true;
  lab((api) => api.send(message)).catch(() => undefined);
}

export function startRun(options?: { paused?: boolean; message?: unknown }): Promise<void> {
  stopRun();
  keepVersion('Run');
  return launch(useBench.getState().experiment, options);
}

export function steer(name: 'pause' | 'resume' | 'step'): void {
  const state = useBench.getState();
  if (!isBusy(state)) return void startRun({ paused: true });
  update(state.run!.number, () => ({ paused: name !== 'resume' }));
  command(name);
}

export function stopRun(): void {
  useBench.setState({ series: undefined });
  const { run } = useBench.getState();
  if (!run || run.phase === 'done') return;
  const stopped: Result = { status: 'stopped', message: 'Stopped.', hazards: [], notes: [] };
  update(run.number, () => ({ phase: 'done', paused: false, result: run.result ?? stopped }));
  command('stop');
  const stuck = inFlight;
  setTimeout(() => stuck && inFlight === stuck && restartLab('Stopped.'), STOP_PATIENCE_MS);
}

/** For a view: a message to the run, which goes on or starts if it has to. */
export function sendToRun(message: unknown): void {
  const { run, experiment } = useBench.getState();
  if (!run || run.experiment !== experiment) return void startRun({ message });
  const reachable = kept?.number === run.number;
  if (reachable && ['starting', 'modelling', 'compiling', 'running'].includes(run.phase)) return deliver(message);
  if (run.phase !== 'done')
    return void Promise.resolve(inFlight).then(
      () => setTimeout(sendToRun, 0, message),
      () => undefined,
    );
  if (!reachable) return void startRun({ message });
  deliver(message);
  update(run.number, () => ({ phase: 'running', result: undefined, answered: undefined, progress: undefined }));
  void finish(
    run.number,
    lab((api) => api.goOn()),
  );
}

async function runSeries(series: Series, experiments: Experiment[]): Promise<void> {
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
