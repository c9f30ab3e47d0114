import { z } from 'zod';
import { columnParam, tableParams } from '../../../input/table-params';
import { populationParam } from '../population';

const PARITIES = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 20].map((inputs) => `parity${inputs}`);

export const params = z.strictObject({
  problem: z
    .enum(['mux6', 'mux11', 'mux20', 'mux37', 'mux70', ...PARITIES])
    .default('mux11')
    .meta({
      title: 'Problem',
      description: 'The function to evolve: a multiplexer (mux) or even parity, with this many inputs.',
      generated: true,
    }),
  population: populationParam,
  generations: z.int().min(0).max(1_000_000).default(2000).meta({
    title: 'Generations',
    description: 'The most generations to breed. With 0, the first trees are only scored.',
  }),
  selection: z.enum(['lexicase', 'tournament']).default('lexicase').meta({
    title: 'Selection',
    description:
      'How a parent is chosen from a few random trees. Lexicase keeps those that get one random case right, then another, and so on. A tournament takes the one with the most cases right.',
  }),
  entrants: z.int().min(1).max(1024).optional().meta({
    title: 'Entrants',
    description: 'How many trees compete to be one parent. By default, 64 for lexicase and 4 for a tournament.',
    advanced: true,
  }),
  functions: z.enum(['gates-and-if', 'gates']).default('gates-and-if').meta({
    title: 'Functions',
    description: 'The functions that trees may use: AND, OR, NAND and NOR, with or without IF.',
  }),
  cases: z.int().min(32).max(8192).default(2048).meta({
    title: 'Cases',
    description:
      'How many combinations of inputs each tree is scored on. A problem that has more gets a new random sample in each generation.',
  }),
  nodes: z
    .int()
    .min(3)
    .max(1023)
    .default(255)
    .meta({ title: 'Most nodes', description: 'The most nodes that a tree may have.', advanced: true }),
  depth: z.int().min(1).max(24).default(15).meta({
    title: 'Most depth',
    description: 'The most functions on a path from the root to a leaf.',
    advanced: true,
  }),
  start: z.enum(['small', 'full']).default('small').meta({
    title: 'First trees',
    description:
      'The trees of the first generation: small ones of 2 to 31 functions, or as large as the size limit allows.',
    advanced: true,
  }),
  column: columnParam.meta({
    ...columnParam.meta(),
    title: 'Output',
    description: "The name or number of a truth table's output column. By default, the last.",
  }),
  ...tableParams,
});

export type Params = z.infer<typeof params>;
