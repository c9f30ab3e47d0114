import type { Limit } from '../../../explain/diagnosis';
import { loadWorkload } from '../../../workloads/registry';
import { type Experiment, FORMAT_VERSION, findEntry, fromPreset } from '../../experiment/experiment';
import { type LabelledKernel, PROBLEMS, type Params, type Problem } from './kernels';

const TEXTS = import.meta.glob<string>('./*/*.wgsl', { query: '?raw', import: 'default', eager: true });

export interface EstimateCase {
  name: string;
  set: 'tuning' | 'unseen' | 'ladders';
  /** Cases with the same one can be compared. */
  problem?: string;
  experiment: Experiment;
  label?: { limit: Limit[]; line?: number; curedBy?: string };
}

/** The line that says `// waste of` the kernel, or else the first in its entry point that says `// waste`. */
function wastefulLine(text: string, entry: string): number {
  const lines = text.split('\n');
  const start = lines.findIndex((line) => line.startsWith(`fn ${entry}(`));
  const named = lines.findIndex((line) => line.endsWith(`// waste of ${entry}`));
  return 1 + (named >= 0 ? named : lines.findIndex((line, at) => at >= start && line.endsWith('// waste')));
}

function caseOf({ file, over, params, isOneProblem }: Problem, kernel: LabelledKernel): EstimateCase {
  const [set, problem] = file.split('/') as [EstimateCase['set'], string];
  const text = TEXTS[`./${file}.wgsl`];
  const all = { ...params, passes: [{ entry: kernel.name, invocations: kernel.over ?? over }], ...kernel.params };
  const { limit, waste } = kernel;
  return {
    name: `${problem}/${kernel.name}`,
    set,
    problem: isOneProblem === false ? undefined : problem,
    experiment: {
      version: FORMAT_VERSION,
      workload: 'playground',
      params: all,
      kernels: { 'main.wgsl': text, 'reference.wgsl': '' },
    },
    label: {
      limit,
      line: waste && wastefulLine(text, all.passes[0].entry),
      curedBy: waste?.curedBy && `${problem}/${waste.curedBy}`,
    },
  };
}

/** The shipped ladders, at sizes that fill a large GPU. */
// prettier-ignore
const LADDERS: [workload: string, params: Params, variants: string[]][] = [
  ['reduction', { n: 2 ** 24 }, ['divergent', 'strided', 'sequential', 'first-add', 'cascading', 'subgroups']],
  ['filter', { n: 2 ** 24 }, ['atomic', 'scan', 'single-pass']],
  ['jacobi-grid', { n: 4096, sweeps: 64, tolerance: 0 }, ['global', 'tiled', 'fused']],
  ['jacobi-linear', { system: 'dense', n: 8192, sweeps: 16, tolerance: 0 }, ['dense-rows', 'dense-coalesced', 'dense-tuned']],
  ['jacobi-linear', { system: 'cube', n: 128 ** 3, sweeps: 16, tolerance: 0 }, ['sparse-rows', 'sparse-teams', 'sparse-sliced']],
  ['jacobi-eigen', { n: 512 }, ['rounds', 'blocked']],
  ['triangulation', { n: 2048, shape: 'convex' }, ['diagonals', 'lanes', 'tiles']],
  ['rna', { n: 1000 }, ['diagonals', 'lanes', 'tiles']],
  ['gp-boolean', { problem: 'mux11', population: 16_384, generations: 5 }, ['one-case', 'bit-parallel', 'accumulator']],
  ['exact-cover', { puzzle: 'queens', n: 12 }, ['frontier', 'depth-first']],
];

/** The sizes of the playground's pairs of presets. */
const STARTERS = {
  add: 2 ** 24,
  transpose: 4096,
  product: 2048,
  histogram: 2 ** 22,
  scan: 2 ** 22,
  sort: 2 ** 22,
  convolution: 2048,
  life: 1024,
};

async function starterCases(): Promise<EstimateCase[]> {
  const { presets } = await loadWorkload(findEntry('playground'));
  const cases = Object.entries(STARTERS).flatMap(([problem, n]) =>
    presets
      .filter(({ id }) => id.startsWith(`${problem}-`))
      .map(async (preset): Promise<EstimateCase> => {
        const experiment = await fromPreset('playground', preset);
        // A reference that one invocation runs would take minutes at these sizes.
        const unchecked = {
          params: { ...experiment.params, n, referencePasses: undefined },
          kernels: { ...experiment.kernels, 'reference.wgsl': '' },
        };
        return {
          name: `playground/${preset.id}`,
          set: 'ladders',
          problem: `playground ${problem}`,
          experiment: { ...experiment, ...unchecked },
        };
      }),
  );
  return Promise.all(cases);
}

export async function estimateCases(): Promise<EstimateCase[]> {
  const ladders = LADDERS.flatMap(([workload, params, variants]) =>
    variants.map((variant): EstimateCase => {
      const experiment = { version: FORMAT_VERSION, workload, variant, params } as const;
      return { name: `${workload}/${variant}`, set: 'ladders', problem: `${workload} ${variants}`, experiment };
    }),
  );
  return [
    ...PROBLEMS.flatMap((problem) => problem.kernels.map((kernel) => caseOf(problem, kernel))),
    ...ladders,
    ...(await starterCases()),
  ];
}
