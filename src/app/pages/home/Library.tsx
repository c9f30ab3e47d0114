import { type ReactElement, useState } from 'react';
import { FileButton } from '../../../ui/FileButton';
import { exportAll, exportDraft } from '../../state/drafts/downloads';
import { notifyError } from '../../state/notices';
import { type Draft, deleteDraft, editedFiles, renameDraft, titleOf } from '../../storage/drafts';

/** Reading experiment files takes the schemas, which the home page does not otherwise need. */
async function importFiles(files: File[]): Promise<void> {
  return (await import('../../state/drafts/files')).importFiles(files);
}

function Row({ draft }: { draft: Draft }): ReactElement {
  const [mode, setMode] = useState<'rename' | 'delete'>();
  const title = titleOf(draft.experiment);
  const edited = editedFiles(draft);
  const finish = (work: Promise<void>): void => void work.catch(notifyError).then(() => setMode(undefined));
  return (
    <tr>
      <td>
        {mode === 'rename' ? (
          <input
            aria-label="Name"
            autoFocus
            maxLength={200}
            defaultValue={title}
            onKeyDown={({ key, currentTarget }) =>
              key === 'Enter' ? currentTarget.blur() : key === 'Escape' && setMode(undefined)
            }
            onBlur={({ target }) => finish(renameDraft(draft.id, target.value.trim()))}
          />
        ) : (
          <a href={`#draft/${draft.id}`}>{title}</a>
        )}
        <p className="caption">
          {new Date(draft.saved).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
          {edited.length > 0 && !draft.experiment.exercise && ` · ${edited.join(', ')}`}
          {draft.lesson && ' · a lesson'}
          {draft.experiment.exercise &&
            (draft.experiment.exercise.handout ? ' · an exercise' : ' · your private exercise, with its solution')}
        </p>
      </td>
      <td>
        {mode === 'delete' ? (
          <>
            <button className="small bad" onClick={() => finish(deleteDraft(draft.id))}>
              Delete with all versions
            </button>{' '}
            <button className="small" autoFocus onClick={() => setMode(undefined)}>
              Keep
            </button>
          </>
        ) : (
          <>
            <button className="quiet small" onClick={() => setMode('rename')}>
              Rename
            </button>
            <button className="quiet small" onClick={() => exportDraft(draft.id).catch(notifyError)}>
              Export
            </button>
            <button className="quiet small" onClick={() => setMode('delete')}>
              Delete
            </button>
          </>
        )}
      </td>
    </tr>
  );
}

export function Library({ drafts }: { drafts: Draft[] }): ReactElement {
  const [doing, setDoing] = useState<string>();
  const work = (label: string, job: Promise<void>): void => {
    setDoing(label);
    void job.catch(notifyError).then(() => setDoing(undefined));
  };
  return (
    <section className="stack" aria-labelledby="library">
      <div className="row spread">
        <h2 id="library" tabIndex={-1}>
          Your experiments
        </h2>
        <div className="row">
          <span className="caption" role="status">
            {doing}
          </span>
          <FileButton multiple onFiles={(chosen) => work('Opening…', importFiles(chosen))}>
            Open a file
          </FileButton>
          <button disabled={!drafts.length || !!doing} onClick={() => work('Packing…', exportAll())}>
            Download all
          </button>
        </div>
      </div>
      {drafts.length ? (
        <div className="panel library wide-table">
          <table>
            <tbody>
              {drafts.map((draft) => (
                <Row key={draft.id} draft={draft} />
              ))}
            </tbody>
          </table>
        </div>
      ) : (
        <p className="empty">Whatever you change is kept here, in this browser only.</p>
      )}
    </section>
  );
}
