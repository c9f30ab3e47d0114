import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { cudaExperiment } from '../lab/experiment/cuda-text';
import type { Experiment } from '../lab/experiment/experiment';

const OWN_HEADER = /^\s*#\s*include\s*"([^"]+\.(?:h|hpp|cuh|cu|c|cpp|inl))"/gm;
/** Lockstep has its own version of these. */
const BUILT_IN = /^helper_/;

/** A `.cu` file as an experiment, with the headers of its own that it includes. */
export function readCudaFile(path: string, read: (path: string) => string): Experiment {
  const headers = new Map<string, string>();
  const visit = (file: string): string => {
    const text = read(file);
    for (const [, name] of text.matchAll(OWN_HEADER)) {
      const found = resolve(dirname(file), name);
      if (headers.has(name) || BUILT_IN.test(name) || !existsSync(found)) continue;
      // Headers may include each other.
      headers.set(name, '');
      headers.set(name, visit(found));
    }
    return text;
  };
  const experiment = cudaExperiment(visit(path));
  return { ...experiment, params: headers.size ? { headers: Object.fromEntries(headers) } : {} };
}
