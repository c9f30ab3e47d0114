import { type ModelOptions, WORK_PER_SECOND } from '../../agpu/model-machine';
import { DEFAULT_SHAPE, type Hazard, type ModelReport, type Warning, placed } from '../../agpu/report';
import { type Place, nameLine } from '../../wgsl/source';
import type { Check } from '../../workloads/check';
import type { Outcome } from '../../workloads/workload';
import { type Plan, editedFiles } from '../experiment/plan';
import { type Control, Stopped } from '../host/control';
import { reproduces } from '../verdict/claim';
import { digestOf } from '../verdict/result';
import { ModelSession, modelInfo } from './model-session';

// One run shows one order of invocations and one subgroup width. Where a kernel may depend on either, others are tried.

/** A longer run is not repeated. */
const MAX_WORK = 5 * WORK_PER_SECOND;
/** A rerun may take this many times the first run's work, and the least budget at any rate. */
const SLACK = 8;
const MIN_BUDGET = WORK_PER_SECOND / 4;
/** The narrowest and the widest that WebGPU allows. */
const OTHER_WIDTHS = [4, 128];

/** How a run on the model ended. A sample has no check. */
export interface Ending {
  outcome: Outcome<unknown>;
  check?: Check;
}

type Findings = Pick<ModelReport, 'hazards' | 'warnings'>;
/** A rerun that did not end has no `ending`. */
type Rerun = (changes: ModelOptions) => Promise<Findings & { ending?: Ending }>;

/** Runs a plan that is set up, and checks its answer. */
export async function runToEnd(run: ModelSession, options: ModelOptions): Promise<Ending> {
  const { outcome } = await run.run();
  return { outcome, check: outcome.failure || options.sampledWorkgroups ? undefined : await outcome.check() };
}

function faultOf({ outcome, check }: Ending): string | undefined {
  return outcome.failure ?? (check?.kind === 'failed' ? check.message : undefined);
}

/** Runs that a time limit has ended at different steps say nothing of each other. */
function answersDiffer({ outcome: a }: Ending, { outcome: b }: Ending): boolean {
  const [ours, theirs] = [a, b].map(({ answer, fingerprint }) => ({ digest: digestOf(answer), fingerprint }));
  return JSON.stringify(a.reached) === JSON.stringify(b.reached) && !reproduces(ours, theirs);
}

function holdsNaN(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.values(value).some(holdsNaN) : Number.isNaN(value);
}

async function tryOtherOrders(rerun: Rerun, first: Ending, unordered: Hazard[]): Promise<Findings> {
  const suspect = unordered.find(({ lines }) => lines[0] !== lines[1]) ?? unordered[0];
  const warnings: Warning[] = [];
  let varies = false;
  for (const order of ['backward', 'forward'] as const) {
    const { ending, ...found } = await rerun({ order });
    warnings.push(...found.warnings.filter(({ kind }) => kind === 'unbounded-wait'));
    if (!ending) continue;
    const [before, now] = [faultOf(first), faultOf(ending)];
    if (ending.check && found.hazards.length) {
      const note = ' This happens when the invocations run in another order than lockstep, as they may.';
      return { hazards: found.hazards.map((hazard) => ({ ...hazard, message: hazard.message + note })), warnings };
    }
    if (!before !== !now) {
      const message = `${suspect.message} The answer is right in one legal order, and wrong in another. ${now ?? before}`;
      return { hazards: [{ ...suspect, message }], warnings };
    }
    varies ||= answersDiffer(first, ending);
  }
  const message = `The output changes with the order in which invocations reach the atomic '${suspect.address!.variable}' at ${nameLine(suspect.places[1])}, so it may differ from run to run.`;
  if (varies) warnings.push({ kind: 'order-varies', ...placed([suspect.places[1]]), message });
  return { hazards: [], warnings };
}

async function tryOtherWidths(rerun: Rerun, first: Ending, own: number, place: Place): Promise<Warning[]> {
  for (const b of OTHER_WIDTHS.filter((width) => width !== own)) {
    const { ending, hazards } = await rerun({ b });
    const judged = ending && first.check?.kind === 'passed';
    const differs = judged ? faultOf(ending) !== undefined : ending && answersDiffer(first, ending);
    if (!differs && !hazards.length) continue;
    const detail = hazards[0]?.message ?? faultOf(ending!) ?? `It is then ${ending!.outcome.summary}.`;
    const message = `The result depends on the width of a subgroup (${nameLine(place)}), which may be from 4 to 128: with ${b} lanes it is not what it is with ${own}. Use @builtin(subgroup_size). ${detail}`;
    return [{ kind: 'subgroup-width', ...placed([place]), message }];
  }
  return [];
}

/**
 * Repeats a run that has ended on the model in other legal ways, and adds what that shows to its report.
 * Kernels that cannot tell the difference are not run again, nor are the lab's own, which its tests try so.
 */
export async function tryOtherWays(
  run: ModelSession,
  first: Ending,
  plan: Plan,
  control: Control,
  options: ModelOptions,
): Promise<void> {
  const { machine } = run;
  const { work } = machine;
  const { unordered, subgroups } = machine.sensitivity();
  const { hazards, warnings } = machine.report();
  if (hazards.length || work > MAX_WORK || options.observer || control.steered) return;
  if (!editedFiles(plan.tabs).length) return;

  const rerun: Rerun = async (changes) => {
    const budget = Math.max(MIN_BUDGET, SLACK * work);
    const other = { ...options, ...changes, budget, screen: undefined };
    if (plan.variant.unavailable?.(modelInfo(other), plan.problem)) return { hazards: [], warnings: [] };
    const again = new ModelSession(plan, control.unwatched(), other);
    try {
      await again.setUp();
      const ending = await runToEnd(again, other);
      return { ...again.machine.report(), ending };
    } catch (error) {
      if (error instanceof Stopped) throw error;
      return again.machine.report();
    } finally {
      again.dispose();
    }
  };

  if (unordered.length) machine.include(await tryOtherOrders(rerun, first, unordered));
  if (subgroups)
    machine.include({ warnings: await tryOtherWidths(rerun, first, options.b ?? DEFAULT_SHAPE.b, subgroups) });
  if (!warnings.some(({ kind }) => kind === 'undefined-value') && holdsNaN(first.outcome.answer))
    machine.include({ warnings: (await rerun({ checksArithmetic: true })).warnings });
}
