import { z } from 'zod';
import { cpuRate } from '../../common/cpu-rate';
import { type ExtraTab, type Workload, byFileName } from '../../workload';
import { type TableVariant, byDiagonals, byTiles } from './schedule';

const TEMPLATE_KERNELS = byFileName(
  import.meta.glob('./kernels/*.wgsl', { query: '?raw', import: 'default', eager: true }),
);
const { 'sequential.wgsl': SEQUENTIAL, ...EDITABLE } = TEMPLATE_KERNELS;

export const IN_ORDER_TAB = 'in-order.wgsl';
/** One dispatch has a workgroup for each point, and a square table of words stays within 4 GiB. */
export const MAX_POINTS = 32_768;

/** The template's tabs beside a workload's own. */
export function withTemplate(own: Record<string, string>): Record<string, string> {
  return { ...EDITABLE, ...byFileName(own) };
}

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

export type TableWorkload<Params, Problem, Answer, Picture> = Workload<Params, Problem, Answer, Picture, TableVariant>;

type Shared = Pick<
  TableWorkload<unknown, { recurrence: Recurrence }, unknown, unknown>,
  'variants' | 'problemTabs' | 'unit' | 'tabs' | 'baseline'
>;

/** What the workloads on this template share. Each of the three schedules runs with the `files` of the recurrence. */
export function tableWorkload(files: string[]): Shared {
  return {
    variants: SCHEDULES.map((step) => ({ ...step, files: [...step.files, ...files] })),
    problemTabs: files,
    unit: 'relaxations/s',
    tabs: ({ recurrence }) => recurrence.tabs,
    baseline,
  };
}

export function sizeParam(title: string, least: number, most: number, usual: number): z.ZodDefault<z.ZodInt> {
  const description = 'How many to generate from the seed.';
  return z.int().min(least).max(most).default(usual).meta({ title, description, generated: true });
}

/** The tabs that state a recurrence, and what the template must know of their text. */
export interface Recurrence {
  files: string[];
  /** The text of those, and of the template's tabs that go with them as shipped. */
  texts: Record<string, string>;
  hasInner: boolean;
  readsTable: boolean;
  /** The template's tabs that go with it. */
  tabs: ExtraTab[];
}

export function readRecurrence(files: string[], kernels: Record<string, string>): Recurrence {
  const code = files.map((file) => kernels[file].replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, '')).join('\n');
  const hasInner = /\bfn\s+inner_count\b/.test(code);
  const shared = [
    'table.wgsl',
    ...(hasInner ? [] : ['no-inner.wgsl']),
    'trace.wgsl',
    ...(/\bfn\s+follow\b/.test(code) ? [] : ['follow-best.wgsl']),
  ];
  // The plain order takes the template as shipped, so that no edit of a schedule can reach it.
  const texts = Object.fromEntries([
    ...files.map((file) => [file, kernels[file]]),
    ...shared.map((file) => [file, EDITABLE[file]]),
  ]);
  const inOrder = [SEQUENTIAL, ...Object.values(texts)];
  return {
    files,
    texts,
    hasInner,
    readsTable: hasInner || /\b(cell|table|split_candidate)\b/.test(code),
    tabs: [...shared.map((file) => ({ file })), { file: IN_ORDER_TAB, generated: inOrder.join('\n'), alone: true }],
  };
}

/** The tabs of a recurrence under a variant's schedule as shipped. */
export function moduleOf({ files: [file] }: TableVariant, { texts }: Recurrence): Record<string, string> {
  return { [file]: EDITABLE[file], ...texts };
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
