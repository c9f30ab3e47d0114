import { z } from 'zod';

export const MAX_TEXT_CHARACTERS = 200_000;

/** A library in one header, such as stb_image.h, is longer than anything that a student writes. */
const MAX_HEADER_CHARACTERS = 500_000;

export const programHeaders = z.record(z.string().max(200), z.string().max(MAX_HEADER_CHARACTERS)).meta({
  title: 'Other files',
  description: 'The text of the program’s own headers and further source files, by their names.',
  hidden: true,
});
