import type { Buffer } from '../../../gpu/machine';
import type { Job } from '../../workload';
import type { BufferPlan } from '../buffer-plan';
import type { Problem } from '../problem';
import type { TabRunner } from '../tab-runner';
import type { Workspace } from '../workspace';
import { type Drawing, Painter, type Painting } from './painter';

export interface Still {
  width: number;
  height: number;
  rgba: Uint8ClampedArray<ArrayBuffer>;
}

/** With `compared`, there are three stills: expected, actual and their difference. There are none if nothing is expected. */
export interface StillQuery {
  drawing: Drawing;
  compared?: boolean;
}

/** Draws the buffers of a run that has ended, when the view asks. */
export class Stills {
  private readonly painter: Painter;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly job: Job<Problem>,
    private readonly workspace: Workspace,
    private readonly runner: TabRunner,
  ) {
    this.painter = new Painter(job, workspace.data);
  }

  private async read({ pixels, width, height }: Painting): Promise<Still> {
    return { width, height, rgba: new Uint8ClampedArray(await this.job.machine.read(pixels)) };
  }

  private async compare(plan: BufferPlan, drawing: Drawing): Promise<Still[]> {
    const { painter, workspace } = this;
    const { referenceSchedule } = this.job.problem;
    const actual = this.runner.buffer(plan.name);
    const against = async (expected: Buffer): Promise<Still[]> => [
      await this.read(painter.paintImage(plan, expected, drawing)),
      await this.read(painter.paintImage(plan, actual, drawing, expected)),
      await this.read(painter.paintImage(plan, actual, drawing, expected, true)),
    ];
    if (plan.expected) {
      const listed = await workspace.data.create('expected', plan, { values: plan.expected, draws: [] });
      return against(listed).finally(() => workspace.data.free(listed));
    }
    if (!referenceSchedule?.written.has(plan.name)) return [];
    return workspace.aside(referenceSchedule, 'reference ', undefined, (reference) =>
      against(reference.buffer(plan.name)),
    );
  }

  draw({ drawing, compared }: StillQuery): Promise<Still[]> {
    const drawn = this.last.then(async () => {
      const plan = this.job.problem.buffers.find(({ name }) => name === drawing.buffer);
      if (!plan) return [];
      await this.painter.compile();
      if (compared) return this.compare(plan, drawing);
      return [await this.read(this.painter.paint(plan, this.runner.buffer(plan.name), { ...drawing, trail: 0 }))];
    });
    this.last = drawn.catch(() => undefined);
    return drawn;
  }
}
