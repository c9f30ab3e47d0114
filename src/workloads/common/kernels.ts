import { type ExtraTab, byFileName } from '../workload';

/** The tabs that any workload may list among its own. */
export const COMMON_KERNELS = byFileName(
  import.meta.glob('./*.wgsl', { query: '?raw', import: 'default', eager: true }),
);

/** The tab of a kernel that draws a problem's random data on the GPU. */
export function generatorTab(text: string): ExtraTab {
  return { file: 'generate.wgsl', generated: `${text}\n${COMMON_KERNELS['random.wgsl']}`, alone: true };
}
