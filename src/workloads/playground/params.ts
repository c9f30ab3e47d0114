import { z } from 'zod';
import { tableParams } from '../../input/table-params';
import { sizeParam } from '../common/size-param';

const name = z.string().max(100);
const formula = z.union([z.number(), z.string().max(200)]);
const scalars = z.array(z.number()).max(2 ** 22);
const sides = z.union([formula, z.array(formula).min(1).max(3)]);

const FILLS = ['zeros', 'iota', 'random', 'pattern', 'input'] as const;

const buffer = z.strictObject({
  length: formula.optional(),
  fill: z.union([z.enum(FILLS), scalars]).optional(),
  /** For `random`: from the first up to, and not including, the second. */
  range: z.tuple([z.number(), z.number()]).optional(),
  /** For `input`: a heading, or a column's number from 1. Without it, every cell is taken, row by row. */
  column: z.union([name, z.int().min(1)]).optional(),
  expected: scalars.optional(),
  /** Working space, which is neither checked nor part of the answer. */
  scratch: z.boolean().optional(),
});

const slider = z.strictObject({ value: z.number(), min: z.number(), max: z.number() });

const repetition = {
  repeat: formula.optional(),
  /** Names the number of the repetition, from 0, for formulas and uniforms. */
  counter: name.regex(/^[a-z_]\w*$/i).optional(),
  /** Two buffers that trade names after each repetition. */
  swap: z.tuple([name, name]).optional(),
};
const dispatch = z.strictObject({
  entry: name,
  workgroups: sides.optional(),
  /** In place of `workgroups`: as many as cover this many invocations. */
  invocations: sides.optional(),
  ...repetition,
});
const loopOf = (pass: z.ZodType<Pass>): z.ZodType<PassLoop> =>
  z.strictObject({ passes: z.array(pass).max(32), ...repetition });
const passes: z.ZodType<Pass[]> = z.array(z.union([dispatch, loopOf(z.union([dispatch, loopOf(dispatch)]))])).max(32);

export const params = z.strictObject({
  n: sizeParam(
    'n',
    [1, 2 ** 26],
    1024,
    'The problem size, for use in the formulas of lengths, passes and uniforms. With an input file, it is the number of rows.',
  ),
  buffers: z.record(name, buffer).default({}).meta({
    title: 'Buffers',
    description: "Each buffer's length and contents, by its name in the kernel.",
    hidden: true,
  }),
  uniforms: z
    .record(name, z.union([formula, slider]))
    .default({})
    .meta({ title: 'Uniforms', description: 'A formula or a slider for each uniform.', hidden: true }),
  passes: passes.default([]).meta({
    title: 'Passes',
    description:
      'The dispatches to run, in order, with any loops. By default, each entry point runs once with n invocations.',
    hidden: true,
  }),
  referencePasses: passes.optional().meta({
    title: 'Reference passes',
    description: "The passes of reference.wgsl, where they are not the kernel's own.",
    hidden: true,
  }),
  show: z
    .strictObject({ buffer: name, as: z.enum(['table', 'line', 'image']), width: formula.optional() })
    .optional()
    .meta({ title: 'Output', description: 'Which buffer the page shows, and how.', hidden: true }),
  operations: z.string().max(200).optional().meta({
    title: 'Operations',
    description: 'A formula for the arithmetic that the problem needs, such as 2 * n^3. It puts runs on the roofline.',
    advanced: true,
  }),
  tolerance: z.number().min(0).max(0.1).default(1e-4).meta({
    title: 'Tolerance',
    description:
      "How far a float may be off. The error allowed is this times the sum of the expected magnitude and the buffer's median magnitude.",
    advanced: true,
  }),
  ...tableParams,
});

export type Params = z.infer<typeof params>;
export type BufferSpec = z.infer<typeof buffer>;
export type Dispatch = z.infer<typeof dispatch>;
type PassLoop = Pick<Dispatch, keyof typeof repetition> & { passes: Pass[] };
export type Pass = Dispatch | PassLoop;
