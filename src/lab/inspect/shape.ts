import { z } from 'zod';
import { type ModelShape, WARP_WIDTHS } from '../../agpu/report';
import { validate } from '../experiment/validation';

export const shapeSchema = z
  .object({
    p: z
      .int()
      .min(1)
      .max(2 ** 24),
    b: z.literal(WARP_WIDTHS),
    M: z
      .int()
      .min(1)
      .max(2 ** 24),
  })
  .refine(({ p, b }) => p % b === 0, 'p must be a multiple of b');

/** Reads "1024,32,12288". */
export function parseShape(text: string): ModelShape {
  const [p, b, M] = text.split(',').map(Number);
  return validate(shapeSchema, { p, b, M }, "The model's shape is not valid");
}
