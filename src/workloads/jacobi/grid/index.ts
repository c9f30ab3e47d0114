import { formatCount, formatPlural } from '../../../format/units';
import { type Workload, byFileName } from '../../workload';
import { type Params, type Problem, params } from './params';
import { type GridVariant, PASS_SWEEPS, byCells, byStrips } from './plate';
import { baseline } from './reference';
import { type Answer, type Picture, setUp } from './run';
import type { Stroke, Tool } from './strokes';

const SHARED_FILES = ['stencil.wgsl', 'residual.wgsl', 'paint.wgsl'];
/** One fused pass, and one single sweep. */
const MODEL_SWEEPS = PASS_SWEEPS + 1;

function stroke(tool: Tool, radius: number, ...line: number[]): Stroke {
  return { tool, radius, line, at: 0 };
}

const STOVE = [
  stroke('hot', 0.07, 0.27, 0.68, 0.27, 0.68),
  stroke('cold', 0.025, 0.58, 0.2, 0.82, 0.44),
  stroke('source', 0.05, 0.72, 0.76, 0.72, 0.76),
];
const CAPACITOR = [stroke('hot', 0.012, 0.25, 0.42, 0.75, 0.42), stroke('cold', 0.012, 0.25, 0.58, 0.75, 0.58)];

/** The slowest wave of the error falls by a share of about 5 / n² in a sweep, and so does the change of a cell. */
function likelySweeps({ n, sweeps, tolerance, weight }: Problem): number {
  const fall = (weight * 5) / (n + 1) ** 2;
  return Math.min(sweeps, Math.max(n, Math.log(fall / tolerance) / fall));
}

export const workload: Workload<Params, Problem, Answer, Picture, GridVariant> = {
  params,
  presets: [
    {
      id: 'paint',
      title: 'Paint with heat',
      params: { n: 256, scene: 'blank', strokes: STOVE },
      slow: { n: 48 },
      model: { n: 24 },
    },
    {
      id: 'capacitor',
      title: 'A capacitor',
      params: { n: 512, scene: 'blank', strokes: CAPACITOR },
      slow: { n: 48 },
      model: { n: 24 },
    },
    { id: 'waves', title: 'A known solution', params: { n: 128 }, slow: { n: 48 }, model: { n: 24 } },
    {
      id: 'large',
      title: 'A large grid',
      params: { n: 4096, sweeps: 256, tolerance: 0 },
      slow: { n: 480, sweeps: 32 },
      model: { n: 240 },
    },
  ],
  kernels: byFileName(import.meta.glob('./kernels/*.wgsl', { query: '?raw', import: 'default', eager: true })),
  variants: [
    {
      id: 'global',
      title: 'Global reads',
      summary: 'Each lane reads its cell and four neighbours from global memory.',
      files: ['1-global.wgsl', ...SHARED_FILES],
      sweepsPerPass: 1,
      shape: byCells,
    },
    {
      id: 'tiled',
      title: 'A tile with a halo',
      summary: 'A workgroup reads its tile once, and finds the neighbours in workgroup memory.',
      files: ['2-tiled.wgsl', ...SHARED_FILES],
      sweepsPerPass: 1,
      shape: byCells,
    },
    {
      id: 'fused',
      title: 'Eight sweeps a pass',
      summary: 'Each row gets eight sweeps in registers before it is written back to memory.',
      files: ['3-fused.wgsl', ...SHARED_FILES],
      sweepsPerPass: PASS_SWEEPS,
      shape: byStrips,
    },
  ],
  unit: 'cells/s',
  charts: [
    {
      title: 'Residual',
      xLabel: 'Sweep',
      yLabel: 'Largest change',
      logY: true,
      series: [{ key: 'residual', label: 'This run' }],
    },
  ],
  prepare: (statement) => ({
    ...statement.params,
    strokes: statement.params.strokes.toSorted((a, b) => a.at - b.at),
    seed: statement.seed,
  }),
  describe: ({ n, scene, strokes }) => ({
    summary: `${formatCount(n)} × ${formatCount(n)} cells, ${scene === 'waves' ? 'two waves and ' : ''}${formatPlural(strokes.length, 'stroke')}`,
  }),
  choose: (_problem, _machine, { grid }) => (grid.fusesSweeps ? 'fused' : 'global'),
  isOpenEnded: ({ tolerance }) => tolerance > 0,
  setUp,
  baseline,
  small: {
    minSize: 1,
    effort: (problem) => problem.n ** 2 * (1 + likelySweeps(problem)),
    size: () => 45,
    shrink(problem, size) {
      const [n, sweeps] = [Math.min(problem.n, size), Math.min(problem.sweeps, MODEL_SWEEPS)];
      const same = n === problem.n && sweeps === problem.sweeps && problem.strokes.every(({ at }) => !at);
      const strokes = problem.strokes.map((each) => ({ ...each, at: 0 }));
      return {
        problem: same ? problem : { ...problem, n, sweeps, strokes },
        label: `n = ${n}, for ${formatPlural(sweeps, 'sweep')}`,
      };
    },
  },
};
