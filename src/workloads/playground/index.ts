import { formatCount, formatPlural } from '../../format/units';
import { Refusal } from '../../input/refusal';
import { type UserProgram, type Workload, byFileName } from '../workload';
import { keepInput, withPhoto } from './keep-input';
import { type Params, params } from './params';
import { MAIN, type Problem, REFERENCE, declarationsOf, makeProblem, reflectTab } from './problem';
import { type Answer, type Picture, pictureOf, setUp } from './run';
import { idleEntries, invocationsOf } from './schedule';
import { seal } from './seal';
import { crop, readSourceData } from './source-data';
import { STARTERS } from './starters';

/** The model looks at all of a run up to this size before the GPU does, and at a sample of a larger one. */
const INSPECTED_INVOCATIONS = 2 ** 14;
const SAMPLED_WORKGROUPS = 4;
const SAMPLED_STEPS = 24;
/** With no GPU, n is halved until the run is this small. */
const SMALL_INVOCATIONS = 2 ** 16;

function checkLengths({ buffers }: Problem): void {
  for (const { name, given, scalars, spec } of buffers) {
    const holds = `'${name}' holds ${formatPlural(scalars, 'value')}`;
    if (given && given.length > scalars && spec.fill !== 'pattern') {
      throw new Refusal(
        `${holds}, and is given ${formatCount(given.length)}. Make it longer, or leave its length out.`,
      );
    }
    if (spec.expected && spec.expected.length !== scalars) {
      throw new Refusal(`${holds}, and ${formatCount(spec.expected.length)} are expected.`);
    }
  }
}

function notesOn(problem: Problem): string[] {
  const { params, buffers, data, main } = problem;
  if (main.fault) return [];
  const { uniforms, buffers: declaredBuffers } = declarationsOf(problem);
  const declared = [...buffers.map(({ name }) => name), ...uniforms.map(({ path }) => path)];
  const unused = Object.keys({ ...params.buffers, ...params.uniforms }).filter((name) => !declared.includes(name));
  const unset = uniforms
    .filter(({ path, automatic }) => !automatic && !Object.hasOwn(params.uniforms, path))
    .map(({ path }) => path);
  return [
    ...(data?.notes ?? []),
    ...(data && !buffers.some(({ spec }) => spec.fill === 'input') ? ['No buffer is filled from the input.'] : []),
    ...declaredBuffers.flatMap(({ name, padding }) =>
      padding ? [`An element of '${name}' takes ${padding}. Values are listed without it.`] : [],
    ),
    ...idleEntries(problem.schedule).map(
      (entry) => `'${entry}' never runs: the size of its pass comes to 0 invocations.`,
    ),
    ...(unused.length ? [`The kernel does not declare ${unused.join(', ')}.`] : []),
    ...(unset.length ? [`No value is set for ${unset.slice(0, 8).join(', ')}, so 0 is used.`] : []),
  ];
}

/** The problem at a smaller n, or itself where its settings hold for its own n alone. */
function resized(problem: Problem, n: number): Problem {
  if (n >= problem.names.get('n')! || problem.buffers.some(({ spec }) => spec.expected)) return problem;
  try {
    const smaller = makeProblem({
      ...problem,
      params: { ...problem.params, n },
      data: problem.data && crop(problem.data, n),
    });
    return smaller.buffers.some(({ bytes }, index) => bytes !== problem.buffers[index].bytes) ? smaller : problem;
  } catch (error) {
    if (error instanceof Refusal) return problem;
    throw error;
  }
}

/** The first passes, and the first of each entry point. */
function sample(problem: Problem): ReturnType<UserProgram<Params, Problem, Answer>['sample']> {
  const { schedule } = problem;
  if (invocationsOf(schedule) <= INSPECTED_INVOCATIONS) return undefined;
  const firsts = problem.main.kernels.map((kernel) => schedule.steps.find((step) => step.kernel === kernel));
  const steps = schedule.steps.filter((step, index) => index < SAMPLED_STEPS || firsts.includes(step));
  const passes = steps.length < schedule.steps.length ? `${steps.length} passes` : 'each pass';
  return {
    problem: { ...problem, schedule: { ...schedule, steps } },
    workgroups: SAMPLED_WORKGROUPS,
    label: `the first ${SAMPLED_WORKGROUPS - 1} workgroups and the last of ${passes}`,
  };
}

export const workload: Workload<Params, Problem, Answer, Picture> = {
  params,
  presets: STARTERS,
  input: { label: 'Table or image', description: 'A table or a photo, to fill buffers from.', accepts: 'image' },
  kernels: byFileName(import.meta.glob('./kernels/*.wgsl', { query: '?raw', import: 'default', eager: true })),
  variants: [
    {
      id: 'main',
      title: 'Your kernel',
      summary: 'Any compute kernel, with the buffers and passes that you give it.',
      files: [MAIN],
    },
  ],
  unit: 'B/s',
  problemTabs: [MAIN, REFERENCE],
  userTab: MAIN,
  userProgram: { sample, seal, keepInput },

  prepare(statement, kernels) {
    const { seed, input, onPreview } = statement;
    const [main, reference] = [MAIN, REFERENCE].map((file) => reflectTab(file, kernels[file]));
    const data = input && readSourceData(input.text, statement);
    const inputs = {
      params: data?.kind === 'image' ? withPhoto(statement.params) : statement.params,
      seed,
      main,
      reference,
      data,
    };
    // The form stays if a setting is refused, so that it can be mended.
    if (!main.fault) onPreview?.({ picture: { declarations: declarationsOf(inputs) } });
    const problem = makeProblem(inputs);
    checkLengths(problem);
    return problem;
  },
  describe: (problem) => ({
    summary: `${formatPlural(problem.buffers.length, 'buffer')}, ${formatPlural(problem.schedule.steps.length, 'dispatch', 'dispatches')}, ${formatPlural(invocationsOf(problem.schedule), 'invocation')}`,
    notes: notesOn(problem),
    picture: pictureOf(problem),
  }),
  tabs: () => [{ file: REFERENCE, alone: true, reference: true }],
  setUp,

  small: {
    minSize: 1,
    effort: ({ schedule }) => invocationsOf(schedule),
    // Halving keeps a power of two one, and a multiple of the workgroup size one for as long as can be.
    size(problem) {
      let n = problem.names.get('n')!;
      while (n > 16 && invocationsOf(resized(problem, n).schedule) > SMALL_INVOCATIONS) n = Math.ceil(n / 2);
      return n;
    },
    shrink: (problem, n) => ({ problem: resized(problem, n), label: `n = ${formatCount(n)}` }),
  },
};
