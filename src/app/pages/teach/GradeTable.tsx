import type { ReactElement } from 'react';
import type { Grade } from '../../../lab/exercise/grade';
import type { Experiment } from '../../../lab/experiment/experiment';
import { toLink } from '../../../lab/experiment/link';
import { TONES } from '../../features/exercise/Rubric';
import { notifyError } from '../../state/notices';
import { siteAddress } from '../../state/route';
import { inWorker } from '../../state/worker-client';

/** In another tab, so that the grades stay. */
async function openWork(teacher: Experiment, { kernels, student }: Grade): Promise<void> {
  const handout = await inWorker((api) => api.handout(teacher));
  const work = {
    ...handout,
    student: student.slice(0, 200),
    title: `${student}: ${handout.title}`.slice(0, 200),
    kernels: { ...handout.kernels, ...kernels },
  };
  open(toLink(work, siteAddress()), '_blank', 'noreferrer');
}

export function GradeTable({
  teacher,
  grades,
  done,
}: {
  teacher: Experiment;
  grades: Grade[];
  done: boolean;
}): ReactElement {
  const keyed = grades.some(({ id }) => id !== undefined);
  return (
    <div className="panel wide-table" tabIndex={0}>
      <table className="grades" aria-label="Grades">
        <thead>
          <tr>
            <th>Student</th>
            {keyed && <th>Id</th>}
            <th>Status</th>
            <th className="number">Points</th>
            <th>Reason</th>
            <th>Kernel</th>
          </tr>
        </thead>
        <tbody>
          {grades.map((grade, at) => (
            <tr key={at}>
              <td>{grade.student}</td>
              {keyed && (
                <td className="student-id">
                  {grade.system === 'moodle' && grade.id ? `Participant ${grade.id}` : grade.id}
                </td>
              )}
              <td className={TONES[grade.status]}>{grade.status}</td>
              <td className="number">
                {grade.points ?? '—'} / {grade.maxPoints}
              </td>
              <td className="long">
                {grade.reasons.join(' ')} <span className="warn">{grade.flags.join(' ')}</span>
              </td>
              <td>
                {grade.kernels && (
                  <button
                    className="quiet small"
                    disabled={!done}
                    onClick={() => openWork(teacher, grade).catch(notifyError)}
                  >
                    Open
                  </button>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
