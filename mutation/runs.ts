// The ladders and the playground's starters. A mutant runs as a user's edit does, and its answer is held against the
// unmutated kernel's, by a comparison that shares nothing with the checks.
import { WORK_PER_SECOND } from '../src/agpu/model-machine';
import type { Device } from '../src/gpu/device';
import { type Experiment, fromPreset } from '../src/lab/experiment/experiment';
import { makePlan } from '../src/lab/experiment/plan';
import { modelInfo } from '../src/lab/inspect/model-session';
import { openRun } from '../src/lab/run/run';
import type { Result } from '../src/lab/verdict/result';
import { STARTERS } from '../src/workloads/playground/starters';
import { LADDERS, STARTER_SIZES, UNMUTATED_FILES } from './problems';
import type { Subject } from './subject';

/** A mutant may never end. It is stopped, and so not called right. */
const MODEL_LIMITS = { budget: 6 * WORK_PER_SECOND, loopBudget: WORK_PER_SECOND / 10, maxDispatches: 20_000 };
const DEVICE_LIMIT_MS = 60_000;
/** Two floats count as different answers beyond this share of their size, plus the floor. */
const FLOATS = { share: 1e-3, floor: 1e-4 };

function differs(a: unknown, b: unknown): boolean {
  if (typeof a === 'number' && typeof b === 'number' && !(Number.isInteger(a) && Number.isInteger(b)))
    return !(Math.abs(a - b) <= FLOATS.share * Math.abs(a) + FLOATS.floor);
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a !== b;
  const [ours, theirs] = [Object.values(a), Object.values(b)];
  return ours.length !== theirs.length || ours.some((value, index) => differs(value, theirs[index]));
}

async function run(experiment: Experiment, device?: Device): Promise<Result> {
  const running = await openRun(experiment, { device, model: MODEL_LIMITS });
  const timer = setTimeout(() => running.control.stop(), DEVICE_LIMIT_MS);
  // The first verdict: the model's later look at the whole run could only catch more.
  const result = await running.start();
  clearTimeout(timer);
  running.dispose();
  return result;
}

/** `essence` leaves out what two right kernels may differ in, such as which of two equally good solutions they trace. */
function subjectOf(
  subject: Omit<Subject, 'prepare'>,
  experiment: Experiment,
  essence: (answer: never) => unknown = (answer) => answer,
): Subject {
  return {
    ...subject,
    async prepare(given) {
      const device = subject.large ? given : undefined;
      const sound = await run(experiment, device);
      if (sound.status !== 'right') throw new Error(`${subject.name} is ${sound.status} as shipped: ${sound.message}`);
      return async (file, text) => {
        const result = await run({ ...experiment, kernels: { ...experiment.kernels, [file]: text } }, device);
        if (result.status !== 'right') return 'diagnostics' in result && result.diagnostics ? 'invalid' : 'rejected';
        return differs(essence(sound.answer as never), essence(result.answer as never)) ? 'missed' : 'harmless';
      };
    },
  };
}

/** Every step of every ladder. A tab that steps share is mutated under the first problem that uses it. */
export async function ladderSubjects(): Promise<Subject[]> {
  const subjects: Subject[] = [];
  const seen = new Set<string>();
  for (const { workload, essence, problems } of LADDERS) {
    for (const { variants, params, large, again } of problems) {
      for (const variant of variants) {
        const experiment: Experiment = { version: 1, workload, variant, params };
        const { tabs } = await makePlan(experiment, modelInfo());
        const isNew = (text: string): boolean => seen.size < seen.add(`${large} ${text}`).size;
        const own = tabs.filter(
          ({ file, original }, index) =>
            original && !UNMUTATED_FILES.includes(file) && (isNew(original) || (again && !index)),
        );
        const name = `${workload} ${variant} ${JSON.stringify(params)}`;
        const kernels = Object.fromEntries(own.map(({ file, text }) => [file, text]));
        subjects.push(subjectOf({ group: 'ladders', name, kernels, large }, experiment, essence));
      }
    }
  }
  return subjects;
}

export async function starterSubjects(): Promise<Subject[]> {
  const subjects: Subject[] = [];
  for (const preset of STARTERS.filter(({ id }) => id !== 'blank')) {
    const whole = await fromPreset('playground', preset);
    const kernels = { 'main.wgsl': preset.kernels!['main.wgsl'] };
    const n = STARTER_SIZES[preset.id.split('-')[0]];
    subjects.push(
      subjectOf(
        { group: 'starters', name: `${preset.id} n=${n}`, kernels },
        { ...whole, params: { ...whole.params, n } },
      ),
      subjectOf({ group: 'starters', name: preset.id, kernels, large: true }, whole),
    );
  }
  return subjects;
}
