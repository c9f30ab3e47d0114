import type { Hazard, Warning } from '../../agpu/report';
import type { Bindings, Buffer, Triple } from '../../gpu/machine';

/** What kernels have said during a run, beside what they wrote to their buffers. */
export interface Heard {
  printed: string;
  hazards: Hazard[];
  warnings: Warning[];
  notes: string[];
  /** Why the answer may differ from that of the language's own compiler. */
  caveats: string[];
}

/** One tab's kernels, compiled for a machine. */
export interface Dispatcher {
  /** A word to read, in order to wait for what has been queued. */
  readonly marker: Buffer;
  dispatch(entry: string, bindings: Bindings, grid: Triple): void;
  /** Without it, passes that need it are refused when they are compiled. */
  dispatchIndirect?(entry: string, bindings: Bindings, counts: Buffer): void;
  /** Starts to listen, and gives a way to ask what has been heard since. */
  listen?(): () => Promise<Heard>;
}
