import { proxy } from 'comlink';
import type { Experiment } from '../../../lab/experiment/experiment';
import { type Result, noFindings, succeeded } from '../../../lab/verdict/result';
import { inWorker, restartWorker } from '../worker-client';
import type { Command } from '../../worker/protocol';
import { keepVersion } from '../editing';
import { remember } from './history';
import { listenerOf, update } from './run-events';
import { isBusy, useWorkbench } from '../workbench';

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
    ...noFindings(),
    status: 'failed',
    message,
  }));
  inFlight = undefined;
  const { run, series } = useWorkbench.getState();
  if (run?.number !== number) return;
  const result = run.result?.status === 'stopped' && ended.status === 'failed' ? run.result : ended;
  update(number, () => ({ phase: 'done', paused: false, result }));
  remember(run, result);
  if (!succeeded(result) && !(result.status === 'stopped' && result.resumable)) kept = undefined;
  if (result.status === 'failed' && result.diagnostics) useWorkbench.setState({ diagnostics: result.diagnostics });
  if (series) return update(number, () => ({ explained: true }));
  revealFault(result);
  void review(number);
}

/** What is wrong with a run must not stay behind another tab. The stepper is for such faults, and the Model tab has hazards. */
function revealFault(result: Result): void {
  const { rightTab } = useWorkbench.getState();
  const shown = rightTab === 'stepper' || (rightTab === 'model' && result.hazards.length > 0);
  if (!succeeded(result) && result.status !== 'stopped' && !shown) useWorkbench.setState({ rightTab: 'run' });
}

/** The model goes on looking after the first verdict, which it must not delay, and may change it. */
async function review(number: number): Promise<void> {
  for (;;) {
    const before = useWorkbench.getState().run;
    if (before?.number !== number || !before.result || before.result.status === 'stopped') return;
    const revision = await inWorker((api) => api.review()).catch(() => undefined);
    const { run } = useWorkbench.getState();
    if (run?.result !== before.result) return;
    if (!revision) return update(number, () => ({ explained: true }));
    const result = { ...revision, answer: run.result.answer } as Result;
    update(number, () => ({ result }));
    remember(run, result);
    if (!succeeded(result)) kept = undefined;
    if (result.status !== run.result.status) revealFault(result);
  }
}

interface LaunchOptions {
  paused?: boolean;
  message?: unknown;
  /** The user has agreed to wait for the model, however long it takes. */
  patient?: boolean;
}

export async function launch(
  experiment: Experiment,
  { paused = false, message, patient }: LaunchOptions = {},
): Promise<void> {
  const number = ++runs;
  useWorkbench.setState({ run: { number, experiment, phase: 'starting', paused, traces: {} } });
  await inFlight?.catch(() => undefined);
  const { run } = useWorkbench.getState();
  if (run?.number !== number || run.phase === 'done') return;
  kept = number;
  const running = inWorker((api, toMessage) => api.run(toMessage(experiment), proxy(listenerOf(number)), patient));
  if (paused) command('pause');
  if (message !== undefined) deliver(message);
  await finish(number, running);
}

function command(name: Command): void {
  inWorker((api) => api.command(name)).catch(() => undefined);
}

function deliver(message: unknown): void {
  inWorker((api) => api.send(message)).catch(() => undefined);
}

export function startRun(options?: LaunchOptions): Promise<void> {
  stopRun();
  keepVersion('Run');
  return launch(useWorkbench.getState().experiment, options);
}

export function steer(name: 'pause' | 'resume' | 'step'): void {
  const state = useWorkbench.getState();
  if (!isBusy(state)) return void startRun({ paused: true });
  update(state.run!.number, () => ({ paused: name !== 'resume' }));
  command(name);
}

export function stopRun(): void {
  useWorkbench.setState({ series: undefined });
  const { run } = useWorkbench.getState();
  if (!run || run.phase === 'done') return;
  const stopped: Result = { ...noFindings(), status: 'stopped', message: 'Stopped.' };
  update(run.number, () => ({ phase: 'done', paused: false, result: run.result ?? stopped }));
  command('stop');
  const stuck = inFlight;
  setTimeout(() => stuck && inFlight === stuck && restartWorker('Stopped.'), STOP_PATIENCE_MS);
}

/** For a view: a message to the run, which goes on or starts if it has to. */
export function sendToRun(message: unknown): void {
  const { run, experiment } = useWorkbench.getState();
  if (!run || run.experiment !== experiment) return void startRun({ message });
  const reachable = kept === run.number;
  if (reachable && ['starting', 'modelling', 'compiling', 'running'].includes(run.phase)) return deliver(message);
  if (run.phase !== 'done' || inFlight)
    return void Promise.resolve(inFlight).then(
      () => setTimeout(sendToRun, 0, message),
      () => undefined,
    );
  if (!reachable) return void startRun({ message });
  deliver(message);
  update(run.number, () => ({ phase: 'running', result: undefined, answered: undefined, progress: undefined }));
  void finish(
    run.number,
    inWorker((api) => api.resume()),
  );
}
