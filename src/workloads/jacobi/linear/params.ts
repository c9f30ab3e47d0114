import { z } from 'zod';
import { tableParams } from '../../../input/table-params';
import { sizeParam } from '../../common/size-param';

export const params = z.strictObject({
  system: z.enum(['dense', 'line', 'square', 'cube']).default('dense').meta({
    title: 'System',
    description: 'A random matrix: dense, or with the 3, 5 or 7 diagonals of a line, a square or a cube.',
    generated: true,
  }),
  n: sizeParam('Unknowns', [1, 2 ** 25], 512, 'Rows of the matrix.'),
  coupling: z.number().min(0).max(100).default(0.9).meta({
    title: 'Coupling',
    description:
      "The mean sum of a row's other entries, as a share of its diagonal entry. Larger values converge more slowly, or diverge.",
    generated: true,
  }),
  weight: z.number().min(1e-6).max(2).default(1).meta({
    title: 'Weight',
    description: 'The share of its correction that each unknown takes in a sweep. Below 1, it damps the iteration.',
  }),
  tolerance: z.number().min(0).max(1).default(1e-6).meta({
    title: 'Tolerance',
    description: 'The residual ‖b − Ax‖ / ‖b‖ to reach, down to about 1e-12. With 0, all sweeps run.',
  }),
  sweeps: z
    .int()
    .min(1)
    .max(1e9)
    .default(100_000)
    .meta({ title: 'Sweeps', description: 'The most sweeps to run. A sweep updates every unknown once.' }),
  ...tableParams,
});

export type Params = z.infer<typeof params>;
