export const MAX_RECORDED_COMMANDS = 20_000;

export interface RecordedCommand {
  encode(): void;
  timed: boolean;
}

type RecorderState =
  /** The host has only queued commands so far. */
  | { kind: 'queueing'; commands: RecordedCommand[] }
  /** The host has read or written. What it queues from now on may depend on that, so none of it may be timed. */
  | { kind: 'closed'; commands: RecordedCommand[] }
  | { kind: 'unreplayable' };

/**
 * Records one run of a host program that queues all its timed work and only then reads. Such a run can be replayed
 * many times without the host's part, which times a kernel far shorter than the clock's tick or a readback's delay.
 */
export class CommandRecorder {
  private state: RecorderState = { kind: 'queueing', commands: [] };

  add(command: RecordedCommand): void {
    const { state } = this;
    if (state.kind === 'queueing' && state.commands.length < MAX_RECORDED_COMMANDS) state.commands.push(command);
    else if (state.kind === 'queueing' || command.timed) this.invalidate();
  }

  /** The host reads or writes a buffer, which a replay does not do. */
  close(): void {
    if (this.state.kind === 'queueing') this.state = { ...this.state, kind: 'closed' };
  }

  /** The run cannot be replayed, as when a buffer that its commands may use is freed. */
  invalidate(): void {
    this.state = { kind: 'unreplayable' };
  }

  /** The timed commands with the untimed ones that prepare them, or nothing if there is nothing to replay. */
  get recording(): RecordedCommand[] | undefined {
    const commands = this.state.kind === 'unreplayable' ? [] : this.state.commands;
    const length = commands.findLastIndex(({ timed }) => timed) + 1;
    return length ? commands.slice(0, length) : undefined;
  }
}
