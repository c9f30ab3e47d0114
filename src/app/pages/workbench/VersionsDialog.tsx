import { type ReactElement, useEffect, useState } from 'react';
import { Dialog } from '../../../ui/Dialog';
import type { KeptVersion } from '../../state/drafts/autosaver';
import { restoreWork } from '../../state/editing';
import { notifyError } from '../../state/notices';
import { useWorkbench } from '../../state/workbench';

export function VersionsDialog({ onClose }: { onClose(): void }): ReactElement {
  const autosaver = useWorkbench((state) => state.autosaver);
  const [versions, setVersions] = useState<KeptVersion[]>();
  useEffect(() => void autosaver.history().then(setVersions), [autosaver]);
  const restore = async (version: KeptVersion): Promise<void> => {
    const work = await version.load();
    if (!work) throw new Error('This browser has lost the input file of that version.');
    void restoreWork(work);
    onClose();
  };
  return (
    <Dialog title="Versions" onClose={onClose}>
      <p className="caption">
        A version is saved at each run, reset and change of preset. Restoring one saves your present work first.
      </p>
      {versions?.length === 0 && <p className="empty">There are none yet.</p>}
      <div className="scroll">
        <table>
          <tbody>
            {versions?.map((version, index) => (
              <tr key={index}>
                <td>{new Date(version.saved).toLocaleString([], { dateStyle: 'medium', timeStyle: 'medium' })}</td>
                <td>
                  {version.reason}
                  <p className="caption">
                    {version.edited.length ? `Edited: ${version.edited.join(', ')}` : 'No edits'}
                  </p>
                </td>
                <td className="number">
                  <button className="small" onClick={() => restore(version).catch(notifyError)}>
                    Restore
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Dialog>
  );
}
