import { z } from 'zod';
import { tableParams } from '../../../input/table-params';
import { headerParam } from '../lists';
import { BOARD, GRID } from './input/puzzles';

export const params = z.strictObject({
  find: z
    .enum(['count', 'first', 'all'])
    .default('count')
    .meta({ title: 'Find', description: 'Count the solutions, find the first, or list them all.' }),
  puzzle: z
    .enum(['queens', 'langford', 'pentominoes', 'sudoku'])
    .default('queens')
    .meta({ title: 'Puzzle', description: 'The puzzle to solve when there is no input file.', generated: true }),
  n: z
    .int()
    .min(1)
    .max(200)
    .default(8)
    .meta({
      title: 'Size',
      description: 'How many queens, or how many Langford pairs.',
      generated: true,
      onlyFor: { puzzle: ['queens', 'langford'] },
    }),
  board: z.string().max(1000).default(BOARD).meta({
    title: 'Board',
    description: 'For pentominoes: rows joined by "/", with "#" for a cell and "." for a hole.',
    hidden: true,
  }),
  grid: z
    .string()
    .max(1000)
    .default(GRID)
    .meta({ title: 'Grid', description: 'For sudoku: 81 digits, with "." or 0 for an empty cell.', hidden: true }),
  unused: z
    .int()
    .min(0)
    .max(1000)
    .default(0)
    .meta({ title: 'Unused', description: 'At most this many characters or items may stay uncovered.' }),
  characters: z.string().max(10_000).optional().meta({
    title: 'Characters',
    description:
      'What to cover: characters for a list of words, or a mask for a list of masks. By default, all that occur.',
    advanced: true,
  }),
  buffer: z
    .int()
    .min(1)
    .max(2 ** 22)
    .optional()
    .meta({
      title: 'Buffer',
      description:
        'How many solutions GPU memory holds at a time. It also limits the nodes in one level of the frontier.',
      advanced: true,
    }),
  format: z.enum(['words', 'masks', 'dlx', 'sets', 'matrix', 'sudoku']).optional().meta({
    title: 'Read as',
    description: 'The format of the input. By default it is detected from the contents.',
    ofInput: 'style',
  }),
  ...tableParams,
  header: headerParam,
});

export type Params = z.infer<typeof params>;
