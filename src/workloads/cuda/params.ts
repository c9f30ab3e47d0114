import { z } from 'zod';
import { programHeaders } from '../common/cuda-params';

const MAX_OUTPUT_CHARACTERS = 200_000;

export const params = z.strictObject({
  expectedOutput: z.string().max(MAX_OUTPUT_CHARACTERS).optional().meta({
    title: 'Expected output',
    description: 'What the program should print. {*} stands for any text within a line, such as a time.',
    hidden: true,
  }),
  arguments: z.string().max(1000).default('').meta({
    title: 'Arguments',
    description: 'What follows the program’s name on its command line.',
  }),
  seconds: z.number().min(0.1).max(3600).default(30).meta({
    title: 'Seconds for host code',
    description: 'Host code is stopped when it has computed for this long.',
    advanced: true,
  }),
  kernelsOnly: z.boolean().default(false).meta({
    title: 'Kernels only',
    description: 'kernels.cuh may hold no host code, and its macros end with it. An exercise sets this.',
    hidden: true,
  }),
  headers: programHeaders.default({}).meta(programHeaders.meta()!),
});

export type Params = z.infer<typeof params>;
