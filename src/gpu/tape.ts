const LONGEST = 20_000;

/**
 * Records a host program that queues all its work and only then reads. Such a program can be played many times
 * in one submission, which times a kernel far shorter than the clock's tick or a readback's delay.
 */
export class Tape {
  private commands: (() => void)[] | undefined = [];
  private ended = false;

  add(command: () => void): void {
    if (this.ended || this.commands?.length === LONGEST) this.spoil();
    this.commands?.push(command);
  }

  /** Something happened that may only follow the last timed command, such as a read. */
  end(): void {
    this.ended = true;
  }

  spoil(): void {
    this.commands = undefined;
  }

  /** The recorded commands, or nothing if the program cannot be replayed. */
  get recording(): readonly (() => void)[] | undefined {
    return this.commands?.length ? this.commands : undefined;
  }
}
