import { DEFAULT_LIMITS, type Grid, type Kernel } from '../../gpu/machine';

/** Folds a row of workgroups into a rectangle that every GPU accepts. Kernels unfold it with grid.wgsl. */
export function fold(workgroups: number): [number, number] {
  const rows = Math.max(1, Math.ceil(workgroups / DEFAULT_LIMITS.workgroups));
  return [Math.ceil(workgroups / rows), rows];
}

/** The workgroups that give each of so many items a lane. */
export function workgroupsFor({ lanes }: Kernel, items: number): number {
  return Math.ceil(items / lanes);
}

/** Likewise for a rectangle of items, in each of `layers`. */
export function covering({ workgroupSize }: Kernel, width: number, height: number, layers = 1): Grid {
  return [Math.ceil(width / workgroupSize[0]), Math.ceil(height / workgroupSize[1]), layers];
}
