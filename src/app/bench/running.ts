import { proxy } from 'comlink';
import type { Experiment } from '../../lab/experiment';
import type { Result } from '../../lab/result';
import { lab, restartLab } from '../worker/client';
import type { Command } from '../worker/protocol';
import { keepVersion } from './editing';
import { remember } from './history';
import { listenerOf, update } from './run-events';
import { isBusy, useBench } from './store';

/** A worker that has not ended its run this long after Stop is stuck, and is replaced. */
const STOP_PATIENCE_MS = 1500;

let runs = 0;
/** The worker's run, from its start until the worker has ended it. */
let inFlight: Promise<unknown> | undefined;
/** The number of the run that has its buffers in the worker, so that a message can still reach it. */
let kept: number | undefined;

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
  if (result.status !== 'right') kept = undefined;
  if (result.status === 'failed' && result.diagnostics) useBench.setState({ diagnostics: result.diagnostics });
  if (series) update(number, () => ({ explained: true }));
  else if (result.status === 'right' && !result.profile) void explain(number, run.experiment);
}

/** An unedited kernel goes to the model only after its run, which it must not delay. */
async function explain(number: number, experiment: Experiment): Promise<void> {
  const findings = await lab((api, light) => api.explain(light(experiment))).catch(() => undefined);
  update(number, ({ result }) => {
    if (!findings || !result) return {};
    return { result: { ...result, ...findings, notes: [...result.notes, ...findings.notes] }, explained: true };
  });
}

export async function launch(
  experiment: Experiment,
  { paused = false, message }: { paused?: boolean; message?: unknown } = {},
): Promise<void> {
  const number = ++runs;
  useBench.setState({ run: { number, experiment, phase: 'starting', paused, traces: {} } });
  await inFlight?.catch(() => undefined);
  const { run } = useBench.getState();
  if (run?.number !== number || run.phase === 'done') return;
  kept = number;
  const running = lab((api, light) => api.run(light(experiment), proxy(listenerOf(number))));
  if (paused) command('pause');
  if (message !== undefined) deliver(message);
  await finish(number, running);
}

function command(name: Command): void {
  lab((api) => api.command(name)).catch(() => undefined);
}

function deliver(message: unknown): void {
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
  const reachable = kept === run.number;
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
