import { type Plan, editedFiles } from '../../lab/experiment/plan';
import { Control } from '../../lab/host/control';
import { inspectSmall } from '../../lab/inspect/inspection';
import { modelOptionsFor } from '../../lab/inspect/model-session';
import { currentDevice } from './context';

/** Calls that follow a description at once, such as the editor's, go first. */
const DELAY_MS = 50;

const warmed = new Set<string>();
let warming: Control | undefined;

/**
 * Runs a workload's miniature when it is first opened, so that the first edit finds the model compiled.
 * Only the lab's own kernels run unasked.
 */
export function warmUpModel(plan: Plan): void {
  const { workload } = plan.experiment;
  if (warmed.has(workload) || plan.workload.userProgram || editedFiles(plan.tabs).length) return;
  warmed.add(workload);
  stopWarmUp();
  const control = (warming = new Control());
  const run = async (): Promise<void> => {
    await control.yieldToEventLoop();
    await inspectSmall(plan, control, modelOptionsFor(await currentDevice()));
  };
  setTimeout(() => run().catch(() => undefined), DELAY_MS);
}

export function stopWarmUp(): void {
  warming?.stop();
}
