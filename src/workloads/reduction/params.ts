import { z } from 'zod';
import { columnParam, tableParams } from '../../input/table-params';
import { sizeParam } from '../common/size-param';

export const OPERATORS = ['sum', 'min', 'max', 'argmax', 'max-segment-sum', 'matrix-product', 'custom'] as const;
export const TYPES = ['i32', 'u32', 'f32', 'i64'] as const;

export const params = z.strictObject({
  n: sizeParam('Items', [0, 2 ** 30], 1_000_000, 'How many items to generate.'),
  operator: z.enum(OPERATORS).default('sum').meta({ title: 'Operator', description: 'How two values are combined.' }),
  type: z.enum(TYPES).optional().meta({
    title: 'Type',
    description: 'The type of the numbers. By default, one that is large enough for the answer.',
  }),
  column: columnParam,
  workgroups: z.int().min(1).max(65535).optional().meta({
    title: 'Workgroups',
    description: 'How many workgroups the steps from Cascading on start. By default it grows with n.',
    advanced: true,
  }),
  ...tableParams,
});

export type Params = z.infer<typeof params>;
export type ReductionOperator = Params['operator'];
export type NumberType = (typeof TYPES)[number];
