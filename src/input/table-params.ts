import { z } from 'zod';

const MAX_LISTED_LINES = 1000;
const lines = z.array(z.int().min(1)).max(MAX_LISTED_LINES).optional();

/** How a table is to be read, where the user overrules the reader or answers its question. The preview sets them. */
export const tableParams = {
  separator: z.enum(['comma', 'semicolon', 'tab', 'bar', 'space', 'none']).optional().meta({
    title: 'Separator',
    description: "The character between a table's cells. With none, each line is one cell.",
    hidden: true,
    ofInput: 'style',
  }),
  decimal: z.enum(['point', 'comma']).optional().meta({
    title: 'Decimals',
    description: 'The decimal mark of a table: point for 1,234.5 and comma for 1.234,5.',
    hidden: true,
    ofInput: 'style',
  }),
  header: z.int().min(0).optional().meta({
    title: 'Header line',
    description: 'The line of the file that holds its headings; 0 for none.',
    hidden: true,
    ofInput: 'lines',
  }),
  rowNames: z.boolean().optional().meta({
    title: 'Row names',
    description: "Whether a table's first column only names or numbers the rows.",
    hidden: true,
    ofInput: 'style',
  }),
  totals: z.enum(['skip', 'keep']).optional().meta({
    title: 'Totals',
    description: 'Whether to skip or keep a row that may be a total.',
    hidden: true,
    ofInput: 'style',
  }),
  skipLines: lines.meta({
    title: 'Lines left out',
    description: 'Numbers of the lines to leave out of a table.',
    hidden: true,
    ofInput: 'lines',
  }),
  keepLines: lines.meta({
    title: 'Lines kept',
    description: 'Numbers of the lines to read as data, although they look like a title, a comment or a total.',
    hidden: true,
    ofInput: 'lines',
  }),
};

/** For a workload that reads one column. */
export const columnParam = z.string().max(500).optional().meta({
  title: 'Column',
  description: 'The name or number of the column to read, where a file has several.',
  hidden: true,
  ofInput: 'column',
});

export type TableParams = z.infer<z.ZodObject<typeof tableParams>> & { column?: string };
export type Separator = NonNullable<TableParams['separator']>;
