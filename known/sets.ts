import type { KnownSet } from './known';

// prettier-ignore
export const SETS: Record<string, () => Promise<{ cases: KnownSet }>> = {
  multiplexers: () => import('./multiplexers'),
  matrices: () => import('./matrices'),
  polygons: () => import('./polygons'),
  rna: () => import('./rna'),
  tables: () => import('./tables'),
  'exact-cover': () => import('./exact-cover'),
};
