// A run of a simulation checks one step. What it finds decides whether that program is the one to play.
import { showFrame } from '../../../ui/Presented';
import { isPlaying, useWorkbench } from '../workbench';
import { Playback } from './playback';
import type { RunState } from './reducer';

const EARLIER_PLAYS = 'The kernel before your edit plays on.';

interface Loaded {
  run: RunState;
  /** The preset that it came from. Another one starts afresh. */
  starter: unknown;
}

let playback: Playback | undefined;
/** The run whose verdict is waited for. */
let awaited: { number: number; paused: boolean } | undefined;
let loaded: Loaded | undefined;
let before: Loaded | undefined;

function hasHazards({ result }: RunState): boolean {
  return result!.hazards.length > 0;
}

/** Frees the simulation, and takes it off the page. */
export function closePlay(): void {
  playback?.close();
  playback = awaited = loaded = before = undefined;
  if (useWorkbench.getState().play) {
    useWorkbench.setState({ play: undefined });
    showFrame(undefined);
  }
}

/** Says that a run which has just begun is to play on, if its program is a simulation. */
export function playAfter(number: number, paused = false): void {
  const state = useWorkbench.getState();
  if (!isPlaying(state)) closePlay();
  // The worker starts while the step is checked.
  if (state.resolved?.plays) playback ??= new Playback();
  awaited = { number, paused };
}

/** A simulation whose check the user has paused waits at its first frame. */
export function pauseFirstFrame(paused: boolean): void {
  if (awaited) awaited.paused = paused;
}

async function load(run: RunState, { afresh = false, paused = false } = {}): Promise<void> {
  const used = (playback ??= new Playback());
  const { starter, play } = useWorkbench.getState();
  const isEdit = !afresh && loaded !== undefined && loaded.starter === starter;
  [before, loaded] = [isEdit ? loaded : undefined, { run, starter }];
  used.update({ phase: play?.phase === 'paused' || paused ? 'paused' : 'playing', note: undefined });
  try {
    const isKept = await used.api.loadPlay(run.experiment, { afresh: !isEdit, onModel: run.onModel ?? false });
    if (isEdit && !isKept && play?.frame) used.update({ note: 'The buffers have changed, so it began again.' });
    if (!isKept && useWorkbench.getState().play?.phase === 'paused') used.step();
    if (used.isOpen) used.show();
  } catch (error) {
    if (!isEdit) return used.fail((error as Error).message);
    [loaded, before] = [before, undefined];
    used.update({ note: `${(error as Error).message} ${EARLIER_PLAYS}` });
  }
}

/** Hears each result of a run: the first, and those that the model revises. */
export function followResult(run: RunState): void {
  if (loaded?.run.number === run.number) {
    const isSpoilt = before && hasHazards(run) && !hasHazards(before.run);
    loaded = isSpoilt ? before : { ...loaded, run };
    if (!isSpoilt) return;
    before = undefined;
    void playback!.api.revertPlay().then(() => playback?.show());
    return playback!.update({ note: `The edit has a hazard. ${EARLIER_PLAYS}` });
  }
  if (awaited?.number !== run.number) return;
  const { paused } = awaited;
  awaited = undefined;
  const { resolved, starter } = useWorkbench.getState();
  const hasRun = run.answered !== undefined && run.result!.status !== 'failed';
  const protects = loaded !== undefined && loaded.starter === starter;
  if (!hasRun && protects) playback!.update({ note: `The edit does not run. ${EARLIER_PLAYS}` });
  else if (!hasRun || !resolved?.plays) closePlay();
  else if (protects && hasHazards(run) && !hasHazards(loaded!.run))
    playback!.update({ note: `The edit has a hazard. ${EARLIER_PLAYS}` });
  else void load(run, { paused });
}

export function controlPlay(command: 'pause' | 'resume' | 'step'): void {
  playback!.update({ phase: command === 'resume' ? 'playing' : 'paused' });
  if (command === 'step') playback!.step();
}

export function stopPlay(): void {
  awaited = before = undefined;
  if (useWorkbench.getState().play) playback!.stop();
  else closePlay();
}

/** From the first frame again. */
export function restartPlay(): void {
  if (loaded) void load(loaded.run, { afresh: true });
}

export function queryPlay(request: unknown): Promise<unknown> {
  return playback?.isOpen
    ? playback.api.queryPlay(request)
    : Promise.reject(new Error('It has stopped. Press Run again.'));
}
