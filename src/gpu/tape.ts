const LONGEST = 20_000;

export interface Recorded {
  command(): void;
  timed: boolean;
}

/**
 * Records a host program that queues all its timed work and only then reads. Such a program can be played many times
 * without the host's part, which times a kernel far shorter than the clock's tick, a readback's delay or the CPU's work on the answer.
 */
export class Tape {
  private commands: Recorded[] | undefined = [];
  private ended = false;

  add(recorded: Recorded): void {
    if (this.ended && !recorded.timed) return;
    if (this.ended || this.commands?.length === LONGEST) this.spoil();
    this.commands?.push(recorded);
  }

  /** Something happened that may only follow the last timed command, such as a read. */
  end(): void {
    this.ended = true;
  }

  spoil(): void {
    this.commands = undefined;
  }

  /** The timed commands with the untimed ones that prepare them, or nothing if the program cannot be replayed. */
  get recording(): Recorded[] | undefined {
    const length = (this.commands?.findLastIndex(({ timed }) => timed) ?? -1) + 1;
    return length ? this.commands!.slice(0, length) : undefined;
  }
}
