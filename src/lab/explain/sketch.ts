import { ModelMachine, type ModelOptions, WORK_PER_SECOND } from '../../agpu/model-machine';
import type { Sampling, WatchedDispatch, Watcher, WorkgroupRun } from '../../agpu/watcher';
import { TUNINGS } from '../../workloads/tuning';
import type { Plan } from '../experiment/plan';
import type { Control } from '../host/control';
import { setUp } from '../host/host';
import { Journal } from './journal';
import { HELD_BYTES } from './snapshots';

// With no GPU, the dispatches of a large run are found by a sketch: the host program runs on the model, which runs only
// the first workgroups of each. The start of every buffer then has data of the right kind, and the rest repeats it.

/** A run that needs no more than this is run whole. */
const WHOLE_BUDGET = WORK_PER_SECOND;
/** Otherwise the k-th dispatch gets this over k, until all have had the total. */
const PART_BUDGET = { first: 0.03 * WORK_PER_SECOND, total: 0.2 * WORK_PER_SECOND };
/** A host program that has no true results may never end. */
const MAX_DISPATCHES = 1e6;

class Sketcher implements Watcher {
  readonly heldBytes = HELD_BYTES;
  /** Whether every workgroup so far has run, on all its data. */
  isWhole = true;
  dispatches = 0;
  private partsFrom?: { work: number; dispatch: number };

  constructor(private readonly workDone: () => number) {}

  beforeDispatch({ grid, bound }: WatchedDispatch): Sampling {
    this.dispatches++;
    if ([...bound.values()].some(({ memory }) => memory.bytes > HELD_BYTES)) this.isWhole = false;
    return { workgroups: this.choose(grid[0] * grid[1] * grid[2]), workLimit: PART_BUDGET.first };
  }

  private *choose(workgroups: number): Generator<number> {
    const start = this.workDone();
    for (let index = 0; index < workgroups; index++) {
      const spent = this.workDone() - start;
      if (index && start + (spent * workgroups) / index > WHOLE_BUDGET) this.isWhole = false;
      if (!this.isWhole) {
        const { work, dispatch } = (this.partsFrom ??= { work: start, dispatch: this.dispatches - 1 });
        if (start - work > PART_BUDGET.total || spent > PART_BUDGET.first / (this.dispatches - dispatch)) return;
      }
      yield index;
    }
    if (this.workDone() > WHOLE_BUDGET) this.isWhole = false;
  }

  afterWorkgroup({ cutOff }: WorkgroupRun): void {
    if (cutOff) this.isWhole = false;
  }
}

export interface Sketch {
  journal: Journal;
  /** The run goes on for as long as its results say, so the journal has only its start. */
  isPartial: boolean;
  dispose(): void;
}

export async function sketchRun(plan: Plan, control: Control, options: ModelOptions): Promise<Sketch> {
  const sketcher = new Sketcher(() => machine.work);
  const yieldToEventLoop = (): Promise<void> => control.yieldToEventLoop();
  const machine: ModelMachine = new ModelMachine({ ...options, watcher: sketcher, yieldToEventLoop });
  const journal = new Journal(machine);
  const isOpenEnded = plan.workload.isOpenEnded?.(plan.problem) ?? false;
  try {
    const program = await setUp(plan, journal.machine, control.unwatched(), false, TUNINGS.gpu);
    machine.startClock();
    let isPartial = false;
    const steps = program();
    while (!isPartial && !(await steps.next()).done) {
      await control.yieldToEventLoop();
      isPartial =
        sketcher.dispatches > MAX_DISPATCHES || (isOpenEnded && !sketcher.isWhole && journal.kinds().length > 0);
    }
    await machine.stopClock();
    return { journal, isPartial: isPartial || (isOpenEnded && !sketcher.isWhole), dispose: () => machine.dispose() };
  } catch (error) {
    machine.dispose();
    throw error;
  }
}
