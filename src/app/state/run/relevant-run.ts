import { sameProblem } from '../../../lab/experiment/experiment';
import type { WorkbenchState } from '../workbench';

/** The run whose picture and answer belong to the problem that is open. */
export function relevantRun({ run, experiment }: WorkbenchState): WorkbenchState['run'] {
  return run && (run.phase !== 'done' || sameProblem(run.experiment, experiment)) ? run : undefined;
}
