import { z } from 'zod';
import { MAX_STROKES, TOOLS, type Tool } from './strokes';

const MAX_SWEEPS = 1e9;

const stroke = z.strictObject({
  tool: z.enum(Object.keys(TOOLS) as Tool[]),
  radius: z.number().min(0).max(1),
  line: z.array(z.number().min(0).max(1)).length(4),
  at: z
    .int()
    .min(0)
    .max(3 * MAX_SWEEPS)
    .default(0),
});

export const params = z.strictObject({
  n: z
    .int()
    .min(1)
    .max(16_384)
    .default(128)
    .meta({ title: 'Side', description: 'Cells along each side of the plate.' }),
  sweeps: z.int().min(0).max(MAX_SWEEPS).default(200_000).meta({
    title: 'Sweeps',
    description: 'The most sweeps to run after the last brush stroke. A sweep updates every cell once.',
  }),
  tolerance: z.number().min(0).max(1).default(1e-6).meta({
    title: 'Tolerance',
    description: 'Stop when no cell would change by more than this share of the largest value. With 0, all sweeps run.',
  }),
  weight: z.number().min(0.01).max(1).default(1).meta({
    title: 'Weight',
    description: 'How far a cell moves towards the mean of its neighbours. Above 1 the iteration would diverge.',
  }),
  scene: z.enum(['waves', 'blank']).default('waves').meta({
    title: 'Source',
    description: 'The heat source under what you paint: two standing waves, whose solution is known, or none.',
  }),
  strokes: z.array(stroke).max(MAX_STROKES).default([]).meta({
    title: 'Strokes',
    description: 'What was painted, and after how many sweeps.',
    hidden: true,
  }),
});

export type Params = z.infer<typeof params>;
export type Problem = Params & { seed: number };
