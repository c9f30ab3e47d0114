// The host's half of the schedules that multiply whole panels ahead of time.
import type { Bindings, Kernel } from '../../../gpu/machine';
import type { Overrides } from '../../../wgsl/module';
import type { Job } from '../../workload';
import { type CellTraits, type Extent, type TableSchedule, compileBoth, tileTriangle } from './schedule';

/** A slice of a product has at least this many splits, and a product at most this many slices. */
const MIN_SLICE_SPLITS = 32;
const MAX_SLICES = 64;
/** A narrower panel has too few lanes to load a turn. */
const MIN_PANEL = 16;
/** Workgroups of this many lanes count as one against the numbers in the tuning. */
const FULL_WORKGROUP = 256;

interface PanelShape {
  PANEL: number;
  MARGIN: number;
  LANE_QUADS: number;
}

/**
 * Allocates the products, and returns how to prepare a step whose cells reach into a `diagonal` of panels. That queues
 * the diagonal's product if it `isDue`, and adds the bindings of panels.wgsl.
 */
function attachProducts(
  { machine }: Job<unknown>,
  multiply: Kernel,
  fullWorkgroups: number,
  { PANEL, MARGIN }: PanelShape,
  cellBytes: number,
  largest: Extent,
): (bindings: Bindings, points: number, diagonal: number, isDue: boolean) => Bindings {
  const workgroups = Math.ceil((fullWorkgroups * FULL_WORKGROUP) / multiply.lanes);
  const panelsOn = (points: number, diagonal: number): number => Math.ceil(points / PANEL) - diagonal;
  const slicesOf = (points: number, diagonal: number): number => {
    const [splits, panels] = [(diagonal - 1) * PANEL - 2 * MARGIN, panelsOn(points, diagonal)];
    if (splits <= 0 || panels <= 0) return 0;
    return Math.max(1, Math.floor(Math.min(splits / MIN_SLICE_SPLITS, MAX_SLICES, workgroups / panels)));
  };
  const mostPanels = panelsOn(largest.points, 0);
  const room = Math.max(mostPanels, Math.min(workgroups, mostPanels * MAX_SLICES));
  const products = machine.allocate('products', 2 * room * PANEL ** 2 * cellBytes);
  return (bindings, points, diagonal, isDue) => {
    const [latest, before] = [slicesOf(points, diagonal), slicesOf(points, diagonal - 1)];
    const slices = diagonal % 2 ? [before, latest] : [latest, before];
    const all = {
      ...bindings,
      panels: { slices, diagonal, room },
      products,
      product_quads: products,
      finished: bindings.table,
    };
    if (isDue && latest) machine.dispatch(multiply, all, [panelsOn(points, diagonal), latest]);
    return all;
  };
}

export function workgroupBytesOf({ machine, tuning }: Job<unknown>): number {
  return Math.min(machine.info.limits.workgroupBytes, tuning.table.tileBytes);
}

/** A diagonal of tiles a step, with a lane for each block of 2 × 2 cells. */
export async function byPanels(
  job: Job<unknown>,
  own: Overrides,
  cell: CellTraits,
  { points }: Extent,
): Promise<TableSchedule> {
  const { machine } = job;
  const { panelTile, panelTiles, panelsFrom, panelWorkgroups } = job.tuning.table;
  let tile = panelTile;
  while ((tile / 2) ** 2 > machine.info.limits.lanes || 3 * tile ** 2 * cell.bytes > workgroupBytesOf(job)) tile /= 2;
  // A small table has too few panels to fill the GPU, and a lane has no registers for 8 × 8 large cells.
  const wanted = points < panelsFrom * tile ? 1 : cell.bytes > 4 ? 2 : panelTiles;
  const tiles = Math.max(wanted, MIN_PANEL / tile);
  const shape = { PANEL: tiles * tile, MARGIN: (tiles - 1) * tile, LANE_QUADS: tiles > 2 ? 2 : 1 };
  const overrides = { ...own, ...shape, TILE: tile, READS_TABLE: cell.readsTable };
  const [fill, multiply] = await compileBoth(job, overrides);
  const { steps, cells } = tileTriangle(tile);
  return {
    kernels: [fill, multiply],
    overrides,
    tile,
    steps,
    cells,
    attach(_table, largest) {
      const prepare = attachProducts(job, multiply, panelWorkgroups, shape, cell.bytes, largest);
      return (bindings, row, diagonal) => {
        const sweep = { points: row.points, diagonal, slices: 0 };
        const all = prepare(
          { ...bindings, sweep },
          row.points,
          Math.ceil(diagonal / tiles),
          (diagonal - 1) % tiles === 0,
        );
        machine.dispatch(fill, all, steps(row) - diagonal);
      };
    },
  };
}

/** A kernel that fills the table of band.wgsl. One of its workgroups fills so many cells of so many diagonals. */
export interface BandKernel {
  entry: string;
  cells: number;
  diagonals: number;
  /** The lanes that share a cell. */
  sharers: number;
  /** Allocates buffers of its own. */
  allocate?(largest: Extent): Bindings;
}

/** A diagonal of cells a step. A kernel that fills several is dispatched in the first of their steps. */
export async function byBandKernel(
  job: Job<unknown>,
  own: Overrides,
  cell: CellTraits,
  { entry, cells, diagonals, sharers, allocate }: BandKernel,
): Promise<TableSchedule> {
  const { panelTile, bandWorkgroups } = job.tuning.table;
  const panel = Math.max(MIN_PANEL, panelTile);
  const shape = { PANEL: panel, MARGIN: panel, LANE_QUADS: 1 };
  const overrides = { ...own, ...shape, CELLS: cells, SHARERS: sharers };
  const [fill, multiply] = await compileBoth(job, overrides, entry);
  return {
    kernels: [fill, multiply],
    overrides,
    tile: 1,
    steps: ({ span }) => span,
    cells: ({ points, span }) => span * points - (span * (span + 1)) / 2,
    takesSeveral: true,
    attach(_table, largest) {
      const prepare = attachProducts(job, multiply, bandWorkgroups, shape, cell.bytes, largest);
      const buffers = allocate?.(largest);
      return (bindings, { points }, step) => {
        if (step % diagonals) return;
        const sweep = { points, diagonal: step + 1, slices: 0 };
        const all = prepare(
          { ...bindings, ...buffers, sweep },
          points,
          Math.ceil(sweep.diagonal / panel),
          step % panel === 0,
        );
        job.machine.dispatch(fill, all, Math.ceil((points - sweep.diagonal) / cells));
      };
    },
  };
}

export function byBand(job: Job<unknown>, own: Overrides, cell: CellTraits): Promise<TableSchedule> {
  const { bandLanes, bandSharers, bandInnerSharers } = job.tuning.table;
  const sharers = cell.hasInner ? bandInnerSharers : bandSharers;
  return byBandKernel(job, own, cell, { entry: 'fill', cells: bandLanes / sharers, diagonals: 1, sharers });
}
