import { type ReactElement, useLayoutEffect } from 'react';
import type { SlideError } from '../../state/lecture/course-file';
import { STEPS, turnSlide } from './clicker';

/** Stands in for a slide that cannot be opened. The clicker goes on working. */
export function BrokenSlide({ error: { message, position } }: { error: SlideError }): ReactElement {
  const { slides, at } = position;
  useLayoutEffect(() => {
    const onKey = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
      if (Object.hasOwn(STEPS, key) && !ctrlKey && !metaKey && !altKey) turnSlide(position, STEPS[key]);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [position]);
  return (
    <div className="stack" role="alert">
      <h1>{slides[at].title}</h1>
      <p>This slide cannot be opened. {message}</p>
      <div className="row">
        <button aria-label="Back" disabled={!at} onClick={() => turnSlide(position, -1)}>
          ←
        </button>
        <span className="caption">
          {at + 1}/{slides.length}
        </span>
        <button aria-label="Forward" disabled={at === slides.length - 1} onClick={() => turnSlide(position, 1)}>
          →
        </button>
        <a href="#lecture">All lectures</a>
      </div>
    </div>
  );
}
