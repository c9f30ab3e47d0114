import { type ReactElement, useEffect, useRef, useState } from 'react';
import { EXERCISES } from '../../course/exercises';
import { formatPlural } from '../../format/units';
import { isPrivate, seed as seedSchema } from '../../lab/exercise/format';
import type { Grade } from '../../lab/exercise/grade';
import { gradesToCsv } from '../../lab/exercise/grades-csv';
import { type Experiment, validate } from '../../lab/experiment';
import { fromText } from '../../lab/link';
import { FileButton } from '../../ui/FileButton';
import { NumberField } from '../../ui/NumberField';
import { download } from '../../ui/download';
import { Page } from '../shell/Page';
import { notifyError } from '../shell/notify';
import { type Draft, listDrafts, restore, titleOf } from '../storage/drafts';
import { readFile } from '../storage/files';
import { lab } from '../worker/client';
import { GradeTable } from './GradeTable';
import { HandedIn, NO_PILE, filesOf } from './HandedIn';
import { TONES } from './Rubric';
import { shippedSolution } from './opening';
import './classroom.css';

interface Marking {
  teacher: Experiment;
  grades: Grade[];
  total: number;
}

function ExerciseChoice({ onChange }: { onChange(teacher: Experiment): void }): ReactElement {
  const [drafts, setDrafts] = useState<Draft[]>([]);
  const [chosen, setChosen] = useState<{ value: string; file?: string }>({ value: '' });
  useEffect(
    () =>
      void listDrafts().then(
        (all) => setDrafts(all.filter(({ experiment }) => isPrivate(experiment))),
        () => undefined,
      ),
    [],
  );
  const choose = async (value: string): Promise<void> => {
    const draft = drafts.find(({ id }) => id === value);
    onChange(draft ? (await restore(draft.id, draft))!.experiment : await shippedSolution(value));
    setChosen({ value });
  };
  const openFile = async (file: File): Promise<void> => {
    const teacher = fromText((await readFile(file)).text, file.name);
    if (!isPrivate(teacher)) throw new Error(`${file.name} is not a teacher’s private file.`);
    onChange(teacher);
    setChosen({ value: '', file: `${teacher.exercise!.title} (${file.name})` });
  };
  return (
    <div className="row">
      <select
        aria-label="Exercise"
        value={chosen.value}
        onChange={({ target }) => choose(target.value).catch(notifyError)}
      >
        <option value="" disabled>
          {chosen.file ?? 'Choose an exercise'}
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
      <FileButton onFiles={([file]) => openFile(file).catch(notifyError)}>Open a private file</FileButton>
    </div>
  );
}

export default function GradePage(): ReactElement {
  const [teacher, setTeacher] = useState<Experiment>();
  const [pile, setPile] = useState(NO_PILE);
  const [seed, setSeed] = useState<number>();
  const [marking, setMarking] = useState<Marking>();
  const [busy, setBusy] = useState(false);
  const leaving = useRef(false);
  useEffect(() => () => void (leaving.current = true), []);

  const grade = async (of: Experiment): Promise<void> => {
    const checked = validate(seedSchema.optional(), seed, 'The seed is not valid');
    setMarking(undefined);
    const total = await lab((api) => api.startGrading(of, filesOf(pile), checked));
    const grades: Grade[] = [];
    while (grades.length < total && !leaving.current) {
      grades.push(await lab((api) => api.nextGrade()));
      setMarking({ teacher: of, grades: [...grades], total });
    }
  };
  const start = (): void => {
    setBusy(true);
    void grade(teacher!)
      .catch(notifyError)
      .finally(() => setBusy(false));
  };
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
        <ExerciseChoice onChange={setTeacher} />
      </section>
      <section className="stack">
        <h2>2. What was handed in</h2>
        <HandedIn pile={pile} onChange={setPile} />
      </section>
      <section className="stack">
        <div className="row">
          <button className="primary" disabled={busy || !teacher || !filesOf(pile).length} onClick={start}>
            Grade
          </button>
          <NumberField aria-label="Seed" placeholder="Seed (optional)" value={seed} onChange={setSeed} />
          <p className="grow" role="status" aria-label="Grading">
            {busy && `Graded ${marking?.grades.length ?? 0}${marking ? ` of ${marking.total}` : ''}…`}
            {!busy &&
              marking &&
              `${formatPlural(marking.grades.length, 'submission')}: ${tally.map((each) => each.join(' ')).join(', ')}.`}
          </p>
          {marking && !busy && (
            <button onClick={() => download('grades.csv', `\uFEFF${gradesToCsv(marking.grades)}`, 'text/csv')}>
              Download CSV
            </button>
          )}
        </div>
        {marking && <GradeTable {...marking} done={!busy} />}
      </section>
    </Page>
  );
}
