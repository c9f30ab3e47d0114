import { z } from 'zod';
import { MAX_TAB_CHARACTERS } from '../workload';

export const programHeaders = z.record(z.string().max(200), z.string().max(MAX_TAB_CHARACTERS)).meta({
  title: 'Other files',
  description: 'The text of the program’s own headers and further source files, by their names.',
  hidden: true,
});
