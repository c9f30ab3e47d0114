import { type Bindings, type Buffer, type Kernel, range } from '../../../gpu/machine';
import type { Job } from '../../workload';
import { largestOf } from '../../../input/matrix';
import { MAX_SWEEPS, type Problem } from './problem';

const MAX_PIXELS = 48;
const DECADES = 7;

export interface Picture {
  /** The first matrix before any sweep and after each, in shades from 0 to 1. */
  frames: Float32Array[];
  /** Once solved: the vectors one after another, each `side` long, and `side` of them to a matrix. */
  basis?: { vectors: Float32Array; n: number; side: number };
}

/** Takes a small picture of the first matrix after each sweep. */
export class SweepPictures {
  private readonly side: number;
  private readonly frames: Buffer;

  private constructor(
    private readonly job: Job<Problem>,
    private readonly photograph: Kernel,
    private readonly bindings: Bindings,
  ) {
    this.side = Math.min(job.problem.n, MAX_PIXELS);
    this.frames = job.machine.allocate('frames', 4 * (MAX_SWEEPS + 1) * this.side ** 2);
  }

  /** Nothing where nobody watches. */
  static async load(job: Job<Problem>, bindings: Bindings): Promise<SweepPictures | undefined> {
    return job.watched ? new SweepPictures(job, await job.compile('photograph'), bindings) : undefined;
  }

  capture(frame: number): void {
    const { side, frames, job } = this;
    const grid = [Math.ceil(side / 8), Math.ceil(side / 8)] as const;
    job.machine.untimed(() =>
      job.machine.dispatch(this.photograph, { ...this.bindings, frames, film: { side, frame } }, grid),
    );
  }

  async read(lastFrame: number): Promise<Picture> {
    const pixels = this.side ** 2;
    const sizes = new Float32Array(await this.job.machine.read(range(this.frames, 0, 4 * (lastFrame + 1) * pixels)));
    const largest = largestOf(sizes) || 1;
    const shade = (size: number): number => Math.max(0, 1 + Math.log10(size / largest) / DECADES) ** 2;
    return {
      frames: Array.from({ length: lastFrame + 1 }, (_, i) => sizes.subarray(i * pixels, (i + 1) * pixels).map(shade)),
    };
  }
}
