import type { ReactElement } from 'react';
import { formatPlural } from '../../../format/units';
import { type HandedIn as HandedInFile, PASTED } from '../../../lab/exercise/handed-in';
import { FileButton } from '../../../ui/FileButton';
import { notifyError } from '../../state/notices';
import { inWorker } from '../../state/worker-client';

export interface Uploads {
  pasted: string;
  files: HandedInFile[];
  /** How many additions are still being read. */
  reading: number;
}

export const NO_UPLOADS: Uploads = { pasted: '', files: [], reading: 0 };

export function filesOf({ pasted, files }: Uploads): HandedInFile[] {
  return pasted.trim() ? [{ name: PASTED, text: pasted }, ...files] : files;
}

/** Takes what a class has sent: pasted, dropped or chosen. */
export function HandedIn({
  uploads,
  onChange,
}: {
  uploads: Uploads;
  onChange(change: (old: Uploads) => Uploads): void;
}): ReactElement {
  const add = async (chosen: File[]): Promise<void> => {
    onChange((old) => ({ ...old, reading: old.reading + 1 }));
    const read = await inWorker((api) => api.openHandedIn(chosen)).catch(notifyError);
    onChange((old) => ({ ...old, files: [...old.files, ...(read ?? [])], reading: old.reading - 1 }));
  };
  return (
    <div
      className="stack"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        if (!event.dataTransfer.files.length) return;
        event.preventDefault();
        void add([...event.dataTransfer.files]);
      }}
    >
      <textarea
        aria-label="Links"
        rows={5}
        wrap={uploads.pasted ? 'off' : undefined}
        spellCheck={false}
        placeholder="Paste links, one to a line, or rows from a spreadsheet. Or drop files here."
        value={uploads.pasted}
        onChange={({ target: { value } }) => onChange((old) => ({ ...old, pasted: value }))}
      />
      <div className="row">
        <FileButton multiple onFiles={add}>
          Add files
        </FileButton>
        <span className="caption" role="status">
          {uploads.reading
            ? 'Reading…'
            : uploads.files.length
              ? `${formatPlural(uploads.files.length, 'file')} added.`
              : 'Students’ files, a CSV, or the ZIP from Canvas or Moodle.'}
        </span>
        {uploads.files.length > 0 && (
          <button className="quiet small" onClick={() => onChange((old) => ({ ...old, files: [] }))}>
            Remove all
          </button>
        )}
      </div>
    </div>
  );
}
