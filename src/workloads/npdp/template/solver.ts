import { formatCount } from '../../../format/units';
import { type Bindings, type Buffer, type Kernel, range } from '../../../gpu/machine';
import { type HostValue, pack } from '../../../wgsl/layout';
import type { Overrides } from '../../../wgsl/module';
import { upload } from '../../common/buffers';
import { workgroupsFor } from '../../common/grid';
import { slices } from '../../common/slices';
import type { Job, Progress } from '../../workload';
import { type CellType, type GatheredCells, cellTypeOf, gatherCells } from './cells';
import { relaxations } from './ladder';
import { IN_ORDER_TAB, type Recurrence } from './recurrence';
import { type TableSchedule, type TableVariant, checkRoom } from './schedule';
import { type TablePicture, pointAt, sideOf, stepOf } from './table-picture';

/** A trace takes at most this many steps for each point. */
const STEPS_PER_POINT = 4;
const STEP_BYTES = 16;
const TASK_BYTES = 12;
const SHORT_TRACE_LANES = 128;

/** One decision of a traced solution. */
export interface TracedInterval {
  i: number;
  j: number;
  goal: number;
  option: number;
}

/** One table to fill, with the bindings that are its alone. */
export interface Instance {
  points: number;
  bindings?: Bindings;
}

export interface Solution {
  /** The parts of the cell for the whole row. */
  root: number[];
  /** Outer before inner, left before right. */
  steps: TracedInterval[];
}

/** A kernel that reads `data` and fills one buffer, from zeros, before the table is filled. */
export interface Prelude {
  file: string;
  entry: string;
  invocations: number;
  /** The buffer, and the names under which kernels bind it. */
  output: { label: string; bytes: number; names: string[] };
  uniforms: Bindings;
}

export interface SolverOptions {
  recurrence: Recurrence;
  /** They share one table, which holds the last of them in the end. */
  instances: Instance[];
  /** What the user counts, and how many more points there are than those. */
  size: { noun: string; beyond: number };
  /** The recurrence's storage buffers, packed as it declares them. */
  data: Record<string, HostValue>;
  prelude?: Prelude;
  overrides?: Overrides;
  /** A cell as one number, for the picture. */
  shade(parts: number[]): number;
}

function uploadData(job: Job<unknown>, kernels: Kernel[], data: Record<string, HostValue>): Record<string, Buffer> {
  const declared = kernels.flatMap(({ bindings }) => bindings);
  const entries = Object.entries(data).map(([name, value]): [string, Buffer] => {
    const layout = declared.find((binding) => binding.name === name)?.layout;
    const count = layout?.kind === 'array' && !layout.count ? Math.max(1, (value as HostValue[]).length) : 1;
    const view = new DataView(new ArrayBuffer((layout?.size ?? 4) * count));
    if (layout) pack(layout, value, view, 0, () => undefined);
    return [name, upload(job.machine, name, view)];
  });
  return Object.fromEntries(entries);
}

/** A recurrence compiled with the run's schedule, and its table. */
export class Solver {
  /** What every kernel is given. */
  private readonly bindings: Bindings;
  readonly last: Instance;
  private readonly table: Buffer;
  private readonly preludeOutput?: Buffer;
  private readonly solution: Buffer;
  private readonly queueStep: ReturnType<TableSchedule['attach']>;

  private constructor(
    readonly job: Job<unknown, TableVariant>,
    readonly options: SolverOptions,
    readonly type: CellType,
    private readonly schedule: TableSchedule,
    private readonly kernels: Record<'gather' | 'long' | 'short', Kernel> & { prelude?: Kernel },
    /** Only for a recurrence that the user has edited: it fills the table on one thread, for the check. */
    readonly inOrder?: Kernel,
  ) {
    const { machine } = job;
    const maxPoints = Math.max(...options.instances.map(({ points }) => points));
    const bytes = (points: number): number => schedule.cells(points) * type.bytes;
    checkRoom(machine.info, bytes, maxPoints, options.size);
    const table = (this.table = machine.allocate('table', bytes(maxPoints)));
    const { output, uniforms } = options.prelude ?? {};
    this.preludeOutput = output && machine.allocate(output.label, output.bytes);
    this.last = options.instances.at(-1)!;
    this.solution = machine.allocate('solution', (STEPS_PER_POINT * maxPoints + 1) * STEP_BYTES);
    this.queueStep = schedule.attach(table, maxPoints);
    this.bindings = {
      ...uploadData(job, [...schedule.kernels, ...Object.values(kernels)], options.data),
      ...uniforms,
      ...Object.fromEntries(output?.names.map((name) => [name, this.preludeOutput!]) ?? []),
      table,
      waiting: machine.allocate('waiting', maxPoints * TASK_BYTES),
      set_aside: machine.allocate('set_aside', maxPoints * TASK_BYTES),
    };
  }

  static async create(job: Job<unknown, TableVariant>, options: SolverOptions): Promise<Solver> {
    const { limits } = job.machine.info;
    const prelude = options.prelude && { prelude: await job.compile(options.prelude.entry) };
    const type = cellTypeOf(await job.compile('gather', { overrides: options.overrides }));
    const schedule = await job.variant.createSchedule(job, options.overrides ?? {}, { ...options.recurrence, ...type });
    const lanes = Math.min(job.tuning.table.traceLanes, limits.lanes, limits.workgroupBytes / (4 * type.bytes));
    const compile = (entry: string, width: number): Promise<Kernel> =>
      job.compile(entry, { overrides: { ...schedule.overrides, TRACE_LANES: width } });
    const [gather, long, short] = await Promise.all([
      compile('gather', lanes),
      compile('trace_long', lanes),
      compile('trace_short', Math.min(lanes, SHORT_TRACE_LANES)),
    ]);
    const inOrder = options.recurrence.files.some((file) => job.edited.has(file))
      ? await job.compile('fill_in_order', { alone: IN_ORDER_TAB, overrides: options.overrides })
      : undefined;
    return new Solver(job, options, type, schedule, { gather, long, short, ...prelude }, inOrder);
  }

  freeTable(): void {
    this.job.machine.free(this.table);
  }

  get work(): number {
    return this.options.instances.reduce((sum, { points }) => sum + relaxations(points), 0);
  }

  bindingsOf({ points, bindings }: Instance): Bindings {
    return { ...this.bindings, ...bindings, sweep: { points, diagonal: 0, slices: 0 } };
  }

  /** Cells of the table that was filled last. `pairs` is a flat list of i and j. */
  gather(pairs: number[], instance = this.last): Promise<GatheredCells> {
    return gatherCells(this.job.machine, this.kernels.gather, this.type, this.bindingsOf(instance), pairs);
  }

  private async trace(instance: Instance): Promise<Solution> {
    const { machine } = this.job;
    const { points } = instance;
    const solution = range(this.solution, 0, (STEPS_PER_POINT * points + 1) * STEP_BYTES);
    const bindings = { ...this.bindingsOf(instance), solution };
    machine.clear(range(solution, 0, STEP_BYTES));
    machine.dispatch(this.kernels.long, bindings, 1);
    machine.dispatch(this.kernels.short, bindings, Math.ceil(points / 32));
    const [bytes, root] = await Promise.all([machine.read(solution), this.gather([0, points - 1], instance)]);
    const words = new Uint32Array(bytes);
    const steps = Array.from({ length: Math.min(words[0], STEPS_PER_POINT * points) }, (_, index) => {
      const [i, j, goal, option] = words.subarray(4 * index + 4);
      return { i, j, goal, option };
    });
    return { root: root(0), steps: steps.sort((a, b) => a.i - b.i || b.j - a.j || a.goal - b.goal) };
  }

  private async picture(instance: Instance, done: number): Promise<TablePicture> {
    const { points } = instance;
    const { tile } = this.schedule;
    const side = sideOf(points);
    const pairs: number[] = [];
    const places: number[] = [];
    for (let place = 0; place < side * side; place++) {
      const [i, j] = [pointAt(points, Math.floor(place / side)), pointAt(points, place % side)];
      if (i >= j || stepOf(tile, i, j) > done) continue;
      pairs.push(i, j);
      places.push(place);
    }
    const cells = await this.gather(pairs, instance);
    const values = new Float64Array(side * side).fill(NaN);
    places.forEach((place, index) => (values[place] = this.options.shade(cells(index))));
    return { points, side, values, tile };
  }

  private queuePrelude(): void {
    const { job, options, kernels } = this;
    if (!kernels.prelude) return;
    job.machine.clear(this.preludeOutput!);
    const grid = workgroupsFor(kernels.prelude, options.prelude!.invocations);
    job.machine.dispatch(kernels.prelude, this.bindingsOf(this.last), grid);
  }

  /** Fills and traces every instance. `show` makes the workload's picture from that of the table. */
  async *solve<Picture>(
    show: (table: TablePicture) => Picture,
  ): AsyncGenerator<Progress<Picture>, { solutions: Solution[]; table?: TablePicture }> {
    const { job, schedule, work } = this;
    const { instances } = this.options;
    const solutions: Solution[] = [];
    this.queuePrelude();
    const steps = instances.reduce((sum, { points }) => sum + schedule.steps(points), 0);
    let [index, step, finishedWork] = [0, 0, 0];
    const queue = async (_: number, count: number): Promise<{ table?: TablePicture; work: number }> => {
      const traces: Promise<unknown>[] = [];
      for (let queued = 0; queued < count; queued++) {
        if (step === schedule.steps(instances[index].points)) {
          finishedWork += relaxations(instances[index++].points);
          step = 0;
        }
        const [at, instance] = [index, instances[index]];
        this.queueStep(this.bindingsOf(instance), instance.points, step++);
        if (step < schedule.steps(instance.points)) continue;
        traces.push(this.trace(instance).then((solution) => (solutions[at] = solution)));
      }
      // The diagonal a share s of the way has splits in proportion to s (1 - s). This is the integral.
      const share = step / schedule.steps(instances[index].points);
      const done = finishedWork + relaxations(instances[index].points) * share ** 2 * (3 - 2 * share);
      const [table] = await Promise.all([
        job.watched ? this.picture(instances[index], step) : undefined,
        job.machine.read(range(this.solution, 0, 4)),
        ...traces,
      ]);
      return { table, work: done };
    };
    let table: TablePicture | undefined;
    for await (const { done, summary } of slices(job, { steps, queue })) {
      table = summary.table;
      yield {
        label: `Diagonal ${formatCount(done)} of ${formatCount(steps)}`,
        fraction: work ? summary.work / work : 1,
        work: summary.work,
        picture: table && show(table),
      };
    }
    return { solutions, table };
  }
}
