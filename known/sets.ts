import type { KnownSet } from './known';

// prettier-ignore
export const SETS: Record<string, () => Promise<{ cases: KnownSet }>> = {
  polygons: () => import('./polygons'),
  rna: () => import('./rna'),
  tables: () => import('./tables'),
};
