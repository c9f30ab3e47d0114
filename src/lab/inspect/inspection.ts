import { BudgetError } from '../../agpu/errors';
import { type ModelOptions, WORK_PER_SECOND } from '../../agpu/model-machine';
import type { Coverage, Hazard, Profile, Warning } from '../../agpu/report';
import type { Check } from '../../workloads/check';
import type { Outcome } from '../../workloads/workload';
import { type Control, Stopped } from '../host/control';
import { ModelSession, shrink } from './model-session';
import type { Plan } from '../experiment/plan';
import { runToEnd, tryOtherWays } from './reruns';

/** The model's look at a kernel delays its run on the GPU by no more than this. */
const INSPECTION_BUDGET = 5 * WORK_PER_SECOND;
/** Nor by more than this, where one loop shows no sign of ending. */
const LOOP_BUDGET = WORK_PER_SECOND;

/** What the model found in a run that nobody watched. */
export interface Inspection {
  /** Only of a run that ended. */
  profile?: Profile;
  hazards: Hazard[];
  warnings: Warning[];
  coverage: Coverage;
  modelSize?: string;
  outcome?: Outcome<unknown>;
  check?: Check;
  /** What ended the run early. */
  error?: Error;
  /** Hazards that a sample showed, and that there was no time to confirm. */
  doubtful?: Hazard[];
}

/** Runs a plan on the model as it stands, and checks its answer. Only `Stopped` is thrown. */
export async function inspect(
  plan: Plan & { modelSize?: string },
  control: Control,
  options: ModelOptions,
): Promise<Inspection> {
  const limited = { budget: INSPECTION_BUDGET, loopBudget: LOOP_BUDGET, ...options, screen: undefined };
  const run = new ModelSession(plan, control.unwatched(), limited);
  const { modelSize } = plan;
  try {
    await run.setUp();
    const ending = await runToEnd(run, options);
    await tryOtherWays(run, ending, plan, control.unwatched(), limited);
    return { ...run.machine.report(), modelSize, ...ending };
  } catch (error) {
    if (error instanceof Stopped) throw error;
    const { hazards, warnings, coverage } = run.machine.report();
    return { hazards, warnings, coverage, modelSize, error: error as Error };
  } finally {
    run.dispose();
  }
}

/** The small stand-in for a plan that the model looks at: the plan shrunk, or a sample of its workgroups. */
export function miniature(plan: Plan, options: ModelOptions): [Plan & { modelSize?: string }, ModelOptions] {
  const { userProgram } = plan.workload;
  if (!userProgram) return [shrink(plan), options];
  const sample = userProgram.sample(plan.problem);
  if (!sample) return [plan, options];
  return [
    { ...plan, problem: sample.problem, modelSize: sample.label },
    { ...options, sampledWorkgroups: sample.workgroups },
  ];
}

/** Inspects a plan's miniature. */
export async function inspectSmall(plan: Plan, control: Control, options: ModelOptions): Promise<Inspection> {
  const [small, smallOptions] = miniature(plan, options);
  const inspection = await inspect(small, control, smallOptions);
  const doubtful = smallOptions.sampledWorkgroups ? inspection.hazards.filter(({ dispatch }) => dispatch) : [];
  if (!doubtful.length) return inspection;
  // After a sample's first dispatch, data is missing, which can make a sound kernel stray. The whole run decides.
  const whole = await inspect(plan, control, options);
  if (!(whole.error instanceof BudgetError)) return whole;
  const hazards = whole.hazards.length ? whole.hazards : inspection.hazards.filter(({ dispatch }) => !dispatch);
  return { ...inspection, hazards, error: undefined, doubtful: hazards.length ? [] : doubtful };
}
