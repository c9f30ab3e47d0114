import type { Experiment } from './experiment';

const KERNEL = /^[\w \t"<>,]*__global__\s/m;

export function isCudaFile(name: string): boolean {
  return /\.cu$/i.test(name);
}

/** The WGSL tab that CUDA has been pasted into, if there is one. */
export function misplacedCuda({ kernels = {} }: Pick<Experiment, 'kernels'>): string | undefined {
  return Object.keys(kernels).find((file) => file.endsWith('.wgsl') && KERNEL.test(kernels[file]));
}

/** A `.cu` file's text as an experiment. */
export function cudaExperiment(text: string): Experiment {
  return { version: 1, workload: 'cuda', kernels: { 'main.cu': text } };
}
