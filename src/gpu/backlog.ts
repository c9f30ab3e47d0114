/**
 * Keeps a machine's commands in order while some have to wait, as for a kernel that is still compiling.
 * With nothing waiting, a command runs at once. After a failure none runs, and all reject with its reason.
 */
export class Backlog {
  private last?: Promise<unknown>;
  private closed = false;

  get isEmpty(): boolean {
    return !this.last;
  }

  add<T>(command: () => T, after?: Promise<unknown>): T | Promise<T> {
    if (!this.last && !after) return command();
    const done = Promise.all([this.last, after]).then(() => {
      if (this.closed) throw new Error('The run has ended.');
      const result = command();
      if (this.last === done) this.last = undefined;
      // In a box, so that later commands do not wait for a read to come back.
      return { result };
    });
    this.last = done;
    const outcome = done.then(({ result }) => result);
    // A command that nobody awaits fails again in the next read.
    outcome.catch(() => undefined);
    return outcome;
  }

  close(): void {
    this.closed = true;
  }
}
