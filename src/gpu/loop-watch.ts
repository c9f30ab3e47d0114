import { GUARD_BUDGET, GUARD_REPORT } from '../wgsl/guard';
import { type Place, type Source, placeOfLine } from '../wgsl/source';
import type { Device } from './device';
import { BINDING_ALIGNMENT, type Bindings, type Buffer, MachineError, range } from './machine';

const MODULES = 4;
const WATCHDOG_MS = { gpu: 20_000, software: 300_000 };

export class EndlessLoopError extends MachineError {
  constructor(readonly place: Place) {
    super(`The loop at line ${place.line} of ${place.file} did not end, and was stopped. Check its condition.`);
  }
}

/** The host's side of the loop guard: it sets budgets, hears of spent ones, and gives up on a GPU that hangs all the same. */
export class LoopWatch {
  static readonly REPORT_BYTES = MODULES * BINDING_ALIGNMENT;
  private readonly sources: Source[] = [];

  constructor(
    private readonly device: Device,
    readonly reports: Buffer,
  ) {}

  /** The fewer the invocations, the longer each may loop: the whole dispatch has to end within seconds. */
  bindings(source: Source, invocations: number): Bindings {
    let slot = this.sources.findIndex(({ text }) => text === source.text);
    if (slot < 0) slot = this.sources.push(source) - 1;
    const [turns, most] = this.device.info.kind === 'gpu' ? [2 ** 35, 2 ** 25] : [2 ** 29, 2 ** 21];
    return {
      [GUARD_BUDGET]: Math.min(most, Math.max(2 ** 16, Math.floor(turns / invocations))),
      [GUARD_REPORT]: range(this.reports, slot * BINDING_ALIGNMENT, 4),
    };
  }

  /** Waits for a read of `reports`, and rejects if a loop was stopped. */
  async verify(reading: Promise<ArrayBuffer>): Promise<void> {
    const patience = this.device.info.kind === 'gpu' ? WATCHDOG_MS.gpu : WATCHDOG_MS.software;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const hung = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        this.device.close();
        reject(
          new MachineError(
            `The kernel ran for ${patience / 1000} s and was stopped. Look for a loop that does not end.`,
          ),
        );
      }, patience);
    });
    const lines = new Uint32Array(await Promise.race([reading, hung]).finally(() => clearTimeout(timer)));
    this.sources.forEach((source, slot) => {
      const line = lines[(slot * BINDING_ALIGNMENT) / 4];
      if (line) throw new EndlessLoopError(placeOfLine(source, line));
    });
  }
}
