import { type ReactElement, useMemo } from 'react';
import { formatPlural } from '../../../format/units';
import { fillGradebook } from '../../../lab/exercise/fill-gradebook';
import { defaultAssignment } from '../../../lab/exercise/gradebook';
import { FileButton } from '../../../ui/FileButton';
import { download } from '../../../ui/download';
import { notifyError } from '../../state/notices';
import { type GradingProgress, useGrading, chooseColumn, openGradebook } from './grading';

const SYSTEMS = { canvas: 'Canvas', moodle: 'Moodle' };

/** Puts the grades into the gradebook that the teacher exported from Canvas or Moodle. */
export function GradebookSection({ teacher, grades }: GradingProgress): ReactElement {
  const gradebook = useGrading((state) => state.gradebook);
  const { name, book, column } = gradebook ?? {};
  const assignment =
    book?.assignments.find((each) => each.column === column) ??
    (book && defaultAssignment(book, teacher.exercise!.title));
  const result = useMemo(
    () => book && assignment && fillGradebook(book, assignment, grades),
    [book, assignment, grades],
  );
  return (
    <section className="stack">
      <h2>3. Your gradebook</h2>
      <div className="row">
        <FileButton onFiles={([file]) => openGradebook(file).catch(notifyError)}>Open a gradebook</FileButton>
        <span className="caption grow">
          {name ?? 'Canvas’s export of the gradebook, or Moodle’s grading worksheet.'}
        </span>
      </div>
      {book && (
        <div className="panel stack">
          <div className="row">
            {book.system === 'canvas' && (
              <select
                aria-label="Assignment"
                value={assignment?.column ?? ''}
                onChange={({ target }) => chooseColumn(Number(target.value))}
              >
                <option value="" disabled>
                  Choose the assignment
                </option>
                {book.assignments.map((each) => (
                  <option key={each.column} value={each.column}>
                    {each.heading}
                  </option>
                ))}
              </select>
            )}
            <p className="grow" role="status" aria-label="Gradebook">
              {result && `${result.filled} of ${formatPlural(book.students.length, 'student')} filled in.`}
            </p>
            <button
              className="primary"
              disabled={!result?.filled}
              onClick={() => download(`graded-${name}`, result!.text, 'text/csv')}
            >
              Download for {SYSTEMS[book.system]}
            </button>
          </div>
          <ul className="gradebook-notes">
            {result?.notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}
