import { cpuRate } from '../../common/cpu-rate';
import { type Workload, byFileName } from '../../workload';
import { byBand, byPanels } from './panels';
import { type Recurrence, TEMPLATE_TABS, namesIn } from './recurrence';
import { type TableVariant, byDiagonals, byTiles } from './schedule';

/** One dispatch has a workgroup for each point, and a square table of words stays within 4 GiB. */
export const MAX_POINTS = 32_768;

/** Step 1 takes a second or two at these sizes, and the later steps are still far apart. */
export const RACE_SIZES = {
  params: { n: 1024 },
  faster: { 3: { n: 2048 }, 10: { n: 4096 } },
  slow: { n: 160 },
  model: { n: 69 },
};

const SCHEDULES: TableVariant[] = [
  {
    id: 'diagonals',
    title: 'A thread per cell',
    summary: 'One dispatch fills one diagonal of the table.',
    files: ['1-diagonals.wgsl'],
    createSchedule: (job, overrides) => byDiagonals(job, overrides, 'lane'),
    modelPoints: () => 69,
  },
  {
    id: 'lanes',
    title: 'Lanes share a cell',
    summary: 'A workgroup shares one cell’s splits, and its lanes read neighbouring words.',
    files: ['2-lanes.wgsl'],
    createSchedule: (job, overrides) => byDiagonals(job, overrides, 'workgroup'),
    modelPoints: () => 69,
  },
  {
    id: 'tiles',
    title: 'Tiles',
    summary: 'The table is cut into tiles, so most of the work becomes a matrix product in registers.',
    files: ['3-tiles.wgsl'],
    createSchedule: byTiles,
    modelPoints: (tile) => 3 * tile + 5,
  },
];

/** Where the splits are all the work. */
export const PANELS: TableVariant = {
  id: 'panels',
  title: 'Panels',
  summary:
    'The product takes a panel of several tiles at once, and in the wavefront each block of 2 × 2 cells has a lane.',
  files: ['4-panels.wgsl', 'panels.wgsl'],
  createSchedule: byPanels,
  modelPoints: () => 69,
};

/** Where a cell has many inner intervals, or the problems are many. */
export const BAND: TableVariant = {
  id: 'band',
  title: 'A band',
  summary: 'The whole GPU fills each diagonal, the far splits are multiplied ahead, and sequences run side by side.',
  files: ['band.wgsl', 'panels.wgsl'],
  createSchedule: byBand,
  modelPoints: () => 69,
};

/** All tabs form one module, so a recurrence that happens to use a name of a step's own cannot run with that step. */
function avoidingClashes(step: TableVariant, kernels: Record<string, string>): TableVariant {
  const own = new Set(step.files.flatMap((file) => namesIn(kernels[file])));
  return {
    ...step,
    unavailable(machine, problem) {
      const shared = (problem as { recurrence: Recurrence }).recurrence.names.find((name) => own.has(name));
      return shared
        ? `its kernels have a '${shared}' of their own. Rename yours.`
        : step.unavailable?.(machine, problem);
    },
  };
}

export type TableWorkload<Params, Problem, Answer, Picture> = Workload<Params, Problem, Answer, Picture, TableVariant>;

type Shared = Pick<
  TableWorkload<unknown, { recurrence: Recurrence }, unknown, unknown>,
  'kernels' | 'variants' | 'problemTabs' | 'unit' | 'tabs' | 'unitCost' | 'baseline'
>;

/** What the workloads on this template share. `own` are a workload's tabs, of which `files` state its recurrence. */
export function tableWorkload(own: Record<string, string>, files: string[], lastSteps = [PANELS]): Shared {
  const unused = [PANELS, BAND]
    .filter(({ id }) => !lastSteps.some((step) => step.id === id))
    .map((step) => step.files[0]);
  const kernels = {
    ...Object.fromEntries(Object.entries(TEMPLATE_TABS).filter(([file]) => !unused.includes(file))),
    ...byFileName(own),
  };
  return {
    kernels,
    variants: [...SCHEDULES, ...lastSteps.map((step) => avoidingClashes(step, kernels))].map((step) => ({
      ...step,
      files: [...step.files, ...files],
    })),
    // One instruction joins the two parts of a split, and one keeps the better.
    unitCost: () => ({ bytes: 0, instructions: 2 }),
    problemTabs: files,
    unit: 'relaxations/s',
    tabs: ({ recurrence }) => recurrence.tabs,
    baseline,
  };
}

/** How many triples i < k < j there are. */
export function relaxations(points: number): number {
  return (points * (points - 1) * (points - 2)) / 6;
}

/** The bare min-plus recurrence, with the mirrored table that a CPU's cache likes. No recurrence does less for a split. */
function baseline(): { name: string; rate: number } {
  const points = 256;
  const table = new Float64Array(points * points);
  const fill = (): number => {
    for (let span = 2; span < points; span++) {
      for (let i = 0, j = span; j < points; i++, j++) {
        let best = Infinity;
        for (let k = i + 1; k < j; k++) {
          const sum = table[i * points + k] + table[j * points + k];
          if (sum < best) best = sum;
        }
        table[i * points + j] = table[j * points + i] = best + Math.sqrt(span + i);
      }
    }
    return relaxations(points);
  };
  return { name: 'min-plus loop, one core', rate: cpuRate(fill) };
}

/** The work of filling a table, in splits. Besides its own splits, a cell costs as much as `perCell` of them. */
export function tableEffort(points: number, perCell = 100): number {
  return points ** 3 / 6 + (perCell * points ** 2) / 2;
}
