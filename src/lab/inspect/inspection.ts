import { BudgetError } from '../../agpu/errors';
import { type ModelOptions, WORK_PER_SECOND } from '../../agpu/model-machine';
import type { Coverage, Hazard, Profile, Warning } from '../../agpu/report';
import type { Plan } from '../experiment/plan';
import type { Control } from '../host/control';
import type { Findings } from '../verdict/result';
import { type CheckedOutcome, type SizedPlan, runUnwatched, shrink } from './model-session';
import { tryOtherWays } from './reruns';

/** The model's look at a kernel delays its run on the GPU by no more than this. */
const INSPECTION_BUDGET = 5 * WORK_PER_SECOND;
/** Nor by more than this, where one loop shows no sign of ending. */
const LOOP_BUDGET = WORK_PER_SECOND;

/** What the model found in a run that nobody watched. */
export interface Inspection extends Partial<CheckedOutcome>, Pick<Findings, 'ordersUntried'> {
  /** Only of a run that ended. */
  profile?: Profile;
  hazards: Hazard[];
  warnings: Warning[];
  coverage: Coverage;
  modelSize?: string;
  /** What ended the run early. */
  error?: Error;
  /** Hazards that a sample showed, and that there was no time to confirm. */
  doubtful?: Hazard[];
}

/** Runs a plan on the model as it stands, and checks its answer. Only `Stopped` is thrown. */
export async function inspect(plan: SizedPlan, control: Control, options: ModelOptions): Promise<Inspection> {
  const limited = { budget: INSPECTION_BUDGET, loopBudget: LOOP_BUDGET, ...options };
  const { machine, ended, error } = await runUnwatched(plan, control, limited);
  const untried = ended && (await tryOtherWays(machine, ended, plan, control.unwatched(), limited));
  const { profile, ...report } = machine.report();
  return { ...report, ...untried, modelSize: plan.modelSize, ...(ended ? { profile, ...ended } : { error }) };
}

/** The small stand-in for a plan that the model looks at: the plan shrunk, or a sample of its workgroups. */
export function miniature(plan: Plan, options: ModelOptions): [SizedPlan, ModelOptions] {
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
