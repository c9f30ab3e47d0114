import type { Variant } from '../workload';
import type { Problem } from './problem';

export interface ReductionVariant extends Variant<Problem> {
  /** How many items a lane takes: that many exactly, or for a cascading step about that many or more. */
  itemsPerLane: number;
  /** The most workgroups that a cascading step starts. */
  cascade?: number;
  keepsOrder: boolean;
}

const step = (id: string, file: string, title: string, summary: string): Variant<Problem> => ({
  id,
  title,
  summary,
  files: [file],
});

export const STEPS: ReductionVariant[] = [
  {
    ...step(
      'divergent',
      '1-divergent.wgsl',
      'Divergent tree',
      'A tree in workgroup memory. Its working lanes lie ever further apart, so warps diverge.',
    ),
    itemsPerLane: 1,
    keepsOrder: true,
  },
  {
    ...step(
      'strided',
      '2-strided.wgsl',
      'Strided tree',
      'The first lanes do the work. Warps stop diverging, but now there are bank conflicts.',
    ),
    itemsPerLane: 1,
    keepsOrder: true,
  },
  {
    ...step(
      'sequential',
      '3-sequential.wgsl',
      'Sequential tree',
      'Neighbouring lanes read neighbouring words: no bank conflicts.',
    ),
    itemsPerLane: 1,
    keepsOrder: false,
  },
  {
    ...step(
      'first-add',
      '3b-first-add.wgsl',
      'First add on load',
      'Each lane loads two items, so none starts out idle.',
    ),
    itemsPerLane: 2,
    keepsOrder: false,
  },
  {
    ...step(
      'cascading',
      '4-cascading.wgsl',
      'Cascading',
      'Each lane combines many items alone, and the tree runs once.',
    ),
    itemsPerLane: 16,
    cascade: 4096,
    keepsOrder: false,
  },
  {
    ...step(
      'subgroups',
      '5-subgroups.wgsl',
      'Vectors and subgroups',
      'Each load brings four numbers, and lanes exchange registers in place of the tree.',
    ),
    itemsPerLane: 16,
    cascade: 4096,
    keepsOrder: false,
    unavailable: (machine, { operator }) => {
      if (!machine.subgroups) return 'this machine has no subgroups.';
      return operator === 'custom' ? 'subgroups cannot exchange a type of your own.' : undefined;
    },
  },
  {
    ...step(
      'ordered',
      '6-ordered.wgsl',
      'Ordered',
      'Items are combined in their own order, so the operator need not commute.',
    ),
    itemsPerLane: 32,
    cascade: 16384,
    keepsOrder: true,
  },
];

export function stepOf(variant: string): ReductionVariant {
  return STEPS.find(({ id }) => id === variant)!;
}
