import { DEFAULT_LIMITS } from '../../gpu/machine';

/** Folds a row of workgroups into a rectangle that every GPU accepts. Kernels unfold it with grid.wgsl. */
export function fold(workgroups: number): [number, number] {
  const rows = Math.max(1, Math.ceil(workgroups / DEFAULT_LIMITS.workgroups));
  return [Math.ceil(workgroups / rows), rows];
}
