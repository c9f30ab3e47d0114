import { formatCount } from '../../../format/units';
import { type Buffer, type Grid, type Kernel, LimitError, range } from '../../../gpu/machine';
import { roundUp } from '../../../wgsl/layout';
import type { Job } from '../../workload';
import type { Problem } from './params';
import { type Stroke, footprintOf } from './strokes';
import { sourceTable } from './waves';

/** The sweeps of one pass of the fused kernel, and of one step of any run. */
export const PASS_SWEEPS = 8;
/** As in residual.wgsl. */
const MEASURED_ROWS = 32;
/** Strips are kept short until there are this many, which fill a large GPU. Longer ones overlap less. */
const ENOUGH_STRIPS = 1024;
const STRIP_ROWS = { least: 8, most: 128 };

export interface State {
  converged: boolean;
  sweeps: number;
  side: number;
  residual: number;
  largest: number;
}

type Kernels = Record<'sweep' | 'pass' | 'measure' | 'judge' | 'layOut' | 'paint', Kernel> & { draw?: Kernel };

function covering({ workgroupSize }: Kernel, width: number, height: number): Grid {
  return [Math.ceil(width / workgroupSize[0]), Math.ceil(height / workgroupSize[1])];
}

/** The two grids on the GPU, their source, and what can be done to them. */
export class Plate {
  readonly pitch: number;
  /** Which grid holds the latest values. */
  private side = 0;
  private readonly grids: Buffer[];
  private readonly buffers: Record<'source' | 'state' | 'peaks' | 'waves' | 'spans' | 'pixels', Buffer>;
  private readonly pictureSide: number;

  private constructor(
    private readonly job: Job<Problem>,
    private readonly kernels: Kernels,
  ) {
    const { machine, problem } = job;
    const { n } = problem;
    this.pitch = roundUp(n + 2, 32);
    const bytes = 4 * this.pitch * (n + 2);
    const room = Math.min(machine.info.limits.bindingBytes, machine.info.limits.bufferBytes);
    if (bytes > room)
      throw new LimitError(
        `This GPU has room for a side of at most ${formatCount(32 * Math.floor(Math.sqrt(room / 4) / 32) - 2)}.`,
      );
    this.pictureSide = { gpu: 512, software: 240, model: n }[machine.info.kind];
    this.grids = [machine.allocate('grid 0', bytes), machine.allocate('grid 1', bytes)];
    this.buffers = {
      source: machine.allocate('source', bytes),
      state: machine.allocate('state', 20),
      peaks: machine.allocate('peaks', 8),
      waves: machine.allocate('waves', 16 * n),
      spans: machine.allocate('spans', 8 * n),
      pixels: machine.allocate('pixels', kernels.draw ? 4 * this.pictureSide ** 2 : 0),
    };
    machine.write(this.buffers.waves, new Float32Array(sourceTable(problem)));
  }

  static async create(job: Job<Problem>): Promise<Plate> {
    const WEIGHT = job.problem.weight;
    const [sweep, pass, measure, judge, layOut, paint, draw] = await Promise.all([
      job.compile('sweep', { overrides: { WEIGHT, SWEEPS: 1 } }),
      job.variant === 'fused' ? job.compile('sweep', { overrides: { WEIGHT, SWEEPS: PASS_SWEEPS } }) : undefined,
      job.compile('measure'),
      job.compile('judge'),
      job.compile('lay_out'),
      job.compile('paint'),
      job.watched ? job.compile('draw') : undefined,
    ]);
    return new Plate(job, { sweep, pass: pass ?? sweep, measure, judge, layOut, paint, draw });
  }

  private dispatch(kernel: Kernel, grid: Grid, more = {}): void {
    const { n } = this.job.problem;
    const { source, state } = this.buffers;
    const [before, after] = [this.grids[this.side], this.grids[1 - this.side]];
    const names = {
      before,
      after,
      before_fours: before,
      after_fours: after,
      source_fours: source,
      new_source: source,
      verdict: state,
    };
    this.job.machine.dispatch(kernel, { ...this.buffers, ...names, plate: { n, pitch: this.pitch }, ...more }, grid);
  }

  reset(): void {
    const { machine, problem } = this.job;
    machine.untimed(() => {
      for (const buffer of [...this.grids, this.buffers.state]) machine.clear(buffer);
      this.dispatch(this.kernels.layOut, covering(this.kernels.layOut, this.pitch, problem.n + 2));
    });
  }

  paint(stroke: Stroke): void {
    const { machine, problem } = this.job;
    const { top, spans, heat, value } = footprintOf(stroke, problem.n);
    const left = Math.min(...spans.filter((_, i) => i % 2 === 0));
    const right = Math.max(...spans.filter((_, i) => i % 2 === 1));
    const brush = { corner: [left, top], rows: spans.length / 2, heat, value };
    machine.write(this.buffers.spans, spans);
    const grid = covering(this.kernels.paint, Math.max(0, right - left + 1), brush.rows);
    machine.untimed(() => this.dispatch(this.kernels.paint, grid, { brush, after: this.grids[this.side] }));
  }

  sweep(count: number): void {
    const { n } = this.job.problem;
    const fused = this.job.variant === 'fused';
    while (count > 0) {
      const sweeps = fused && count >= PASS_SWEEPS ? PASS_SWEEPS : 1;
      const kernel = sweeps > 1 ? this.kernels.pass : this.kernels.sweep;
      if (fused) {
        const across = Math.ceil(this.pitch / 4 / Math.max(1, kernel.lanes - 2 * Math.ceil(sweeps / 4)));
        const rows = Math.min(STRIP_ROWS.most, Math.max(STRIP_ROWS.least, Math.ceil((n * across) / ENOUGH_STRIPS)));
        this.dispatch(kernel, [across, Math.ceil(n / rows)], { strip_rows: rows });
      } else this.dispatch(kernel, covering(kernel, n, n));
      this.side = 1 - this.side;
      count -= sweeps;
    }
  }

  /** Finds the residual. If it is within a positive `tolerance`, nothing changes the grid until `resume`. */
  measure(sweeps: number, tolerance: number): void {
    const { n } = this.job.problem;
    this.dispatch(this.kernels.measure, covering(this.kernels.measure, n, Math.ceil(n / MEASURED_ROWS)));
    this.dispatch(this.kernels.judge, 1, { look: { sweeps, tolerance, side: this.side } });
  }

  /** Goes back to the grid on which the GPU stopped, and lets sweeps act again. */
  resume({ side }: State): void {
    this.side = side & 1;
    this.job.machine.untimed(() => this.job.machine.clear(range(this.buffers.state, 0, 4)));
  }

  async state(): Promise<State> {
    const data = await this.job.machine.read(this.buffers.state);
    const [converged, sweeps, side] = new Uint32Array(data);
    const [residual, largest] = new Float32Array(data, 12);
    return { converged: converged !== 0, sweeps, side, residual, largest };
  }

  show(): void {
    const { machine } = this.job;
    const [{ draw }, side] = [this.kernels, this.pictureSide];
    if (!draw) return;
    machine.untimed(() => this.dispatch(draw, covering(draw, side, side), { picture_side: side }));
    machine.present(this.buffers.pixels, side, side);
  }

  /** Whole rows of the latest grid, the rim counted. */
  rows(first: number, count: number): Promise<Float32Array> {
    return this.rowsOf(this.grids[this.side], first, count);
  }

  private async rowsOf(grid: Buffer, first: number, count: number): Promise<Float32Array> {
    return new Float32Array(await this.job.machine.read(range(grid, 4 * first * this.pitch, 4 * count * this.pitch)));
  }

  /** Takes the grid some sweeps on for as long as `look` runs, which can still read the rows as they were. */
  async ahead(sweeps: number, look: (earlierRows: Plate['rows']) => Promise<void>): Promise<void> {
    const { machine } = this.job;
    const kept = machine.allocate('kept grid', this.grids[0].bytes);
    machine.copy(this.grids[this.side], kept);
    this.sweep(sweeps);
    await look((first, count) => this.rowsOf(kept, first, count));
    machine.copy(kept, this.grids[this.side]);
    machine.free(kept);
  }
}
