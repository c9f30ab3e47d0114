import { type Remote, wrap } from 'comlink';
import { showFrame } from '../../../ui/Presented';
import type { PlayState } from '../../../ui/view';
import type { playApi } from '../../worker/play-api';
import { useWorkbench } from '../workbench';

const REPORT_MS = 250;
const RATE_MS = 1000;
/** A slow frame stands for no more time than this, so that nothing jumps. */
const MAX_STEP_SECONDS = 0.1;
const SINGLE_STEP_SECONDS = 1 / 60;
/** Frames that a GPU may have under way, so that it need not wait for the page. */
const FRAMES_AHEAD = 3;
/** With frames slower than this, more than one under way would only make the pointer lag. */
const QUICK_FRAME_MS = 120;
/** A frame that has not ended this long after Stop is cut off. */
const STOP_MS = 150;

let controls: unknown;
let hasView = false;

/** What the view sends. The latest goes with every frame. */
export function steer(latest: unknown): void {
  controls = latest;
  hasView = true;
}

/** The view is off the page. Its last controls hold until the next program, which may have other settings. */
export function leaveControls(): void {
  hasView = false;
}

/** Asks a worker for a frame whenever the screen can show one, and keeps the workbench's `play` up to date. */
export class Playback {
  private readonly worker = new Worker(new URL('../../worker/lab.worker.ts', import.meta.url), { type: 'module' });
  readonly api: Remote<typeof playApi> = wrap(this.worker);
  private animation?: number;
  private isClosed = false;
  private underWay = 0;
  private ended = 0;
  private latencyMs = Infinity;
  private stepsWanted = 0;
  private lastStepAt = 0;
  /** The controls with which the state has been drawn and reported, while it stands still. */
  private drawn?: { controls: unknown };
  private askedAt = 0;
  private counted = { at: 0, frame: 0 };

  constructor() {
    void this.api.prepareToPlay();
    this.worker.addEventListener('error', () => this.fail('The simulation’s worker crashed. Press Run again.'));
  }

  get isOpen(): boolean {
    return !this.isClosed;
  }

  update(changes: Partial<PlayState>): void {
    const { play = { phase: 'playing', frame: 0 } } = useWorkbench.getState();
    if (this.isOpen) useWorkbench.setState({ play: { ...play, ...changes } });
  }

  /** Starts asking for frames, or goes on, once the worker has a new program. */
  show(): void {
    if (!hasView) controls = undefined;
    this.drawn = undefined;
    this.askedAt = 0;
    this.animation ??= requestAnimationFrame((now) => this.tick(now));
  }

  step(): void {
    this.stepsWanted++;
  }

  private tick(now: number): void {
    this.animation = requestAnimationFrame((next) => this.tick(next));
    const { play, run } = useWorkbench.getState();
    // The step that is being timed has the GPU to itself.
    const isTiming = (run?.phase === 'running' || run?.phase === 'timing') && !run.onModel;
    const isPlaying = play?.phase === 'playing' && !isTiming;
    if (!isPlaying) this.counted.at = 0;
    if (isTiming || this.underWay >= (this.latencyMs < QUICK_FRAME_MS ? FRAMES_AHEAD : 1)) return;
    if (isPlaying) {
      void this.request(Math.min(MAX_STEP_SECONDS, (now - this.lastStepAt) / 1000), true);
      this.lastStepAt = now;
    } else if (this.stepsWanted) {
      this.stepsWanted--;
      void this.request(SINGLE_STEP_SECONDS, false);
    } else if (!this.drawn || this.drawn.controls !== controls) void this.request(undefined, false);
  }

  private async request(seconds: number | undefined, isPlaying: boolean): Promise<void> {
    const start = performance.now();
    const isReported = !isPlaying || start - this.askedAt > REPORT_MS;
    if (isReported) this.askedAt = start;
    this.drawn = isPlaying ? undefined : { controls };
    this.underWay++;
    try {
      const { image, frame, picture, revertedBecause } = await this.api.playFrame({
        seconds,
        controls,
        withPicture: isReported,
      });
      if (this.isClosed) return image?.close();
      this.latencyMs = performance.now() - start;
      if (image) showFrame(image);
      if (revertedBecause) this.update({ note: `${revertedBecause} The kernel before your edit plays on.` });
      if (picture) this.update({ frame, picture, ...(isPlaying && this.measureRate(frame)) });
    } catch (error) {
      this.fail((error as Error).message);
    } finally {
      this.underWay--;
      this.ended++;
    }
  }

  /** Over the last second or so. */
  private measureRate(frame: number): Pick<PlayState, 'rate'> {
    const [before, at] = [this.counted, performance.now()];
    const isContinuous = before.at > 0 && frame > before.frame;
    if (isContinuous && at - before.at < RATE_MS) return {};
    this.counted = { at, frame };
    return isContinuous ? { rate: (1000 * (frame - before.frame)) / (at - before.at) } : {};
  }

  /** The last frame stays. The state does too, and can be looked at, unless ending a long frame takes the worker with it. */
  stop(): void {
    this.stepsWanted = 0;
    this.update({ phase: 'stopped' });
    const awaited = this.ended + this.underWay;
    setTimeout(() => this.ended < awaited && this.close(), STOP_MS);
  }

  fail(note: string): void {
    this.update({ phase: 'stopped', note });
    this.close();
  }

  close(): void {
    this.isClosed = true;
    if (this.animation !== undefined) cancelAnimationFrame(this.animation);
    this.worker.terminate();
  }
}
