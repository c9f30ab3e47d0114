import { type ReactElement, useMemo, useState } from 'react';
import { CopyField } from '../../../ui/CopyField';
import { Dialog } from '../../../ui/Dialog';
import { exportExperiment } from '../../state/drafts/files';
import { fittingLink, toShare } from '../../state/sharing';
import { useWorkbench } from '../../state/workbench';
import { filesIn } from '../../storage/drafts';
import { fitsInFile } from '../../storage/experiment-file';
import { Exports } from './Exports';

export function ShareDialog({ onClose }: { onClose(): void }): ReactElement {
  const [state] = useState(useWorkbench.getState);
  const { experiment, files, link } = useMemo(() => {
    const shared = toShare(state, 'link');
    return { experiment: shared, files: filesIn(shared).filter(fitsInFile), link: fittingLink(shared) };
  }, [state]);
  const fits = link !== undefined;
  const tooLarge = filesIn(experiment).find((file) => !fitsInFile(file));
  return (
    <Dialog title="Share this experiment" onClose={onClose}>
      {fits ? (
        <CopyField label="Link" text={link} />
      ) : (
        <p>This experiment is too big for a link. Send it as a file instead: the home page opens it.</p>
      )}
      {tooLarge && <p>{tooLarge.name} is too large even for that. Send it too, and the recipient chooses it again.</p>}
      {files.length > 0 && (
        <p className="callout warn">
          The {fits ? 'link and the file hold' : 'file holds'} your data: {files.map(({ name }) => name).join(', ')}.
          Whoever gets it can read all of it.
        </p>
      )}
      <p className="caption">
        {experiment.claim
          ? `It carries your answer, your rate and the name of your GPU (${experiment.claim.machine}), so the recipient sees whether theirs reproduces it.`
          : 'Run it first, and it also carries your answer and rate for the recipient to compare with.'}
      </p>
      {fits && location.hostname === 'localhost' && (
        <p className="caption">
          This link starts with localhost: the recipient needs Lockstep running on their own computer.
        </p>
      )}
      <div className="row">
        <button className={fits ? '' : 'primary'} onClick={() => exportExperiment(toShare(state, 'file'))}>
          Download as a file
        </button>
        <Exports link={link} />
      </div>
    </Dialog>
  );
}
