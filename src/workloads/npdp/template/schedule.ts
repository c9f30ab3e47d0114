import { formatBytes, formatCount } from '../../../format/units';
import { type Bindings, type Buffer, type Kernel, LimitError, type MachineInfo } from '../../../gpu/machine';
import type { Overrides } from '../../../wgsl/module';
import { maxBufferBytes } from '../../common/buffers';
import type { Job, Variant } from '../../workload';

const MAX_TILE = 32;
/** A product of tiles is cut into no more slices than this. */
const MAX_SLICES = 24;

/** What a schedule must know of the recurrence. */
export interface CellTraits {
  bytes: number;
  hasInner: boolean;
  readsTable: boolean;
}

/** The points of a row, and the longest interval of it that has a cell. */
export interface Extent {
  points: number;
  span: number;
}

export interface TableVariant extends Variant {
  /** `longest` is the longest single problem. */
  createSchedule(job: Job<unknown>, overrides: Overrides, cell: CellTraits, longest: Extent): Promise<TableSchedule>;
  /** Points that make three workgroups on a diagonal and a ragged tail, where a tile has this side. */
  modelPoints(tile: number): number;
}

/** The host's half of a schedule. */
export interface TableSchedule {
  kernels: Kernel[];
  overrides: Overrides;
  /** Cells along the side of what one step fills a diagonal of. */
  tile: number;
  cells(row: Extent): number;
  steps(row: Extent): number;
  /** Whether a row may hold several problems, which the binding `owners` tells apart. */
  takesSeveral?: boolean;
  /** Allocates what the schedule needs beside the table, and returns how to queue one step. */
  attach(table: Buffer, largest: Extent): (bindings: Bindings, row: Extent, step: number) => void;
}

/** For a table that is the upper triangle of tiles, and fills a diagonal of them in a step. */
export function tileTriangle(tile: number): Pick<TableSchedule, 'steps' | 'cells'> {
  const steps = ({ points }: Extent): number => Math.ceil(points / tile);
  return { steps, cells: (row) => (steps(row) * (steps(row) + 1) * tile * tile) / 2 };
}

export async function byDiagonals(
  job: Job<unknown>,
  overrides: Overrides,
  takesCell: 'lane' | 'workgroup',
): Promise<TableSchedule> {
  const fill = await job.compile('fill', { overrides });
  const cellsPerGroup = takesCell === 'workgroup' ? 1 : fill.lanes;
  return {
    kernels: [fill],
    overrides,
    tile: 1,
    cells: ({ points }) => points * points,
    steps: ({ span }) => span,
    attach:
      () =>
      (bindings, { points }, step) => {
        const sweep = { points, diagonal: step + 1, slices: 0 };
        job.machine.dispatch(fill, { ...bindings, sweep }, Math.ceil((points - sweep.diagonal) / cellsPerGroup));
      },
  };
}

function tileShape({ machine, tuning: { table } }: Job<unknown>, { bytes, hasInner }: CellTraits): [number, number] {
  const { limits } = machine.info;
  const room = Math.min(limits.workgroupBytes, table.tileBytes);
  const fits = (tile: number, sharers: number): boolean =>
    (2 * tile + sharers) * tile * bytes <= room && sharers * tile <= limits.lanes;
  let tile = MAX_TILE;
  while (tile > 4 && !fits(tile, 4)) tile /= 2;
  let sharers = Math.min(tile, hasInner ? table.innerSharers : table.sharers);
  while (!fits(tile, sharers)) sharers /= 2;
  return [tile, sharers];
}

export function compileBoth(job: Job<unknown>, overrides: Overrides, fill = 'fill'): Promise<Kernel[]> {
  return Promise.all([fill, 'multiply'].map((entry) => job.compile(entry, { overrides })));
}

export async function byTiles(job: Job<unknown>, own: Overrides, cell: CellTraits): Promise<TableSchedule> {
  const { machine } = job;
  const [tile, sharers] = tileShape(job, cell);
  const overrides = { ...own, TILE: tile, SHARERS: sharers, READS_TABLE: cell.readsTable };
  const [fill, multiply] = await compileBoth(job, overrides);
  const { workgroups } = job.tuning.table;
  const { steps, cells } = tileTriangle(tile);
  return {
    kernels: [fill, multiply],
    overrides,
    tile,
    steps,
    cells,
    attach(table, largest) {
      const room = Math.min(steps(largest) * MAX_SLICES, Math.max(steps(largest), workgroups));
      const products = machine.allocate('products', room * tile * tile * cell.bytes);
      return (bindings, row, diagonal) => {
        const tiles = steps(row) - diagonal;
        const inner = Math.max(0, diagonal - 1);
        const wanted = Math.min(inner, MAX_SLICES, Math.floor(room / tiles));
        // As few slices as are equally long.
        const slices = inner && Math.ceil(inner / Math.ceil(inner / wanted));
        const all = { ...bindings, sweep: { points: row.points, diagonal, slices }, products };
        if (slices)
          machine.dispatch(multiply, { ...all, table_quads: table, product_quads: products }, [tiles, slices]);
        machine.dispatch(fill, all, tiles);
      };
    },
  };
}

/** Refuses a table that one binding cannot hold. `size` puts a number of points in the user's terms. */
export function checkRoom(
  machine: MachineInfo,
  bytes: (points: number) => number,
  points: number,
  size: { noun: string; beyond: number },
): void {
  const room = maxBufferBytes(machine);
  if (bytes(points) <= room) return;
  let maxPoints = points;
  while (bytes(maxPoints) > room) maxPoints--;
  throw new LimitError(
    `The table for ${formatCount(points - size.beyond)} ${size.noun} needs ${formatBytes(bytes(points))}, and a buffer ` +
      `holds ${formatBytes(room)} here. This schedule can take ${formatCount(maxPoints - size.beyond)} ${size.noun}.`,
  );
}
