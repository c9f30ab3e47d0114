import { z } from 'zod';
import { Refusal, quote } from '../input/refusal';
import { isPrivate } from '../lab/experiment/exercise-format';
import { type Experiment, parseExperiment, parseJson } from '../lab/experiment/experiment';
import { fromLink, isLink } from '../lab/experiment/link';
import { validate } from '../lab/experiment/validation';

export const COURSE_FILE = 'course.json';

const slide = z.strictObject({
  id: z.string().regex(/^[\w-]{1,24}$/, 'use up to 24 letters, digits and hyphens'),
  title: z.string().max(200),
  /** A link from Share, an address such as `#lab/reduction/sum`, or an experiment. */
  open: z.union([z.string(), z.record(z.string(), z.unknown())]),
});

const courseSchema = z.strictObject({
  title: z.string().max(200),
  lectures: z.array(z.strictObject({ title: z.string().max(200), experiments: z.array(slide).min(1) })),
});

export type Course = z.infer<typeof courseSchema>;
export type Slide = z.infer<typeof slide>;

/** An experiment, or the fragment of a preset or of one of the course's exercises. */
export function targetOf({ id, open }: Slide): Experiment | string {
  if (typeof open === 'string' && !isLink(open)) {
    const fragment = open.slice(open.indexOf('#') + 1).trim();
    if (/^(lab|exercise)\//.test(fragment)) return fragment;
    throw new Refusal(
      `${COURSE_FILE}: ${quote(id)} opens ${quote(open)}. Use a link from Share, or #lab/<workload>/<preset>.`,
    );
  }
  const experiment = typeof open === 'string' ? fromLink(open) : parseExperiment(open);
  if (isPrivate(experiment))
    throw new Refusal(
      `${COURSE_FILE}: ${quote(id)} is a private exercise, which anybody can read there. Use the students' link.`,
    );
  return experiment;
}

export function readCourse(text: string): Course {
  const course = validate(courseSchema, parseJson(text, COURSE_FILE), `${COURSE_FILE} is not valid`);
  const ids = course.lectures.flatMap(({ experiments }) => experiments.map(({ id }) => id));
  const twice = ids.find((id, at) => ids.indexOf(id) < at);
  if (twice) throw new Refusal(`${COURSE_FILE} has the id ${quote(twice)} twice.`);
  return course;
}
