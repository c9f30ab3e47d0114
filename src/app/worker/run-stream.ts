import { transfer } from 'comlink';
import type { StreamEvent } from './run-controller';

const PROGRESS_MS = 200;
/** Copying an array this large out of a message would hold up the page. */
const LARGE_BYTES = 2 ** 17;
const MAX_LEVELS = 5;
const MAX_FIELDS = 64;

export type Listener = (id: number, event: StreamEvent) => Promise<void> | void;

/** `value` with a copy of each large typed array, whose memory goes into `buffers` to be handed over. The worker keeps the original. */
export function withTransferables(value: unknown, buffers: ArrayBuffer[], levels = MAX_LEVELS): unknown {
  if (ArrayBuffer.isView(value)) {
    if (value.byteLength < LARGE_BYTES) return value;
    const copy = (value as Uint8Array).slice();
    buffers.push(copy.buffer);
    return copy;
  }
  if (!levels || typeof value !== 'object' || !value) return value;
  const inner = (part: unknown): unknown => withTransferables(part, buffers, levels - 1);
  if (Array.isArray(value)) return value.length > MAX_FIELDS ? value : value.map(inner);
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, inner(field)]));
}

/** Passes runs' events to the page in order, and no faster than it can draw them, so that watching does not slow a run. */
export class RunStream {
  private progress?: [id: number, event: StreamEvent & { type: 'progress' }];
  private timer?: ReturnType<typeof setTimeout>;
  private nextFrame?: [id: number, frame: ImageBitmap];
  private showing = false;

  constructor(private readonly listener: Listener) {}

  readonly emit = (id: number, event: StreamEvent): void => {
    if (event.type === 'frame') return void this.show(id, event.frame);
    if (event.type !== 'progress' || id !== this.progress?.[0]) this.flush();
    if (event.type !== 'progress')
      return this.post(id, 'result' in event ? { ...event, result: { ...event.result, answer: undefined } } : event);
    const { points = [], picture } = this.progress?.[1].progress ?? {};
    const merged = { picture: event.progress.picture ?? picture, points: points.concat(event.progress.points ?? []) };
    this.progress = [id, { ...event, progress: { ...event.progress, ...merged } }];
    if (!this.timer) this.tick();
  };

  private post(id: number, event: StreamEvent): void {
    const buffers: ArrayBuffer[] = [];
    void this.listener(id, transfer(withTransferables(event, buffers) as StreamEvent, buffers));
  }

  private tick(): void {
    this.timer = this.progress && setTimeout(() => this.tick(), PROGRESS_MS);
    this.flush();
  }

  private flush(): void {
    if (this.progress) this.post(...this.progress);
    this.progress = undefined;
  }

  /** Frames that come while the page is busy with one are dropped, all but the last. */
  private async show(id: number, frame: ImageBitmap): Promise<void> {
    this.nextFrame?.[1].close();
    this.nextFrame = [id, frame];
    if (this.showing) return;
    this.showing = true;
    while (this.nextFrame) {
      const [run, next]: [number, ImageBitmap] = this.nextFrame;
      this.nextFrame = undefined;
      await this.listener(run, transfer({ type: 'frame', frame: next }, [next]));
    }
    this.showing = false;
  }
}
