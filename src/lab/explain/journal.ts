import type { Bindings, Buffer, Grid, Kernel, Machine } from '../../gpu/machine';
import { isBuffer, isIndirect } from '../../gpu/rules';
import { hash } from '../../workloads/common/random';
import { type RecordedMachine, type Snapshot, Snapshots } from './snapshots';

/** When one kind of dispatch has this many stretches, neighbours are joined in pairs. */
const MAX_STRETCHES = 12;

/** One dispatch, with all that the model needs to run it again. */
export interface KeptDispatch {
  kernel: Kernel;
  compiledFrom: Parameters<Machine['compile']>;
  buffers: Record<string, Snapshot>;
  values: Bindings;
  grid: Exclude<Grid, { indirect: Buffer }> | Snapshot;
}

/** Like dispatches that follow each other, and one of them. */
export interface Stretch {
  dispatches: number;
  /** In all of them. An indirect dispatch has none here. */
  workgroups: number;
  kept: KeptDispatch;
}

/** The dispatches of one kernel whose grids are of about one size. */
interface Kind {
  stretches: Stretch[];
  /** How many dispatches a new stretch has, and those so far of the one that is growing. */
  length: number;
  growing: Omit<Stretch, 'kept'> & Partial<Stretch>;
}

/** Whether a kept grid is an indirect one, whose sides are in a buffer. */
export function isSnapshot(grid: KeptDispatch['grid']): grid is Snapshot {
  return typeof grid === 'object' && 'of' in grid;
}

/** The data that running these stretches again takes. */
export function snapshotsOf(stretches: Stretch[]): Set<Snapshot> {
  return new Set(
    stretches.flatMap(({ kept: { buffers, grid } }) => [
      ...Object.values(buffers),
      ...(isSnapshot(grid) ? [grid] : []),
    ]),
  );
}

/** One stretch for several. Its dispatch is from their middle. */
export function joined(stretches: Stretch[]): Stretch {
  const sum = (name: 'dispatches' | 'workgroups'): number => stretches.reduce((total, each) => total + each[name], 0);
  return { dispatches: sum('dispatches'), workgroups: sum('workgroups'), kept: stretches[stretches.length >> 1].kept };
}

/**
 * What a run queued while it was on the clock. It counts every dispatch, and keeps a few that are spread evenly over
 * the run, with the data that they found. Its size grows with the number of kernels, and not with the run's length.
 */
export class Journal {
  readonly snapshots: Snapshots;
  readonly transfers = { count: 0, bytes: 0 };
  /** How often the clock was started again, after work that is not timed. */
  restarts = 0;
  /** For the host program, in place of the machine. */
  readonly machine: Machine;
  private readonly compiled = new Map<Kernel, { from: KeptDispatch['compiledFrom']; kinds: Map<number, Kind> }>();
  private isClosed = false;
  private isInterrupted = false;

  constructor(private readonly inner: RecordedMachine) {
    this.snapshots = new Snapshots(inner);
    const heard: Partial<Machine> = {
      compile: async (...from) => {
        const kernel = await inner.compile(...from);
        this.compiled.set(kernel, { from, kinds: new Map() });
        return kernel;
      },
      dispatch: (kernel, bindings, grid) => {
        if (!this.isClosed) this.beforeDispatch(kernel, bindings, grid);
        inner.dispatch(kernel, bindings, grid);
      },
      untimed: (queue) => {
        this.isInterrupted ||= inner.isTimed;
        inner.untimed(queue);
      },
      write: (target, data) => {
        this.snapshots.written(target);
        inner.write(target, data);
      },
      copy: (source, target) => {
        this.beforeTransfer(target, 2 * source.bytes);
        inner.copy(source, target);
      },
      clear: (target) => {
        this.beforeTransfer(target, target.bytes);
        inner.clear(target);
      },
    };
    this.machine = new Proxy(inner, {
      get: (_, name: keyof Machine) => {
        const member = heard[name] ?? inner[name];
        return typeof member === 'function' ? member.bind(inner) : member;
      },
    });
  }

  /** What is queued from now on, such as repeats for timing, is no part of the run. */
  close(): void {
    this.isClosed = true;
  }

  /** For each kind of dispatch, its stretches in order. */
  kinds(): Stretch[][] {
    return [...this.compiled.values()].flatMap(({ kinds }) =>
      Array.from(kinds.values(), ({ stretches, growing }) => {
        if (growing.kept) return [...stretches, growing as Stretch];
        const last = stretches.at(-1)!;
        return stretches.with(-1, joined([last, { ...growing, kept: last.kept }]));
      }),
    );
  }

  private beforeTransfer(target: Buffer, bytes: number): void {
    this.snapshots.written(target);
    if (this.isClosed || !this.inner.isTimed) return;
    this.transfers.count++;
    this.transfers.bytes += bytes;
  }

  private beforeDispatch(kernel: Kernel, bindings: Bindings, grid: Grid): void {
    if (this.inner.isTimed) {
      this.restarts += Number(this.isInterrupted);
      this.isInterrupted = false;
      this.count(kernel, bindings, grid);
    }
    for (const { name, access } of [...kernel.bindings, ...kernel.textures]) {
      const value = bindings[name];
      if (access.includes('write') && isBuffer(value)) this.snapshots.written(value);
    }
  }

  private count(kernel: Kernel, bindings: Bindings, grid: Grid): void {
    const workgroups = isIndirect(grid) ? 0 : [grid].flat().reduce((all: number, side = 1) => all * side, 1);
    if (!workgroups && !isIndirect(grid)) return;
    const { kinds } = this.compiled.get(kernel)!;
    const size = Math.floor(Math.log2(workgroups) / 3);
    const kind = kinds.get(size) ?? { stretches: [], length: 1, growing: { dispatches: 0, workgroups: 0 } };
    kinds.set(size, kind);
    const { stretches, growing } = kind;
    // A random place, since a fixed one would meet the same step of a schedule that repeats.
    if (growing.dispatches === hash(stretches.length + kind.length) % kind.length)
      growing.kept = this.keep(kernel, bindings, grid);
    growing.workgroups += workgroups;
    if (++growing.dispatches < kind.length) return;
    stretches.push(growing as Stretch);
    kind.growing = { dispatches: 0, workgroups: 0 };
    if (stretches.length === MAX_STRETCHES) this.thin(kind);
  }

  private thin(kind: Kind): void {
    const { stretches, length } = kind;
    kind.length *= 2;
    kind.stretches = Array.from({ length: MAX_STRETCHES / 2 }, (_, k) => {
      const pair = stretches.slice(2 * k, 2 * k + 2);
      return joined(hash(k + length) & 1 ? pair : pair.toReversed());
    });
    this.snapshots.keepOnly(snapshotsOf(this.kinds().flat()));
  }

  private keep(kernel: Kernel, bindings: Bindings, grid: Grid): KeptDispatch {
    const kept: KeptDispatch = {
      kernel,
      compiledFrom: this.compiled.get(kernel)!.from,
      buffers: {},
      values: {},
      grid: isIndirect(grid) ? this.snapshots.take(grid.indirect) : structuredClone(grid),
    };
    for (const { name } of [...kernel.bindings, ...kernel.textures, ...kernel.samplers]) {
      const value = bindings[name];
      if (isBuffer(value)) kept.buffers[name] = this.snapshots.take(value);
      else kept.values[name] = structuredClone(value);
    }
    return kept;
  }
}
