import { claimOf } from '../../lab/claim';
import type { Experiment } from '../../lab/experiment';
import type { BenchState } from '../bench/store';

/**
 * The experiment as it leaves the browser: every default filled in and, if it has just run, what happened and what came out.
 * A link takes only the edits that its run uses.
 */
export function toShare({ experiment, sheet, refusal, run }: BenchState, as: 'link' | 'file'): Experiment {
  if (!sheet || refusal) return experiment;
  const result = run?.experiment === experiment ? run.result : undefined;
  const atFullSize = result && !result.shrunk;
  const answered = (result?.status === 'right' || result?.status === 'wrong') && atFullSize;
  const used = Object.entries(experiment.kernels ?? {}).filter(
    ([file]) => as === 'file' || sheet.tabs.some((tab) => tab.file === file),
  );
  return {
    ...experiment,
    variant: experiment.variant ?? sheet.variant,
    seed: sheet.seed,
    params: { ...sheet.params, ...experiment.params, ...(atFullSize ? result.reached : {}) },
    kernels: used.length ? Object.fromEntries(used) : undefined,
    claim: answered ? claimOf(result) : undefined,
  };
}
