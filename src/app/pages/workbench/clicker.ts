import type { Position } from '../../state/lecture/course-file';

/** How many slides each key of a clicker goes forward. */
export const STEPS: Record<string, number> = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

/** Does nothing at either end of the lecture. */
export function turnSlide({ slides, at }: Position, by: number): void {
  const next = slides[at + by];
  if (next) location.hash = `present/${next.id}`;
}
