import { type Buffer, type Machine, range } from '../../gpu/machine';
import type { TranslatedKernel } from '../device/launch-shape';
import type { Findings } from './findings';
import { type Launched, describeFault, printedText, readMessages } from './messages';

const MESSAGE_BYTES = 2 ** 23;
const HAZARDS = {
  assertion: 'crash',
  'stray-pointer': 'out-of-bounds',
  misaligned: 'crash',
  'divergent-barrier': 'divergent-barrier',
} as const;

export function sendsMessages({ prints, faults }: TranslatedKernel): boolean {
  return prints.length + faults.length > 0;
}

export interface Listener {
  findings: Findings;
  print(text: string): void;
  onFault?(kind: keyof typeof HAZARDS): void;
}

/** The buffer in which kernels leave what they print, and their faults. */
export class Mailbox {
  /** The launches that may have sent messages since these were last collected. */
  senders: Launched[] = [];
  private buffer?: Buffer;

  constructor(
    private readonly machine: Machine,
    private readonly allocate: Machine['allocate'] = (label, bytes) => machine.allocate(label, bytes),
  ) {}

  /** Gives the buffer for a launch's messages, and the number that they carry. */
  expect(launch: Launched): { messages: Buffer; number: number } {
    this.buffer ??= this.allocate('messages', MESSAGE_BYTES);
    return { messages: this.buffer, number: this.senders.push(launch) };
  }

  /** Drops whatever has not been collected. */
  empty(): void {
    const { machine, buffer } = this;
    this.senders = [];
    if (buffer) machine.untimed(() => machine.clear(buffer));
  }

  /** Waits for the senders, if there are any. */
  async collect(listener: Listener): Promise<void> {
    const { machine, senders, buffer } = this;
    if (!buffer || !senders.length) return;
    this.senders = [];
    const [used] = new Uint32Array(await machine.read(range(buffer, 0, 4)));
    if (!used) return;
    const filled = range(buffer, 0, Math.min(MESSAGE_BYTES, 4 + 4 * used));
    if (filled.bytes === MESSAGE_BYTES && senders.some(({ kernel }) => kernel.prints.length))
      listener.findings.notes.add(
        'Kernels printed more than there is room for between two waits, so some of it is missing.',
      );
    const words = new Uint32Array(await machine.read(filled), 4);
    machine.untimed(() => machine.clear(filled));
    for (const sent of readMessages(words, senders)) {
      const { message } = sent;
      if (message.kind === 'print') listener.print(printedText({ ...sent, message }));
      else {
        listener.findings.hazard(HAZARDS[message.kind], message.place, describeFault(sent));
        listener.onFault?.(message.kind);
      }
    }
  }
}
