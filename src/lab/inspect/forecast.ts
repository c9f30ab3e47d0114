import { BudgetError } from '../../agpu/errors';
import { type ModelOptions, WORK_PER_SECOND } from '../../agpu/model-machine';
import { formatCount, formatRoughDuration } from '../../format/units';
import { LimitError } from '../../gpu/machine';
import { Refusal } from '../../input/refusal';
import { fieldsOf } from '../experiment/fields';
import { type Plan, makePlan } from '../experiment/plan';
import { type Control, ignoringFaults } from '../host/control';
import type { Forecast } from '../verdict/result';
import { miniature } from './inspection';
import { modelInfo, runUnwatched, shrink, smallSize } from './model-session';

// How long the model needs for a problem is found by timing it on a small part, in its own units of work, and scaling up.

/** No trial run may take longer than this. */
const TRIAL_BUDGET = WORK_PER_SECOND;
/** A trial with this much work is large enough for fixed costs not to mislead. */
const ENOUGH_TRIAL_WORK = WORK_PER_SECOND / 10;
/** Each trial has about this many times the effort of the one before. */
const TRIAL_GROWTH = 4;
/** A first trial overstates the whole, through its fixed costs, by less than this factor. */
const MAX_OVERSTATEMENT = 100;
const FITTING_SECONDS = 10;

/** The work that one more unit of a workload's effort costs, and one trial to start from. */
interface WorkFit {
  perEffort: number;
  effort: number;
  work: number;
}

/** The work of running a plan, were every workgroup run. Nothing if it passes the budget. */
async function trial(plan: Plan, control: Control, options: ModelOptions): Promise<number | undefined> {
  const limited = { ...options, budget: TRIAL_BUDGET };
  const { machine, error } = await runUnwatched(plan, control, limited, { checked: false });
  if (error && !(error instanceof BudgetError)) throw error;
  if (error && !options.sampledWorkgroups) return undefined;
  return machine.workOfAllWorkgroups;
}

function workAt({ perEffort, effort, work }: WorkFit, { workload, problem }: Plan): number {
  return Math.max(0, work + perEffort * (workload.small.effort(problem) - effort));
}

/** Runs ever larger miniatures, until it is clear on which side of a limit the whole problem lies. */
async function fitWork(
  plan: Plan,
  control: Control,
  options: ModelOptions,
  isClear: (work: number) => boolean,
): Promise<WorkFit> {
  const { small } = plan.workload;
  const effortAt = (size: number): number => small.effort(small.shrink(plan.problem, size).problem);
  let size = smallSize(plan);
  let fit: WorkFit | undefined;
  for (;;) {
    const part = shrink(plan, size);
    const effort = small.effort(part.problem);
    const work = await trial(part, control, options);
    if (work === undefined) return fit ?? { perEffort: TRIAL_BUDGET / effort, effort, work: TRIAL_BUDGET };
    const perEffort = fit && work > fit.work ? (work - fit.work) / (effort - fit.effort) : work / effort;
    fit = { perEffort: perEffort || 0, effort, work };
    if (!part.modelSize || work > ENOUGH_TRIAL_WORK || isClear(workAt(fit, plan))) return fit;
    const largest = size * 2 * TRIAL_GROWTH;
    do size = Math.ceil(size * 1.1);
    while (size < largest && effortAt(size) < TRIAL_GROWTH * effort);
    if (effortAt(size) <= effort) return fit;
  }
}

/** For a workload that is sampled at its own size. */
async function sampledWork(plan: Plan, control: Control, options: ModelOptions): Promise<number> {
  const [part, partOptions] = miniature(plan, options);
  const { effort } = plan.workload.small;
  const work = await trial(part, control, { sampledWorkgroups: Infinity, ...partOptions });
  return (work! * effort(plan.problem)) / Math.max(1, effort(part.problem));
}

/** A way to tell the seconds that the model needs for this plan, and for others that differ from it in size. */
async function estimator(
  plan: Plan,
  control: Control,
  options: ModelOptions,
  isClear: (seconds: number) => boolean,
): Promise<(other: Plan) => Promise<number>> {
  if (plan.workload.userProgram) return async (other) => (await sampledWork(other, control, options)) / WORK_PER_SECOND;
  const fit = await fitWork(plan, control, options, (work) => isClear(work / WORK_PER_SECOND));
  return async (other) => workAt(fit, other) / WORK_PER_SECOND;
}

/** Whether the model is likely to get through the whole of a plan within so many seconds. A kernel with a fault is not. */
export async function fitsIn(seconds: number, plan: Plan, control: Control, options: ModelOptions): Promise<boolean> {
  const isClear = (guess: number): boolean => guess <= seconds || guess > MAX_OVERSTATEMENT * seconds;
  const estimate = await ignoringFaults(async () => (await estimator(plan, control, options, isClear))(plan));
  return estimate !== undefined && estimate <= seconds;
}

/** Lowers the size parameter until the problem takes a few seconds. */
async function fittingSize(
  plan: Plan,
  options: ModelOptions,
  secondsOf: (other: Plan) => Promise<number>,
): Promise<Forecast['fitting']> {
  const { experiment, workload, variant } = plan;
  const { sizeParam: param = 'n', minSize } = workload.small;
  const { title = param, generated, maximum = Infinity, default: usual } = fieldsOf(workload)[param];
  const settable = !(generated && experiment.input);
  const files = settable ? {} : { input: undefined, attachments: undefined };
  // A file has its own size. Generated problems then show which size would do.
  const first = settable ? Number(experiment.params[param] ?? usual) : Math.min(maximum, 2 ** 24);
  for (let value = first; value >= minSize; value = value > 24 ? Math.ceil(value / 2) : value - 1) {
    const params = { ...experiment.params, [param]: value };
    try {
      const smaller = await makePlan({ ...experiment, ...files, variant: variant.id, params }, modelInfo(options));
      const seconds = await secondsOf(smaller);
      if (seconds <= FITTING_SECONDS) return { param, title, value, seconds, settable };
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof LimitError)) throw error;
    }
  }
  return undefined;
}

/** Says so if the model would need more than `limit` seconds for a plan. A fault in the kernel is left for the run to name. */
export function forecastLongRun(
  limit: number,
  plan: Plan,
  control: Control,
  options: ModelOptions,
): Promise<Forecast | undefined> {
  return ignoringFaults(async () => {
    const secondsOf = await estimator(plan, control, options, (guess) => guess <= limit);
    const seconds = await secondsOf(plan);
    return seconds > limit ? { seconds, fitting: await fittingSize(plan, options, secondsOf) } : undefined;
  });
}

/** What would be quick enough, in a sentence. */
function adviceOn({ seconds, fitting }: Forecast): string {
  if (!fitting) {
    const times = formatCount(Number((seconds / FITTING_SECONDS).toPrecision(1)));
    return `A problem with ${times} times less work would take about ${formatRoughDuration(FITTING_SECONDS)}.`;
  }
  const size = `“${fitting.title}” at ${formatCount(fitting.value)}`;
  const time = formatRoughDuration(fitting.seconds);
  return fitting.settable ? `With ${size} it takes about ${time}.` : `An input with ${size} would take about ${time}.`;
}

export function describeForecast(forecast: Forecast): string {
  return `With no GPU, the model would need about ${formatRoughDuration(forecast.seconds)} for this. ${adviceOn(forecast)}`;
}
