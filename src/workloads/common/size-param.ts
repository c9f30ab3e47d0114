import { z } from 'zod';

/** The size of a generated problem. An input has its own. */
export function sizeParam(
  title: string,
  [min, max]: [number, number],
  usual: number,
  description = 'How many to generate from the seed.',
): z.ZodDefault<z.ZodInt> {
  return z.int().min(min).max(max).default(usual).meta({ title, description, generated: true });
}
