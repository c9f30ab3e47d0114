import { z } from 'zod';
import { formatNumber, formatPlural } from '../../../format/units';
import { tableParams } from '../../../input/table-params';
import { ownObjectiveParam } from '../../common/own-objective';
import { sizeParam } from '../../common/size-param';
import { checkBuiltIn, checkOnCpu } from '../template/check';
import type { Agreement } from '../template/compare';
import { MAX_POINTS, type TableWorkload, tableEffort, tableWorkload } from '../template/ladder';
import { type Recurrence, readRecurrence } from '../template/recurrence';
import { Solver } from '../template/solver';
import { splitsOf } from '../template/splits';
import { countryOutline } from './countries';
import { type Triangle, turn } from './geometry';
import { type Picture, type Polygon, SHAPES, generatePolygon, toPolygon } from './polygon';
import { readDrawing } from './read';
import { OBJECTIVES, isNear } from './reference';
import { dataForKernels } from './upload';

const OWN_TABS = import.meta.glob<string>('./*.wgsl', { query: '?raw', import: 'default', eager: true });

const params = z.strictObject({
  n: sizeParam('Vertices', [3, MAX_POINTS], 40),
  shape: z
    .enum(SHAPES)
    .default('island')
    .meta({ title: 'Shape', description: 'The kind of polygon to generate.', generated: true }),
  objective: z.enum(['diagonal-length', 'smallest-angle']).default('diagonal-length').meta({
    title: 'Objective',
    description:
      'What to optimise: make the diagonals as short as possible in total, or the smallest angle as large as possible.',
  }),
  ownObjective: ownObjectiveParam,
  ...tableParams,
});

export type Params = z.infer<typeof params>;

interface Problem {
  polygon: Polygon;
  objective: Params['objective'];
  recurrence: Recurrence;
  ownObjective: boolean;
}

export interface Answer {
  /** A length in the polygon's own units, or an angle in degrees. */
  cost: number;
  /** By the vertices' places in the input, from 0. */
  triangles: Triangle[];
}

export const workload: TableWorkload<Params, Problem, Answer, Picture> = {
  ...tableWorkload(OWN_TABS, []),
  params,
  presets: [
    { id: 'island', title: 'An island to drag', params: { n: 40 } },
    { id: 'switzerland', title: 'Switzerland', input: () => countryOutline('Switzerland') },
    { id: 'iceland', title: 'Iceland', input: () => countryOutline('Iceland') },
    {
      id: 'britain',
      title: 'Great Britain, with fat triangles',
      params: { objective: 'smallest-angle' },
      input: () => countryOutline('United Kingdom'),
    },
    { id: 'large', title: '4,096 vertices', params: { n: 4096 }, slow: { n: 400 } },
  ],
  input: { label: 'Polygon', description: 'CSV with x and y, GeoJSON, WKT, SVG points or a JSON ring. No holes.' },
  problemTabs: ['diagonal-length.wgsl', 'smallest-angle.wgsl', 'polygon.wgsl'],

  prepare(statement, kernels) {
    const { params: given, seed, input, onPreview } = statement;
    const { n, shape, objective, ownObjective } = given;
    const polygon = input
      ? toPolygon(readDrawing(input.text, statement), (picture) => onPreview?.({ picture }))
      : generatePolygon(shape, n, seed);
    const recurrence = readRecurrence([`${objective}.wgsl`, 'polygon.wgsl'], kernels);
    return { polygon, objective, ownObjective, recurrence };
  },
  describe: ({ polygon: { outline, yDown, notes } }) => ({
    summary: formatPlural(outline.length, 'vertex', 'vertices'),
    notes,
    picture: { outline, yDown },
  }),
  tabs: ({ recurrence: { files, tabs } }) => [...[...files, 'chords.wgsl'].map((file) => ({ file })), ...tabs],

  async setUp(job) {
    const { polygon, recurrence } = job.problem;
    const { outline, yDown, places, points } = polygon;
    const n = points.length;
    const objective = OBJECTIVES[job.problem.objective];
    const reference = objective.reference(polygon);
    const unit = objective.units(polygon);
    const { data, digitCount } = dataForKernels(polygon);
    const solver = await Solver.create(job, {
      recurrence,
      instances: [{ points: n }],
      size: { noun: 'vertices', beyond: 0 },
      data,
      prelude: {
        file: 'chords.wgsl',
        entry: 'find_chords',
        invocations: 3 * (n - 2),
        output: { label: 'chords', bytes: 4 * n * Math.ceil(n / 32), names: ['allowed_bits', 'chord_bits'] },
        uniforms: { digit_count: digitCount },
      },
      shade: (parts) => unit(reference.decode(parts)),
    });
    // The reference's own tolerance is for the few hundred points that the CPU solves.
    const wholeTable: Agreement<number> = {
      decode: reference.decode,
      agree: (expected, actual) => isNear(expected, actual, objective.tolerance(expected, n)),
    };

    return async function* () {
      const { solutions, table } = yield* solver.solve((filling): Picture => ({ outline, yDown, table: filling }));
      const [{ root, steps }] = solutions;
      const triangles = splitsOf(n, steps) ?? [];
      // The table adds up in f32. The cost that is reported comes from the triangles, in f64.
      const score = objective.score(polygon, triangles);
      const cost = unit(score);
      const tolerance = objective.tolerance(score, n);
      const rescore = (): string | undefined => {
        if (!triangles.length) return 'The traced triangles do not cover the polygon.';
        // Triangles that all turn the polygon's way cover each point inside it exactly once.
        const flipped = triangles.find(([i, k, j]) => turn(points[i], points[k], points[j]) <= 0);
        if (flipped) return `The triangle (${flipped.join(', ')}) is flat or lies outside the polygon.`;
        const claimed = reference.decode(root);
        return isNear(score, claimed, tolerance)
          ? undefined
          : `The triangles give ${cost}, and the table says ${unit(claimed)}.`;
      };
      const byAngle = job.problem.objective === 'smallest-angle';
      return {
        answer: { cost, triangles: triangles.map((corners) => corners.map((at) => places[at]) as Triangle) },
        summary: byAngle ? `Smallest angle ${formatNumber(cost, 5)}°` : `Diagonals of length ${formatNumber(cost, 7)}`,
        fingerprint: { values: [cost], tolerance: unit(score + 2 * tolerance) - cost },
        work: solver.work,
        picture: { outline, yDown, table, triangles },
        check: () =>
          checkBuiltIn({ solver, solutions, shipped: workload.kernels }, job.problem, wholeTable, () =>
            checkOnCpu(solver, reference, steps, rescore),
          ),
      };
    };
  },

  small: {
    minSize: 4,
    effort: ({ polygon }) => tableEffort(polygon.points.length),
    size: (_, variant) => variant.modelPoints(32),
    shrink(problem, size) {
      const { length } = problem.polygon.points;
      if (length <= size) return { problem, label: `n = ${length}` };
      return {
        problem: { ...problem, polygon: generatePolygon('convex', size, 1) },
        label: `a convex polygon, n = ${size}`,
      };
    },
  },
};
