import type { GpuProfile } from './gpu-profile';
import h100 from './gpus/h100.json';
import m1 from './gpus/m1.json';

/** By the ids that `--gpu` takes. The H100 stands in for a missing GPU. */
export const STORED_GPUS = { h100, m1 } as Record<string, GpuProfile>;
