import { transfer } from 'comlink';
import type { Screen } from '../../gpu/machine';
import type { RunEvent } from '../../lab/run/run';
import { parcel } from './parcel';
import type { Listener } from './protocol';

const UPDATE_MS = 200;

/** Passes a run's events to the page no faster than it can draw them, so that watching does not slow the run. */
export class Relay {
  private waiting?: RunEvent & { type: 'progress' };
  private timer?: ReturnType<typeof setTimeout>;
  private nextFrame?: ImageBitmap;
  private showing = false;

  constructor(private readonly listener: Listener) {}

  readonly onEvent = (event: RunEvent): void => {
    if (event.type !== 'progress') {
      this.flush();
      void this.listener(parcel(event));
      return;
    }
    const { points = [], picture } = this.waiting?.progress ?? {};
    const progress = {
      ...event.progress,
      picture: event.progress.picture ?? picture,
      points: points.concat(event.progress.points ?? []),
    };
    this.waiting = { ...event, progress };
    if (!this.timer) this.tick();
    else if (progress.confirming) this.flush();
  };

  private tick(): void {
    this.timer = this.waiting && setTimeout(() => this.tick(), UPDATE_MS);
    this.flush();
  }

  flush(): void {
    if (this.waiting) void this.listener(parcel(this.waiting));
    this.waiting = undefined;
  }

  /** Frames that come while the page is busy with one are dropped, all but the last. */
  readonly screen: Screen = async (image) => {
    const bitmap = image instanceof ImageBitmap ? image : await createImageBitmap(image);
    this.nextFrame?.close();
    this.nextFrame = bitmap;
    if (this.showing) return;
    this.showing = true;
    while (this.nextFrame) {
      const frame: ImageBitmap = this.nextFrame;
      this.nextFrame = undefined;
      await this.listener(transfer({ type: 'frame', frame }, [frame]));
    }
    this.showing = false;
  };
}
