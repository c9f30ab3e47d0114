import { assemble } from '../../wgsl/source';
import type { Job } from '../workload';

/**
 * A job that compiles `texts` in place of the run's tabs. Where the CPU would take too long to solve a problem again,
 * a check compares edited kernels with the shipped ones.
 */
export function withShippedKernels<OwnJob extends Job<unknown>>(job: OwnJob, texts: Record<string, string>): OwnJob {
  const source = assemble(Object.fromEntries(Object.entries(texts).map(([file, text]) => [`shipped ${file}`, text])));
  return {
    ...job,
    edited: new Set(),
    watched: false,
    stepping: false,
    compile: (entry, { overrides } = {}) => job.machine.compile(source, entry, overrides),
  };
}
