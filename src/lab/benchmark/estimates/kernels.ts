import type { Limit } from '../../../explain/diagnosis';

// Kernels on which the estimate is judged. Each problem is a file with an entry point for each kernel. Those in
// `tuning` were looked at while the estimate was made, and those in `unseen` were not. The labels are model-labelled,
// for an H100, and were written before any of these kernels was timed or estimated.

export type Params = Record<string, unknown>;

export interface LabelledKernel {
  /** Its name, and its entry point unless `passes` has one. */
  name: string;
  /** How many invocations it needs, if not the problem's. */
  over?: (string | number)[];
  params?: Params;
  /** Two where they are too close to call. */
  limit: Limit[];
  /** Whether the file marks the line of its chief waste, and the kernel that is cured of it. */
  waste?: { curedBy?: string };
}

export interface Problem {
  file: string;
  over: (string | number)[];
  params: Params;
  /** With `false`, its kernels differ in their work, and their times are not compared. */
  isOneProblem?: false;
  kernels: LabelledKernel[];
}

function kernel(name: string, limits: Limit | Limit[], more: Partial<LabelledKernel> = {}): LabelledKernel {
  return { name, limit: [limits].flat(), ...more };
}

function wasteful(
  name: string,
  limits: Limit | Limit[],
  curedBy?: string,
  more: Partial<LabelledKernel> = {},
): LabelledKernel {
  return kernel(name, limits, { waste: { curedBy }, ...more });
}

const random = (length: string | number = 'n', range?: [number, number]): Params => ({ length, fill: 'random', range });
const zeros = (length: string | number = 'n'): Params => ({ length, fill: 'zeros' });
const IOTA = { length: 'n', fill: 'iota' };
const ANY_WORD: [number, number] = [0, 2 ** 32];
const [N, SQUARE] = [['n'], ['n', 'n']];
const only = (
  entry: string,
  invocations: unknown[],
  more: Params = {},
  params: Params = {},
): Partial<LabelledKernel> => ({
  params: { passes: [{ entry, invocations, ...more }], ...params },
});

// prettier-ignore
export const PROBLEMS: Problem[] = [
  { file: 'tuning/saxpy', over: N, params: { n: 2 ** 24, buffers: { x: random(), z: random(), y: zeros() } }, kernels: [
    wasteful('stretch', 'cache', 'coalesced', { over: ['n / 32'] }),
    kernel('coalesced', 'memory'),
    wasteful('small_workgroups', 'occupancy', 'coalesced', { over: ['n / 2'] }),
    wasteful('few_workgroups', 'occupancy', 'coalesced', { over: [32 * 256] }),
  ] },
  { file: 'tuning/matrix-vector', over: N, params: { n: 4096, buffers: { a: random('n * n'), x: random(), y: zeros() } }, kernels: [
    wasteful('row_each', 'occupancy', 'workgroup_each'),
    kernel('workgroup_each', 'memory', { over: ['256 * n'] }),
  ] },
  { file: 'tuning/particles', over: N, params: { n: 2 ** 22, buffers: { particles: zeros(), ages: zeros() } }, kernels: [
    wasteful('structs', 'memory', 'arrays'),
    kernel('arrays', ['occupancy', 'cache']),
  ] },
  { file: 'tuning/gather', over: N, isOneProblem: false, params: { n: 2 ** 25, buffers: { scrambled: random('n', [0, 2 ** 25]), ordered: IOTA, table: random(), found: zeros() } }, kernels: [
    wasteful('random', 'memory', 'sorted'),
    kernel('sorted', 'memory'),
    wasteful('in_cache', 'cache', 'in_near_cache'),
    kernel('in_near_cache', 'memory'),
  ] },
  { file: 'tuning/letters', over: N, params: { n: 2 ** 24, buffers: { text: random('n', [0, 26]), counts: zeros(26) } }, kernels: [
    wasteful('in_storage', 'atomics', 'coarsened'),
    wasteful('in_workgroup', 'atomics', 'coarsened'),
    kernel('coarsened', 'memory', { over: ['n / 32'] }),
  ] },
  { file: 'tuning/largest', over: N, params: { n: 2 ** 24, buffers: { items: random('n', ANY_WORD), largest: zeros(1) } }, kernels: [
    wasteful('each_item', 'atomics', 'each_workgroup'),
    kernel('each_workgroup', 'memory', { over: ['n / 16'] }),
  ] },
  { file: 'tuning/degrees', over: N, params: { n: 2 ** 24, buffers: { ends: random('n', [0, 2 ** 20]), degree: zeros(2 ** 20) } }, kernels: [
    wasteful('spread_out', 'atomics'),
  ] },
  { file: 'tuning/mandelbrot', over: SQUARE, params: { n: 2048, buffers: { steps: zeros('n * n') } }, kernels: [
    kernel('in_tiles', 'arithmetic'),
    wasteful('scrambled', 'divergence', 'in_tiles'),
  ] },
  { file: 'tuning/materials', over: N, params: { n: 2 ** 22, buffers: { items: random('n', [0, 0.5]), shaded: zeros() } }, kernels: [
    wasteful('mixed', 'divergence', 'grouped'),
    kernel('grouped', 'arithmetic'),
  ] },
  { file: 'tuning/tile-columns', over: ['n / 8'], params: { n: 2 ** 25, buffers: { items: random(), sums: zeros('n / 8') } }, kernels: [
    wasteful('conflicts', 'workgroup-memory', 'padded'),
    kernel('padded', 'memory'),
  ] },
  { file: 'tuning/product', over: SQUARE, params: { n: 2048, buffers: { a: random('n * n'), b: random('n * n'), c: zeros('n * n') } }, kernels: [
    wasteful('by_columns', 'cache', 'by_rows'),
    wasteful('by_rows', ['arithmetic', 'cache'], 'counted'),
    wasteful('counted', 'cache', 'blocks'),
    wasteful('tiles', 'workgroup-memory', 'blocks'),
    kernel('blocks', ['workgroup-memory', 'arithmetic'], { over: ['n / 4', 'n / 4'] }),
  ] },
  { file: 'tuning/heat', over: ['n', 'n', 'n'], params: { n: 256, buffers: { before: random('n^3'), after: zeros('n^3') } }, kernels: [
    kernel('along', 'memory'),
    wasteful('across', 'cache', 'along'),
  ] },
  { file: 'tuning/checksum', over: N, params: { n: 2 ** 22, sizes: { prime: 65521 }, buffers: { items: random('n', [0, 65521]), mixed: zeros() } }, kernels: [
    wasteful('by_uniform', 'arithmetic', 'by_constant'),
    kernel('by_constant', 'arithmetic'),
  ] },
  { file: 'tuning/walks', over: [2 ** 20], isOneProblem: false, params: { n: 2 ** 25, buffers: { next: random('n', [0, 2 ** 25]), ends: zeros(2 ** 20) } }, kernels: [
    wasteful('few_walkers', 'occupancy', undefined, { over: [1024] }),
    wasteful('many_walkers', 'memory'),
    wasteful('in_step', 'latency'),
  ] },
  { file: 'tuning/smoothing', over: N, params: { n: 256, buffers: { before: random(), after: zeros() } }, kernels: [
    wasteful('one_step', 'dispatches', undefined, only('one_step', N, { repeat: 1000, swap: ['before', 'after'] })),
    wasteful('all_steps', 'occupancy'),
  ] },
  { file: 'tuning/staging', over: ['n / 16'], params: { n: 2 ** 25, buffers: { items: random(), reversed: zeros() } }, kernels: [
    wasteful('oversized', 'occupancy', 'staged', only('staged', ['n / 16'], {}, { overrides: { WORDS: 4096 } })),
    kernel('staged', 'memory'),
  ] },
  { file: 'tuning/search', over: N, params: { n: 2 ** 20, buffers: { sorted: IOTA, keys: random('n', [0, 2 ** 20]), ordered: IOTA, places: zeros() } }, kernels: [
    wasteful('random_keys', 'cache', 'sorted_keys'),
    kernel('sorted_keys', ['arithmetic', 'latency']),
  ] },
  { file: 'tuning/modes', over: N, params: { n: 2 ** 21, buffers: { items: random('8 * n', ANY_WORD), modes: zeros() } }, kernels: [
    wasteful('own_array', 'cache', 'workgroup_array'),
    kernel('workgroup_array', ['workgroup-memory', 'arithmetic']),
  ] },
  { file: 'tuning/moving-average', over: N, params: { n: 2 ** 23, buffers: { samples: random('n + 256'), means: zeros('n / 4'), single: zeros() } }, kernels: [
    wasteful('one_each', 'cache', 'four_each'),
    kernel('four_each', ['cache', 'arithmetic'], { over: ['n / 4'] }),
  ] },
  { file: 'tuning/dot', over: N, params: { n: 2 ** 24, buffers: { x: random(), y: random(), sums: zeros('n / 256') } }, kernels: [
    wasteful('interleaved', 'divergence'),
    kernel('one_lane_adds', ['latency', 'workgroup-memory']),
    kernel('coarsened', 'memory', { over: ['n / 16'] }),
  ] },
  { file: 'tuning/rotate', over: ['n * n'], params: { n: 4096, buffers: { image: random('n * n'), turned: zeros('n * n') } }, kernels: [
    wasteful('flat', 'cache', 'tiled'),
    kernel('tiled', 'memory', { over: ['n', 'n / 4'] }),
  ] },
  { file: 'tuning/scale', over: N, isOneProblem: false, params: { buffers: { x: random(), y: zeros() } }, kernels: [
    kernel('tiny', 'dispatches', only('doubled', N, {}, { n: 1024 })),
    kernel('cached', ['cache', 'dispatches'], only('doubled', N, {}, { n: 2 ** 19 })),
    kernel('large', 'memory', only('doubled', N, {}, { n: 2 ** 23 })),
  ] },

  { file: 'unseen/channels', over: N, params: { n: 2 ** 22, buffers: { image: random('16 * n'), brightness: zeros() } }, kernels: [
    wasteful('interleaved', 'memory', 'planar'),
    kernel('planar', 'memory'),
    wasteful('one_lane', 'occupancy', 'planar'),
  ] },
  { file: 'unseen/shuffle', over: N, params: { n: 2 ** 25, buffers: { items: random(), moved: zeros() } }, kernels: [
    wasteful('bit_reversed', 'memory', 'mirrored'),
    kernel('mirrored', 'memory'),
    wasteful('dealt_to_64', 'cache', 'mirrored'),
  ] },
  { file: 'unseen/clusters', over: N, params: { n: 2 ** 23, buffers: { cluster: random('n', [0, 100]), weight: random('n', [0, 100]), totals: zeros(100) } }, kernels: [
    wasteful('in_storage', 'atomics', 'in_workgroup'),
    kernel('in_workgroup', 'memory', { over: ['n / 64'] }),
  ] },
  { file: 'unseen/refine', over: N, params: { n: 2 ** 22, buffers: { items: random(), refined: zeros() } }, kernels: [
    wasteful('every_sixteenth', 'divergence', 'in_runs'),
    kernel('in_runs', ['arithmetic', 'occupancy']),
  ] },
  { file: 'unseen/forces', over: N, params: { n: 2 ** 17, buffers: { bodies: random(), pulls: zeros() } }, kernels: [
    wasteful('from_storage', 'arithmetic', 'from_tiles'),
    kernel('from_tiles', 'arithmetic'),
  ] },
  { file: 'unseen/orbits', over: N, params: { n: 2 ** 21, sizes: { steps: 500 }, buffers: { starts: random(), ends: zeros() } }, kernels: [
    wasteful('while_loop', 'arithmetic', 'constant_bound'),
    kernel('constant_bound', 'arithmetic'),
    kernel('waves', 'arithmetic'),
  ] },
  { file: 'unseen/decay', over: N, params: { n: 2 ** 24, buffers: { amounts: random() } }, kernels: [
    wasteful('one_step', 'memory', 'four_steps', only('one_step', N, { repeat: 12 })),
    kernel('four_steps', 'memory', only('four_steps', N, { repeat: 3 })),
  ] },
  { file: 'unseen/triangle', over: N, params: { n: 64 * 256, buffers: { rows: zeros('256 * n') } }, kernels: [
    wasteful('one_row', 'dispatches', 'all_rows', only('one_row', N, { repeat: 255, counter: 'row' })),
    wasteful('all_rows', 'occupancy'),
  ] },
  { file: 'unseen/band', over: N, params: { n: 2 ** 21, buffers: { entries: random('32 * n'), x: random(), y: zeros() } }, kernels: [
    wasteful('by_rows', 'cache', 'by_diagonals'),
    kernel('by_diagonals', 'memory'),
  ] },
  { file: 'unseen/butterflies', over: ['n / 16'], params: { n: 2 ** 24, buffers: { signal: random(), spectrum: zeros() } }, kernels: [
    wasteful('transform', 'workgroup-memory', 'padded'),
    kernel('padded', 'workgroup-memory', only('transform', ['n / 16'], {}, { overrides: { PITCH: 17 } })),
  ] },
  { file: 'unseen/darts', over: N, params: { n: 2 ** 19, buffers: { hits: zeros(1) } }, kernels: [
    wasteful('one_counter', 'atomics', 'counted_first'),
    kernel('counted_first', 'arithmetic'),
  ] },
  { file: 'unseen/column-means', over: [2048], params: { n: 16384, buffers: { table: random('2048 * n'), means: zeros('32 * n') } }, kernels: [
    wasteful('column_each', 'occupancy', 'in_parts'),
    kernel('in_parts', 'memory', { over: [2048, 'n / 64'] }),
  ] },
  { file: 'unseen/sharpen', over: SQUARE, params: { n: 4096, buffers: { image: random('n * n'), weights: random(49), filtered: zeros('n * n') } }, kernels: [
    wasteful('direct', ['cache', 'arithmetic']),
    wasteful('swapped', 'cache', 'direct'),
  ] },
  { file: 'unseen/collatz', over: N, params: { n: 2 ** 22, buffers: { lengths: zeros() } }, kernels: [
    wasteful('count_steps', ['arithmetic', 'divergence']),
  ] },
];
