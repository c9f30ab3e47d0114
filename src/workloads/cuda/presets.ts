import { type Preset, byFileName } from '../workload';
import type { Params } from './params';
import { KERNELS, MAIN } from './problem';

const PROGRAMS = byFileName(import.meta.glob('./programs/*.cu', { query: '?raw', import: 'default', eager: true }));

export const SHIPPED_TABS = { [MAIN]: PROGRAMS['add.cu'], [KERNELS]: `// Kernels that ${MAIN} includes.\n` };

function preset(id: string, title: string): Preset<Params> {
  return { id, title, kernels: { [MAIN]: PROGRAMS[`${id}.cu`] } };
}

export const PRESETS = [
  { id: 'add', title: 'Add two vectors' },
  preset('hello', 'Hello from every thread'),
  preset('product-naive', 'A plain matrix product'),
  preset('product', 'A tiled matrix product'),
  preset('histogram', 'A histogram'),
  preset('histogram-private', 'A histogram with bins for each block'),
  preset('sum', 'A sum with warp shuffles'),
  preset('race', 'Find the bug: a missing barrier'),
];
