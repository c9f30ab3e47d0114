import { formatBytes, formatCount } from '../../format/units';
import type { Buffer, Machine } from '../../gpu/machine';
import { roundUp } from '../../wgsl/layout';
import { nameLine } from '../../wgsl/source';
import { FIRST_HEAP_OBJECT } from '../host/layout';
import { ERRORS, ERRORS_OF_FAULTS, ErrorState } from './errors';
import { Mailbox } from './mailbox';
import { type Allocation, describeAllocation } from './memory';
import type { Launched } from './messages';
import type { Process } from './process';

/** The sizes of the elements whose `sizeof` is often left out of a copy. */
const ELEMENT_BYTES = [4, 8];

/** The state of the GPU, as one run of a program has made it. */
export class Device {
  readonly machine: Machine;
  readonly errors: ErrorState;
  readonly mailbox: Mailbox;
  /** How many commands have been queued, and the time that the host has spent copying. Events measure both. */
  commands = 0;
  transferMs = 0;
  private commandsFinished = 0;
  private readonly buffers = new Set<Buffer>();
  /** The memory that both sides share, and that kernels have written since the host last waited. */
  private readonly written = new Set<Allocation>();
  private marker?: Buffer;
  /** The copies between the host and each allocation: their bytes in all, and the first one's line. */
  private readonly copies = new Map<string, { allocation: Allocation; bytes: number; place: Allocation['place'] }>();

  constructor(readonly process: Process) {
    this.machine = process.machine;
    this.errors = new ErrorState(process);
    this.mailbox = new Mailbox(this.machine, (label, bytes) => this.allocateBuffer(label, bytes));
  }

  private allocateBuffer(label: string, bytes: number): Buffer {
    const buffer = this.machine.allocate(label, bytes);
    this.buffers.add(buffer);
    return buffer;
  }

  bufferOf(allocation: Allocation): Buffer {
    return (allocation.buffer ??= this.allocateBuffer(
      allocation.name ?? `memory from ${nameLine(allocation.place)}`,
      allocation.bytes,
    ));
  }

  free(allocation: Allocation): void {
    this.process.memory.release(allocation);
    if (allocation.buffer && this.buffers.delete(allocation.buffer)) this.machine.free(allocation.buffer);
  }

  markBusy(): void {
    this.commands++;
  }

  async transferring(transfer: () => Promise<void>): Promise<void> {
    const start = this.process.elapsedMs;
    await transfer();
    this.transferMs += this.process.elapsedMs - start;
  }

  /** Brings the device's copy of an allocation up to date, and makes the host's next touch of it known. */
  handOver(allocation: Allocation): Buffer {
    const { memory } = this.process;
    const buffer = this.bufferOf(allocation);
    if (allocation.ahead === 'host') {
      this.machine.write(buffer, new Uint8Array(memory.view.buffer, allocation.address, roundUp(allocation.bytes, 4)));
      allocation.ahead = undefined;
      memory.setOpen(allocation, false);
    }
    return buffer;
  }

  /** The device's allocations that pointers in an allocation lead to. Words that only look like pointers do no harm. */
  async pointedAtFrom(holder: Allocation): Promise<Set<Allocation>> {
    const words = new Uint32Array(await this.machine.read(this.handOver(holder)));
    const found = new Set<Allocation>();
    for (let high = 1; high < words.length; high += 2) {
      const target = words[high] >= FIRST_HEAP_OBJECT ? this.process.memory.allocations.get(words[high]) : undefined;
      if (target && target.side !== 'host' && !target.freedAt) found.add(target);
    }
    return found;
  }

  noteWritten(allocation: Allocation): void {
    if (allocation.side !== 'both') return;
    Object.assign(allocation, { ahead: 'device', launchedAt: this.process.memory.place });
    this.written.add(allocation);
  }

  private collectMessages(): Promise<void> {
    const { process, errors } = this;
    return this.mailbox.collect({
      findings: process.findings,
      print: (text) => process.print(text),
      onFault(kind) {
        if (kind !== 'divergent-barrier') errors.sticky ||= ERRORS[ERRORS_OF_FAULTS[kind]][0];
      },
    });
  }

  /** Waits for all that is queued, without the program's seeing anything of it. */
  async drain(): Promise<void> {
    await this.machine.read((this.marker ??= this.allocateBuffer('marker', 4)));
  }

  /** Waits for all that is queued. The host then sees what kernels have printed, and written to memory that it shares. */
  async synchronize(): Promise<void> {
    if (this.commandsFinished === this.commands) return;
    this.commandsFinished = this.commands;
    if (this.mailbox.senders.length) await this.collectMessages();
    else if (!this.written.size) await this.drain();
    for (const allocation of this.written) {
      const data = new Uint8Array(await this.machine.read(allocation.buffer!), 0, allocation.bytes);
      new Uint8Array(this.process.memory.view.buffer).set(data, allocation.address);
      allocation.ahead = undefined;
    }
    this.written.clear();
  }

  /** The first launch that may have printed something since the host last waited. */
  get unheardLaunch(): Launched | undefined {
    return this.mailbox.senders.find(({ kernel }) => kernel.prints.length);
  }

  noteCopy([target, source]: (Allocation | undefined)[], bytes: number): void {
    const allocation = target?.side === 'device' ? target : source;
    if (allocation?.side !== 'device' || target?.bytes !== source?.bytes) return;
    const key = `${allocation.id} ${allocation === target}`;
    const earlier = this.copies.get(key) ?? { allocation, bytes: 0, place: this.process.memory.place };
    this.copies.set(key, { ...earlier, bytes: earlier.bytes + bytes });
  }

  reportShortCopies(): void {
    for (const { allocation, bytes, place } of this.copies.values()) {
      if (!ELEMENT_BYTES.includes(allocation.bytes / bytes) || ELEMENT_BYTES.includes(bytes)) continue;
      const message = `The cudaMemcpy at ${nameLine(place)} copies ${formatCount(bytes)} bytes, and ${describeAllocation(allocation)} has ${formatBytes(allocation.bytes)}. Its size is in bytes: is a sizeof missing?`;
      this.process.findings.warn('misuse', place, message);
    }
  }

  dispose(): void {
    for (const buffer of this.buffers) this.machine.free(buffer);
    this.buffers.clear();
  }
}
