import type { ReactElement } from 'react';
import { STOPS } from '../../course/path';

/** Leads on along the course from the stop at this address. */
export function NextStep({ after }: { after: string }): ReactElement {
  const next = STOPS[STOPS.findIndex(({ address }) => address === after) + 1];
  return (
    <nav className="row spread next-step" aria-label="Course">
      <a href="#course">Course</a>
      <a href={`#${next?.address ?? 'course'}`}>{next ? `Next: ${next.title}` : 'Finish'} →</a>
    </nav>
  );
}
