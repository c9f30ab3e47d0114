import { byFileName } from '../workload';

/** The tabs that any workload may list among its own. */
export const COMMON_KERNELS = byFileName(
  import.meta.glob('./*.wgsl', { query: '?raw', import: 'default', eager: true }),
);
