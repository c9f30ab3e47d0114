// The problems on which mutants run. Sizes are ragged, and large ones lie past what a check takes whole.

interface Problem {
  variants: string[];
  params: Record<string, unknown>;
  large?: boolean;
  /** Mutates a step's own file even if an earlier problem has. */
  again?: boolean;
}

interface Ladder {
  workload: string;
  // oxlint-disable-next-line no-explicit-any -- Each workload has its own answer.
  essence?(answer: any): unknown;
  problems: Problem[];
}

/**
 * No edit of these is a fault in itself. `recurrence.wgsl` states the user's own problem. The others choose which trees
 * evolution tries, and any choice is a right one so long as each tree is scored truly.
 */
export const UNMUTATED_FILES = [
  'recurrence.wgsl',
  'breeding.wgsl',
  'chain-rule.wgsl',
  'evolve.wgsl',
  'fit.wgsl',
  'fit-sketches.wgsl',
  'plant-sketches.wgsl',
  'random.wgsl',
  'sketches.wgsl',
  'trees.wgsl',
];
/** Likewise, in the tabs of gp-data that also score trees. */
// prettier-ignore
export const UNMUTATED_FUNCTIONS = ['allowed', 'complexity_of', 'constant_node', 'symbol_node', 'random_constant', 'random_leaf', 'random_function'];

// prettier-ignore
export const STARTER_SIZES: Record<string, number> = {
  add: 20_011, transpose: 100, product: 50, scan: 3001, histogram: 40_001, convolution: 50, sort: 1100, life: 35,
};

const TREES = ['divergent', 'strided', 'sequential', 'first-add', 'cascading', 'subgroups', 'ordered'];
const FILTERS = ['atomic', 'scan', 'single-pass'];
const SCHEDULES = ['diagonals', 'lanes', 'tiles', 'panels'];
const SEARCHES = ['per-node', 'frontier', 'depth-first', 'workgroup-table'];
const GATES = ['one-case', 'bit-parallel', 'accumulator'];
const SCORERS = ['thread-per-tree', 'workgroup-per-tree', 'several-rows'];
const SWEEPS = ['global', 'tiled', 'fused', 'shuffled'];
const DENSE = ['dense-rows', 'dense-coalesced', 'dense-tuned'];
const SPARSE = ['sparse-rows', 'sparse-teams', 'sparse-sliced'];
const ALL_OPERATORS = '+ - * / min max if square sqrt log exp sin cos';

// prettier-ignore
export const LADDERS: Ladder[] = [
  { workload: 'reduction', problems: [
    { variants: TREES, params: { n: 20_011 } },
    { variants: TREES, params: { n: 20_011, type: 'f32' }, again: true },
    ...['min', 'max', 'argmax', 'max-segment-sum', 'matrix-product'].map((operator) => ({ variants: ['ordered'], params: { n: 5003, operator } })),
    { variants: TREES, params: { n: 3_000_017, type: 'f32' }, large: true },
  ] },
  { workload: 'filter', problems: [
    { variants: FILTERS, params: { n: 20_011, used: 3 } },
    { variants: FILTERS, params: { n: 1_000_003, used: 3 }, large: true },
  ], essence: ({ kept, values }) => [kept, values.toSorted()] },
  { workload: 'exact-cover', problems: [
    { variants: SEARCHES, params: { puzzle: 'queens', n: 6, find: 'all' } },
    { variants: SEARCHES.slice(1), params: { puzzle: 'queens', n: 13, find: 'count' }, large: true },
  ] },
  { workload: 'npdp', problems: [
    { variants: SCHEDULES, params: { n: 70 } },
    { variants: SCHEDULES, params: { n: 700 }, large: true },
  ], essence: ({ value }) => value },
  { workload: 'matrix-chain', problems: [
    { variants: ['lanes'], params: { n: 24, largest: 1_000_000 } },
    { variants: SCHEDULES, params: { n: 700 }, large: true, again: true },
  ], essence: ({ cost }) => cost },
  { workload: 'triangulation', problems: [
    { variants: ['lanes'], params: { n: 30 } },
    { variants: ['lanes'], params: { n: 30, objective: 'smallest-angle' } },
    { variants: SCHEDULES, params: { n: 700 }, large: true, again: true },
  ], essence: ({ cost }) => cost },
  { workload: 'rna', problems: [
    { variants: ['diagonals'], params: { n: 50 } },
    { variants: ['band', 'strips'], params: { n: 68 } },
  ], essence: ({ records }) => records[0].mfe },
  { workload: 'jacobi-grid', problems: [
    { variants: SWEEPS, params: { n: 45, sweeps: 17, weight: 0.9 } },
    { variants: ['global'], params: { n: 7, tolerance: 1e-4 }, again: true },
    { variants: SWEEPS, params: { n: 2048, sweeps: 9 }, large: true },
  ], essence: ({ converged, largest, centre }) => [converged, 1e6 * largest, 1e6 * centre] },
  { workload: 'jacobi-linear', problems: [
    { variants: DENSE, params: { system: 'dense', n: 67, coupling: 0.3, sweeps: 100 } },
    { variants: SPARSE, params: { system: 'square', n: 531, coupling: 0.3, sweeps: 100 } },
    { variants: DENSE, params: { system: 'dense', n: 5791, sweeps: 8, tolerance: 0 }, large: true },
    { variants: SPARSE, params: { system: 'cube', n: 1_100_009, sweeps: 8, tolerance: 0 }, large: true },
  ], essence: ({ converged, x }) => [converged, x] },
  { workload: 'jacobi-eigen', problems: [
    { variants: ['rounds'], params: { n: 9 } },
    { variants: ['blocked'], params: { n: 35 } },
    { variants: ['batched'], params: { n: 7, batch: 11 } },
    { variants: ['look-ahead'], params: { n: 65 } },
    { variants: ['rounds', 'blocked', 'look-ahead'], params: { n: 420 }, large: true },
    { variants: ['batched'], params: { n: 7, batch: 1009 }, large: true },
  ], essence: ({ values }) => values },
  { workload: 'gp-boolean', problems: [
    { variants: GATES, params: { problem: 'mux6', population: 67, generations: 2, nodes: 31 } },
    { variants: GATES, params: { problem: 'mux11', population: 4099, generations: 3, nodes: 63 }, large: true },
  ] },
  { workload: 'gp-data', problems: [
    { variants: SCORERS, params: { law: 'doppler', n: 90, population: 67, generations: 0, nodes: 15, fitSteps: 0, operators: ALL_OPERATORS } },
    { variants: SCORERS, params: { law: 'doppler', n: 400, population: 2003, generations: 0, nodes: 15, fitSteps: 0 }, large: true },
  ], essence: ({ front }) => front },
];
