import { type Bindings, type Buffer, type Kernel, type Machine, range, type Triple } from '../../gpu/machine';
import { SPLIT_GRID, splitGrid } from '../../wgsl/edits/split-grid';
import { MissingEntryError } from '../../wgsl/reflect';
import { assemble } from '../../wgsl/source';
import { fold } from '../common/grid';
import type { Job } from '../workload';
import type { Dispatcher } from './dispatcher';
import foldIndirect from './fold-indirect.wgsl?raw';
import { dispatchesIn } from './passes';
import type { Schedule } from './schedule';
import type { Reflection } from './tab';

/** An entry point as written, and where it may need one, for a grid that passes the machine's limit. */
interface Compiled {
  whole: Kernel;
  split?: Kernel;
}

/** A real compiler describes a fault better than the parser, and meets it before it looks for the entry point. */
export async function throwFault(
  job: Job<unknown>,
  { file, fault, overrides, translation }: Reflection,
): Promise<void> {
  if (!fault) return;
  if (translation) throw fault;
  throw await job.compile('main', { alone: file, overrides }).then(
    () => fault,
    (error: Error) => (error instanceof MissingEntryError ? fault : error),
  );
}

/** One tab's entry points, which can be dispatched on a grid of any size. */
export class TabKernels implements Dispatcher {
  readonly marker: Buffer;
  private readonly counts: Buffer;
  private readonly grid: Buffer;

  private constructor(
    private readonly machine: Machine,
    private readonly kernels: Map<string, Compiled>,
    private readonly folder?: Kernel,
  ) {
    [this.marker, this.counts, this.grid] = ['marker', 'workgroup counts', 'grid'].map((label) =>
      machine.allocate(label, 12),
    );
  }

  static async compile(job: Job<unknown>, { tab, passes, longestSides }: Schedule): Promise<Dispatcher> {
    const { machine } = job;
    if (tab.translation) return tab.translation.compile(machine, dispatchesIn(passes));
    const limit = machine.info.limits.workgroups;
    const options = { alone: tab.file, overrides: tab.overrides };
    const kernels = new Map<string, Compiled>();
    for (const [entry, side] of longestSides) {
      const whole = await job.compile(entry, options);
      // No indirect count that a word can hold passes the model's limit.
      const split =
        Math.min(side, 2 ** 32 - 1) > limit
          ? await job.compile(entry, { ...options, edit: (source) => splitGrid(source, whole) })
          : undefined;
      kernels.set(entry, { whole, split });
    }
    const folds = [...longestSides].some(([entry, side]) => side === Infinity && kernels.get(entry)!.split);
    const folder = folds ? await machine.compile(assemble({ 'fold.wgsl': foldIndirect }), 'fold') : undefined;
    return new TabKernels(machine, kernels, folder);
  }

  dispatch(entry: string, bindings: Bindings, grid: Triple): void {
    const { whole, split } = this.kernels.get(entry)!;
    if (grid.includes(0)) return this.machine.dispatch(whole, bindings, 0);
    if (Math.max(...grid) <= this.machine.info.limits.workgroups) return this.machine.dispatch(whole, bindings, grid);
    this.machine.dispatch(split!, { ...bindings, [SPLIT_GRID]: grid }, fold(grid[0] * grid[1] * grid[2]));
  }

  /** The counts are taken out of their buffer first, so the kernel may write to it. */
  dispatchIndirect(entry: string, bindings: Bindings, buffer: Buffer): void {
    const { machine, counts, grid } = this;
    const { whole, split } = this.kernels.get(entry)!;
    const asked = range(buffer, 0, counts.bytes);
    if (split) machine.dispatch(this.folder!, { asked, folded: counts, grid }, 1);
    else machine.copy(asked, counts);
    machine.dispatch(split ?? whole, { ...bindings, [SPLIT_GRID]: grid }, { indirect: counts });
  }
}
