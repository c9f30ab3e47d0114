import type { GuardedLoop } from '../wgsl/edits/guard';
import { type Budgets, SpentBudgetError } from './loop-watch';

// Windows resets a GPU that is busy for 2 s. So a budget begins at what this GPU does in a fraction of that, and a run
// that spends one begins again with more, for as long as the measured time shows that to be safe.

const FIRST_SECONDS = 0.1;
/** A software adapter is never reset, and is slow at everything. */
const MAX_MS = { gpu: 1000, software: 4000 };
/** Fewer invocations than this do not fill a large GPU, so each is no faster for it. */
const FULL_GPU = 2 ** 17;
/** What one invocation does in half a second on a GPU a hundred times slower than an H100. */
const SINGLE_LANE_SUMS = 2 ** 21;
/** With no more than one warp, a GPU is about as slow as the model. */
const FEW_INVOCATIONS = 32;
const [MIN_GROWTH, MAX_GROWTH] = [1.5, 32];
const MAX_TURNS = 2 ** 32 - 2;

/** The turns that each loop of one run may take. It outlasts the machines on which the run is tried. */
export class LoopBudgets implements Budgets {
  private readonly growth = new Map<string, number>();
  private readonly parallel = new Set<string>();

  turns(name: string, { cost }: GuardedLoop, invocations: number, rate?: number): number {
    if (invocations > FEW_INVOCATIONS) this.parallel.add(name);
    let first = Math.min(2 ** 21, Math.max(2 ** 16, 2 ** 29 / invocations));
    if (rate !== undefined) {
      const sums = rate * FIRST_SECONDS;
      first = Math.min(sums / invocations, Math.max(SINGLE_LANE_SUMS, sums / FULL_GPU)) / cost;
    }
    return Math.min(MAX_TURNS, Math.floor(Math.max(1, Math.floor(first)) * (this.growth.get(name) ?? 1)));
  }

  /** Whether this error is of loops that only a few invocations ever ran. */
  isSerial(error: unknown): error is SpentBudgetError {
    return error instanceof SpentBudgetError && error.loops.every(({ name }) => !this.parallel.has(name));
  }

  /** Raises the budgets that this error says were spent. Gives whether the run is worth another try. */
  raise(error: unknown): boolean {
    if (!(error instanceof SpentBudgetError)) return false;
    const factor = Math.min(MAX_GROWTH, MAX_MS[error.kind] / error.ms);
    const grown = error.loops.map(({ name }) => [name, (this.growth.get(name) ?? 1) * factor] as const);
    if (factor < MIN_GROWTH || grown.some(([, growth]) => growth > MAX_TURNS)) return false;
    for (const [name, growth] of grown) this.growth.set(name, growth);
    return true;
  }
}
