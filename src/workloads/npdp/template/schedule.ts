import {
  type Bindings,
  type Buffer,
  DEFAULT_LIMITS,
  type Kernel,
  LimitError,
  type MachineInfo,
} from '../../../gpu/machine';
import { formatBytes, formatCount } from '../../../format/units';
import type { Overrides } from '../../../wgsl/module';
import type { Job } from '../../workload';
import type { Recurrence } from './ladder';

const SHAPE = {
  tile: 32,
  /** Lanes that share a cell of the wavefront. Inner intervals are many, and take all the lanes there are. */
  sharers: 16,
  innerSharers: 32,
  /** A product is cut into slices until it has this many workgroups, but into no more than `slices`. */
  workgroups: 4096,
  slices: 24,
};

/** The host's half of a schedule. */
export interface Schedule {
  kernels: Kernel[];
  overrides: Overrides;
  /** Cells along the side of what one step fills a diagonal of. */
  tile: number;
  cells(points: number): number;
  steps(points: number): number;
  /** Allocates what the schedule needs beside the table, and returns how to queue one step. */
  attach(table: Buffer, most: number): (bindings: Bindings, points: number, step: number) => void;
}

async function byDiagonals(job: Job<unknown>, overrides: Overrides): Promise<Schedule> {
  const fill = await job.compile('fill', { overrides });
  const cellsPerGroup = job.variant === 'lanes' ? 1 : fill.lanes;
  return {
    kernels: [fill],
    overrides,
    tile: 1,
    cells: (points) => points * points,
    steps: (points) => points - 1,
    attach: () => (bindings, points, step) => {
      const sweep = { points, diagonal: step + 1, slices: 0 };
      job.machine.dispatch(fill, { ...bindings, sweep }, Math.ceil((points - sweep.diagonal) / cellsPerGroup));
    },
  };
}

function tileShape({ kind, limits }: MachineInfo, cellBytes: number, hasInner: boolean): [number, number] {
  // The model's small problem has three tiles of the size that the default limits allow.
  const room =
    kind === 'model' ? Math.min(limits.workgroupBytes, DEFAULT_LIMITS.workgroupBytes) : limits.workgroupBytes;
  const fits = (tile: number, sharers: number): boolean =>
    (2 * tile + sharers) * tile * cellBytes <= room && sharers * tile <= limits.lanes;
  let tile = SHAPE.tile;
  while (tile > 4 && !fits(tile, 4)) tile /= 2;
  let sharers = Math.min(tile, kind !== 'gpu' ? 4 : hasInner ? SHAPE.innerSharers : SHAPE.sharers);
  while (!fits(tile, sharers)) sharers /= 2;
  return [tile, sharers];
}

async function byTiles(
  job: Job<unknown>,
  own: Overrides,
  recurrence: Recurrence,
  cellBytes: number,
): Promise<Schedule> {
  const { machine } = job;
  const [tile, sharers] = tileShape(machine.info, cellBytes, recurrence.hasInner);
  const overrides = { ...own, TILE: tile, SHARERS: sharers, READS_TABLE: recurrence.readsTable };
  const [fill, multiply] = await Promise.all(['fill', 'multiply'].map((entry) => job.compile(entry, { overrides })));
  const workgroups = machine.info.kind === 'gpu' ? SHAPE.workgroups : 4;
  const steps = (points: number): number => Math.ceil(points / tile);
  return {
    kernels: [fill, multiply],
    overrides,
    tile,
    steps,
    cells: (points) => (steps(points) * (steps(points) + 1) * tile * tile) / 2,
    attach(table, most) {
      const room = Math.min(steps(most) * SHAPE.slices, Math.max(steps(most), workgroups));
      const products = machine.allocate('products', room * tile * tile * cellBytes);
      return (bindings, points, diagonal) => {
        const tiles = steps(points) - diagonal;
        const inner = Math.max(0, diagonal - 1);
        const wanted = Math.min(inner, SHAPE.slices, Math.floor(room / tiles));
        // As few slices as are equally long.
        const slices = inner && Math.ceil(inner / Math.ceil(inner / wanted));
        const all = { ...bindings, sweep: { points, diagonal, slices }, products };
        if (slices)
          machine.dispatch(multiply, { ...all, table_quads: table, product_quads: products }, [tiles, slices]);
        machine.dispatch(fill, all, tiles);
      };
    },
  };
}

export function compileSchedule(
  job: Job<unknown>,
  overrides: Overrides,
  recurrence: Recurrence,
  cellBytes: number,
): Promise<Schedule> {
  return job.variant === 'tiles' ? byTiles(job, overrides, recurrence, cellBytes) : byDiagonals(job, overrides);
}

/** Refuses a table that one binding cannot hold. `size` puts a number of points in the user's terms. */
export function checkRoom(
  { limits }: MachineInfo,
  bytes: (points: number) => number,
  points: number,
  size: { noun: string; beyond: number },
): void {
  const room = Math.min(limits.bindingBytes, limits.bufferBytes);
  if (bytes(points) <= room) return;
  let most = points;
  while (bytes(most) > room) most--;
  throw new LimitError(
    `The table for ${formatCount(points - size.beyond)} ${size.noun} needs ${formatBytes(bytes(points))}, and a buffer ` +
      `holds ${formatBytes(room)} here. This schedule can take ${formatCount(most - size.beyond)} ${size.noun}.`,
  );
}
