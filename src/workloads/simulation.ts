/** A program whose step is taken again and again, on buffers that last. `Controls` is what its view sends. */
export interface Simulation<Picture = unknown, Controls = unknown> {
  /** The steps taken so far. */
  readonly frame: number;
  /** Queues one step, which stands for so many seconds. */
  advance(seconds: number, controls?: Controls): Promise<void>;
  /** Queues a frame for `machine.present`, if the view is of a kind that has frames. */
  present(controls?: Controls): void;
  /** What else the view shows. It is asked for a few times a second. */
  picture(controls?: Controls): Promise<Picture>;
  /** As in an `Outcome`. */
  query(request: unknown): Promise<unknown>;
  free(): void;
}
