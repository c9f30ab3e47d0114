import { GUARD_BUDGET, GUARD_REPORT } from '../wgsl/guard';
import { NO_BUDGET } from '../wgsl/loops';
import type { Place } from '../wgsl/source';
import type { Device } from './device';
import { type Bindings, type Buffer, MachineError } from './machine';

const WATCHDOG_MS = { gpu: 20_000, software: 300_000 };

export function spentBudgetMessage({ file, line }: Place, where: string): string {
  return `The loop at line ${line} of ${file} was stopped when its budget ran out ${where}. If it should have ended by then, check its condition. If it is just long, choose a smaller size, share its work among more invocations or passes, or write "${NO_BUDGET}" on its line.`;
}

export class EndlessLoopError extends MachineError {
  constructor(readonly place: Place) {
    super(`The loop at line ${place.line} of ${place.file} did not end, and was stopped. Check its condition.`);
  }
}

/** The host's side of the loop guard: it sets budgets, hears of spent ones, and gives up on a GPU that hangs all the same. */
export class LoopWatch {
  /** A loop reports its place in this list, counted from 1. */
  private readonly loops: Place[] = [];

  constructor(
    private readonly device: Device,
    readonly report: Buffer,
  ) {}

  /** The fewer the invocations, the longer each may loop: the whole dispatch has to end within seconds. */
  bindings(loops: Place[], invocations: number): Bindings {
    if (!this.loops.includes(loops[0])) this.loops.push(...loops);
    const [turns, most] = this.device.info.kind === 'gpu' ? [2 ** 35, 2 ** 25] : [2 ** 29, 2 ** 21];
    const budget = Math.min(most, Math.max(2 ** 16, Math.floor(turns / invocations)));
    return { [GUARD_BUDGET]: [budget, this.loops.indexOf(loops[0]) + 1], [GUARD_REPORT]: this.report };
  }

  /** Waits for a read of `report`, and rejects if a loop was stopped. */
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
    const [loop] = new Uint32Array(await Promise.race([reading, hung]).finally(() => clearTimeout(timer)));
    if (loop) throw new EndlessLoopError(this.loops[loop - 1]);
  }
}
