import { ModelMachine } from '../../agpu/model-machine';
import type { Device } from '../../gpu/device';
import { GpuMachine } from '../../gpu/gpu-machine';
import { LoopBudgets } from '../../gpu/loop-budgets';
import { SpentBudgetError } from '../../gpu/loop-watch';
import type { Screen } from '../../gpu/machine';
import { Refusal } from '../../input/refusal';
import type { Simulation } from '../../workloads/simulation';
import type { Plan } from '../experiment/plan';
import { Control } from '../host/control';
import { jobFor } from '../host/host';

export interface FrameRequest {
  /** What the step stands for. Without it no step is taken, and the state is only drawn again. */
  seconds?: number;
  controls?: unknown;
  withPicture?: boolean;
}

export interface FrameReport {
  frame: number;
  picture?: unknown;
  /** Why the program before the last edit has taken over again. */
  revertedBecause?: string;
}

/**
 * Plays programs on a machine of its own, a frame for each request. Every loop keeps its guard. An edit goes on from a
 * copy of the state, so the program before it can take over again just where it was.
 */
export class Player {
  private readonly control = new Control();
  private readonly budgets = new LoopBudgets();
  private readonly machine: GpuMachine | ModelMachine;
  private current?: Simulation;
  private earlier?: Simulation;
  private lastTask: Promise<unknown> = Promise.resolve();
  /** Frames that are under way together fail with one error, which is dealt with once. */
  private handled?: unknown;

  constructor(device: Device | undefined, screen?: Screen) {
    this.machine = device
      ? new GpuMachine(device, { guarded: true, budgets: this.budgets, screen })
      : new ModelMachine({ screen, yieldToEventLoop: () => this.control.yieldToEventLoop() });
  }

  /** Tasks queue their commands one after another. */
  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const done = this.lastTask.then(task);
    this.lastTask = done.catch(() => undefined);
    return done;
  }

  /** Makes a plan the one that plays. Gives whether it goes on from the state so far. */
  load(plan: Plan, { afresh = false } = {}): Promise<boolean> {
    return this.inTurn(async () => {
      const { machine, current } = this;
      const job = jobFor(plan, machine, this.control, true);
      const next = await plan.workload.simulation!.open(job, afresh ? undefined : current);
      this.earlier?.free();
      if (afresh) current?.free();
      [this.earlier, this.current] = [afresh ? undefined : current, next];
      return next.frame > 0;
    });
  }

  /** Goes back to the program and the state before the last edit. Gives whether there was one. */
  revert(): Promise<boolean> {
    return this.inTurn(async () => {
      if (!this.earlier) return false;
      this.current!.free();
      [this.current, this.earlier] = [this.earlier, undefined];
      return true;
    });
  }

  /** Fulfilled once the machine has finished the frame. Several may be under way. */
  async frame({ seconds, controls, withPicture }: FrameRequest): Promise<FrameReport> {
    try {
      const { frame, ended } = await this.inTurn(async () => {
        const simulation = this.current!;
        if (seconds !== undefined) await simulation.advance(seconds, controls);
        simulation.present(controls);
        const looking = withPicture ? simulation.picture(controls) : undefined;
        return { frame: simulation.frame, ended: Promise.all([looking, this.machine.finish()]) };
      });
      return { frame, picture: (await ended)[0] };
    } catch (error) {
      const revertedBecause = await this.recover(error);
      return { frame: this.current!.frame, revertedBecause };
    }
  }

  /** A loop that spent its budget quickly gets a larger one. If it took long, or a formula fails, the last edit is given up. */
  private async recover(error: unknown): Promise<string | undefined> {
    const { machine } = this;
    if (error instanceof Refusal && (await this.revert())) return error.message;
    if (!(error instanceof SpentBudgetError && machine instanceof GpuMachine)) throw error;
    if (error === this.handled) return undefined;
    this.handled = error;
    const goesOn = this.budgets.raise(error);
    if (!goesOn && !(await this.revert())) throw error;
    await this.inTurn(() => machine.forgetSpentBudgets());
    return goesOn ? undefined : error.message;
  }

  query(request: unknown): Promise<unknown> {
    return this.inTurn(() => this.current!.query(request));
  }

  dispose(): void {
    this.control.stop();
    this.machine.dispose();
  }
}
