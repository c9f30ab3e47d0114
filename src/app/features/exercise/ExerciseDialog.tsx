import { type ReactElement, useEffect, useState } from 'react';
import { type Experiment, parseExperiment } from '../../../lab/experiment/experiment';
import { MAX_LINK_CHARACTERS, toLink } from '../../../lab/experiment/link';
import { CopyField } from '../../../ui/CopyField';
import { Dialog } from '../../../ui/Dialog';
import { exportExperiment } from '../../state/drafts/files';
import { changeExercise, makeExercise } from '../../state/exercise/authoring';
import { notifyError } from '../../state/notices';
import { siteAddress } from '../../state/route';
import { useWorkbench } from '../../state/workbench';
import { inWorker } from '../../state/worker-client';
import type { ExercisePreview } from '../../worker/exercise-api';
import { Cases, Goals, Starters } from './ExerciseFields';
import { TONES, pointsOf } from './Rubric';
import './exercise.css';

const TYPING_PAUSE_MS = 400;

interface PreviewState {
  of: Experiment;
  preview?: ExercisePreview & { link: string };
  fault?: string;
}

/** Grades the solution and the starter again whenever the exercise changes. */
function usePreview(experiment: Experiment): PreviewState | undefined {
  const [state, setState] = useState<PreviewState>();
  useEffect(() => {
    let wanted = true;
    const update = async (): Promise<void> => {
      const outcome = await inWorker((api) => api.previewExercise(experiment)).then(
        (done) => wanted && { preview: { ...done, link: toLink(done.handout, siteAddress()) } },
        ({ message }: Error) => ({ fault: message }),
      );
      if (wanted) setState({ of: experiment, ...outcome });
    };
    const timer = setTimeout(update, TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [experiment]);
  return state;
}

function Handout({ handout, link, solution, starter, caution }: ExercisePreview & { link: string }): ReactElement {
  const files = [handout.input, ...Object.values(handout.attachments ?? {})].flatMap((file) => file?.name ?? []);
  return (
    <>
      <p className={`callout ${TONES[solution.status]}`}>
        {[`Your solution earns ${pointsOf(solution)}.`, ...solution.reasons].join('\n')}
      </p>
      {caution && <p className="callout bad">{caution} Give the inputs other values, such as random ones.</p>}
      {starter.status === 'passed' ? (
        <p className="callout bad">
          The starter earns every point, so it would give the answer away. Change it, or add a goal.
        </p>
      ) : (
        <>
          <p className="callout">The untouched starter earns {pointsOf(starter)}.</p>
          <h3>For your students</h3>
          <p className="caption">
            The starter, the public cases and their answers{files.length > 0 && `, and all of ${files.join(', ')}`}. No
            solution, no reference kernel and no hidden case.
          </p>
          {link.length <= MAX_LINK_CHARACTERS ? (
            <CopyField label="Students’ link" text={link} rows={3} />
          ) : (
            <p className="callout warn">
              The public cases are too large for a link. Make them smaller, or give out the file.
            </p>
          )}
          <div className="row">
            <a className="button" href={link} target="_blank" rel="noreferrer">
              Try it as a student
            </a>
            <button onClick={() => exportExperiment(handout)}>Download the students’ file</button>
          </div>
        </>
      )}
    </>
  );
}

function Editor(): ReactElement {
  const experiment = useWorkbench((state) => state.experiment);
  const exercise = experiment.exercise!;
  const { of, preview, fault } = usePreview(experiment) ?? {};
  const [hints, setHints] = useState(exercise.hints?.join('\n') ?? '');
  const save = async (): Promise<void> => exportExperiment(parseExperiment(experiment));
  return (
    <div className="exercise-editor">
      <div className="stack">
        <label className="labelled">
          Title
          <input
            value={exercise.title}
            maxLength={200}
            onChange={({ target }) => changeExercise({ title: target.value })}
          />
        </label>
        <label className="labelled">
          Prompt, in Markdown
          <textarea
            rows={3}
            value={exercise.prompt}
            onChange={({ target }) => changeExercise({ prompt: target.value })}
          />
        </label>
        <label className="labelled">
          Hints, one to a line
          <textarea
            rows={2}
            value={hints}
            onChange={({ target }) => {
              setHints(target.value);
              changeExercise({ hints: target.value.split('\n').filter((line) => line.trim()) });
            }}
          />
        </label>
        <Starters starter={exercise.starter} />
        <Cases cases={exercise.cases} />
        <Goals points={exercise.points} goals={exercise.goals} profile={preview?.solution.findings[0].profile} />
      </div>
      <div className="stack">
        <div className="stack" aria-live="polite">
          {of !== experiment && <p className="callout">Grading your solution and the starter…</p>}
          {of === experiment && (preview ? <Handout {...preview} /> : <p className="callout bad">{fault}</p>)}
        </div>
        <h3>For you alone</h3>
        <p className="caption">The private file has the solution and the hidden cases. Keep it: grading needs it.</p>
        <div className="row">
          <button onClick={() => save().catch(notifyError)}>Download the private file</button>
          <a className="button" href="#grade">
            Grade submissions
          </a>
        </div>
      </div>
    </div>
  );
}

export default function ExerciseDialog({ onClose }: { onClose(): void }): ReactElement {
  const made = useWorkbench(({ experiment }) => experiment.exercise !== undefined);
  const ready = useWorkbench(({ resolved, refusal }) => resolved !== undefined && !refusal);
  const [making, setMaking] = useState(false);
  const make = (): void => {
    setMaking(true);
    void makeExercise().finally(() => setMaking(false));
  };
  return (
    <Dialog title={made ? 'Your exercise' : 'Make an exercise'} onClose={onClose}>
      {made ? (
        <Editor />
      ) : (
        <>
          <p>
            The kernel in the editor becomes the solution. You write a prompt, a starter, cases and goals, keep a
            private file, and give your students a link that has no solution in it.
          </p>
          <p>
            <button className="primary" disabled={!ready || making} onClick={make}>
              Use this experiment
            </button>
          </p>
        </>
      )}
    </Dialog>
  );
}
