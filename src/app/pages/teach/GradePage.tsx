import { type ReactElement, useEffect, useState } from 'react';
import { EXERCISES } from '../../../course/exercises';
import { formatPlural } from '../../../format/units';
import { gradesToCsv } from '../../../lab/exercise/grades-csv';
import { isPrivate } from '../../../lab/experiment/exercise-format';
import { fromText } from '../../../lab/experiment/link';
import { FileButton } from '../../../ui/FileButton';
import { NumberField } from '../../../ui/NumberField';
import { download } from '../../../ui/download';
import { TONES } from '../../features/exercise/Rubric';
import { readFile } from '../../state/drafts/files';
import { notifyError } from '../../state/notices';
import { type Draft, titleOf, watchDrafts } from '../../storage/drafts';
import { Page } from '../shell/Page';
import { GradeTable } from './GradeTable';
import { GradebookSection } from './GradebookSection';
import { HandedIn, filesOf } from './HandedIn';
import { changeGrading, dropOutdatedGrades, startGrading, useGrading } from './grading';
import '../../features/exercise/exercise.css';

async function openPrivateFile(file: File): Promise<void> {
  const teacher = fromText((await readFile(file)).text, file.name);
  if (!isPrivate(teacher)) throw new Error(`${file.name} is not a teacher’s private file.`);
  changeGrading({ exercise: { kind: 'file', name: `${teacher.exercise!.title} (${file.name})`, teacher } });
}

function ExerciseChoice(): ReactElement {
  const chosen = useGrading((state) => state.exercise);
  const [drafts, setDrafts] = useState<Draft[]>([]);
  useEffect(() => watchDrafts((all) => setDrafts(all.filter(({ experiment }) => isPrivate(experiment)))), []);
  useEffect(() => void dropOutdatedGrades(), [drafts]);
  const choose = (id: string): void =>
    changeGrading({ exercise: { kind: drafts.some((draft) => draft.id === id) ? 'draft' : 'course', id } });
  return (
    <div className="row">
      <select
        aria-label="Exercise"
        value={chosen && chosen.kind !== 'file' ? chosen.id : ''}
        onChange={({ target }) => choose(target.value)}
      >
        <option value="" disabled>
          {chosen?.kind === 'file' ? chosen.name : 'Choose an exercise'}
        </option>
        <optgroup label="Your own, in this browser">
          {drafts.map(({ id, experiment, saved }) => (
            <option key={id} value={id}>
              {titleOf(experiment)}, {new Date(saved).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
            </option>
          ))}
        </optgroup>
        <optgroup label="The course’s">
          {EXERCISES.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </optgroup>
      </select>
      or
      <FileButton onFiles={([file]) => openPrivateFile(file).catch(notifyError)}>Open a private file</FileButton>
    </div>
  );
}

export default function GradePage(): ReactElement {
  const { exercise, uploads, seed, marking, outdated, job } = useGrading();
  const busy = job !== undefined;
  const tally = Object.keys(TONES)
    .map((status) => [marking?.grades.filter((each) => each.status === status).length, status])
    .filter(([count]) => count);
  return (
    <Page
      title="Grade submissions"
      lead="Each one runs again on the model, under your own exercise and seed. Nothing leaves this browser."
    >
      <section className="stack">
        <h2>1. The exercise</h2>
        <ExerciseChoice />
      </section>
      <section className="stack">
        <h2>2. What was handed in</h2>
        <HandedIn
          uploads={uploads}
          onChange={(change) => changeGrading({ uploads: change(useGrading.getState().uploads) })}
        />
      </section>
      <section className="stack">
        <div className="row">
          <button
            className="primary"
            disabled={busy || !exercise || uploads.reading > 0 || !filesOf(uploads).length}
            onClick={startGrading}
          >
            Grade
          </button>
          <NumberField
            aria-label="Seed"
            placeholder="Seed (optional)"
            value={seed}
            onChange={(value) => value !== seed && changeGrading({ seed: value })}
          />
          <p className="grow" role="status" aria-label="Grading">
            {busy && `Graded ${marking?.grades.length ?? 0}${marking ? ` of ${marking.total}` : ''}…`}
            {!busy &&
              marking &&
              `${formatPlural(marking.grades.length, 'student')}: ${tally.map((each) => each.join(' ')).join(', ')}.`}
            {outdated && 'The exercise, the submissions or the seed changed. Press Grade again.'}
          </p>
          {marking && !busy && (
            <button onClick={() => download('grades.csv', `\uFEFF${gradesToCsv(marking.grades)}`, 'text/csv')}>
              Download CSV
            </button>
          )}
        </div>
        {marking && <GradeTable {...marking} done={!busy} />}
      </section>
      {marking && !busy && <GradebookSection {...marking} />}
    </Page>
  );
}
