import type { Job, Variant } from '../workload';
import type { Problem } from './problem';

export interface ReductionVariant extends Variant<Problem> {
  /** How many items a lane takes: that many exactly, or for a cascading step about that many or more. */
  itemsPerLane: number;
  /** The most workgroups that a cascading step starts. */
  cascade?: number;
  keepsOrder: boolean;
  /** Whether it needs `exchange`, which moves a value between the lanes of a subgroup. */
  exchanges?: boolean;
}

export type ReductionJob = Job<Problem, ReductionVariant>;

export const STEPS: ReductionVariant[] = [
  {
    id: 'divergent',
    title: 'Divergent tree',
    summary: 'A tree in workgroup memory. Its working lanes lie ever further apart, so warps diverge.',
    files: ['1-divergent.wgsl'],
    itemsPerLane: 1,
    keepsOrder: true,
  },
  {
    id: 'strided',
    title: 'Strided tree',
    summary: 'The first lanes do the work. Warps stop diverging, but now there are bank conflicts.',
    files: ['2-strided.wgsl'],
    itemsPerLane: 1,
    keepsOrder: true,
  },
  {
    id: 'sequential',
    title: 'Sequential tree',
    summary: 'Neighbouring lanes read neighbouring words: no bank conflicts.',
    files: ['3-sequential.wgsl'],
    itemsPerLane: 1,
    keepsOrder: false,
  },
  {
    id: 'first-add',
    title: 'First add on load',
    summary: 'Each lane loads two items, so none starts out idle.',
    files: ['3b-first-add.wgsl'],
    itemsPerLane: 2,
    keepsOrder: false,
  },
  {
    id: 'cascading',
    title: 'Cascading',
    summary: 'Each lane combines many items alone, and the tree runs once.',
    files: ['4-cascading.wgsl'],
    itemsPerLane: 16,
    cascade: 4096,
    keepsOrder: false,
  },
  {
    id: 'subgroups',
    title: 'Vectors and subgroups',
    summary: 'Each load brings four numbers, and lanes exchange registers in place of the tree.',
    files: ['5-subgroups.wgsl'],
    itemsPerLane: 16,
    cascade: 4096,
    keepsOrder: false,
    exchanges: true,
    unavailable: (machine, { operator }) => {
      if (!machine.subgroups) return 'this machine has no subgroups.';
      return operator === 'custom' ? 'subgroups cannot exchange a type of your own.' : undefined;
    },
  },
  {
    id: 'ordered',
    title: 'Ordered',
    summary: 'Items are combined in their own order, so the operator need not commute.',
    files: ['6-ordered.wgsl'],
    itemsPerLane: 32,
    cascade: 16384,
    keepsOrder: true,
  },
];
