import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { exerciseDigest } from '../../../lab/exercise/identity';
import type { Experiment } from '../../../lab/experiment/experiment';
import { CopyField } from '../../../ui/CopyField';
import { Dialog } from '../../../ui/Dialog';
import { exportExperiment } from '../../state/drafts/files';
import { check, useCurrentCheck } from '../../state/exercise/checking';
import { updateProgress, useProgress } from '../../state/progress';
import { fittingLink } from '../../state/sharing';
import { useWorkbench } from '../../state/workbench';
import { TONES, pointsOf } from './Rubric';

/** All that grading reads, for where the whole exercise does not fit in a link. */
function bare({ version, workload, variant, kernels, student, exercise }: Experiment): Experiment {
  const { title, points } = exercise!;
  const digest = exerciseDigest({ workload, exercise });
  const named = { title, points, prompt: '', starter: {}, cases: [], goals: [], handout: true as const, digest };
  return { version, workload, variant, kernels, student, exercise: named };
}

export function HandInDialog({ onClose }: { onClose(): void }): ReactElement {
  const experiment = useWorkbench((state) => state.experiment);
  const [name, setName] = useState(useProgress.getState().name);
  const { score } = useCurrentCheck();
  useEffect(() => void check(), []);
  const submission = useMemo(() => ({ ...experiment, claim: undefined, student: name.trim() }), [experiment, name]);
  const link = useMemo(() => fittingLink(submission) ?? fittingLink(bare(submission)), [submission]);
  return (
    <Dialog title="Hand in" onClose={onClose}>
      <p className={`callout ${score ? TONES[score.status] : ''}`} role="status">
        {score ? [`${pointsOf(score)} on the public cases.`, ...score.reasons].join('\n') : 'Checking…'}
      </p>
      <label className="field">
        Your name
        <input
          value={name}
          maxLength={200}
          autoComplete="name"
          onChange={({ target }) => {
            setName(target.value);
            updateProgress(() => ({ name: target.value }));
          }}
        />
      </label>
      {name.trim() ? (
        <>
          {link ? <CopyField label="Link" text={link} /> : <p>Your kernel is too long for a link. Hand in the file.</p>}
          <p>
            <button onClick={() => exportExperiment(submission)}>Download as a file</button>
          </p>
        </>
      ) : (
        <p>Type your name to get your link.</p>
      )}
      <p className="caption">
        Lockstep sends nothing. Give the link or the file to your teacher, and make a new one if you edit again.
      </p>
    </Dialog>
  );
}
