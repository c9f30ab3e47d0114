import type { ReactElement } from 'react';
import { formatPlural } from '../../../format/units';
import { type HandedIn as HandedInFile, PASTED } from '../../../lab/exercise/handed-in';
import { FileButton } from '../../../ui/FileButton';
import { notifyError } from '../../state/notices';
import { inWorker } from '../../state/worker-client';

export interface Pile {
  pasted: string;
  files: HandedInFile[];
  /** How many additions are still being read. */
  reading: number;
}

export const NO_PILE: Pile = { pasted: '', files: [], reading: 0 };

export function filesOf({ pasted, files }: Pile): HandedInFile[] {
  return pasted.trim() ? [{ name: PASTED, text: pasted }, ...files] : files;
}

/** Takes what a class has sent: pasted, dropped or chosen. */
export function HandedIn({
  pile,
  onChange,
}: {
  pile: Pile;
  onChange(change: (old: Pile) => Pile): void;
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
        wrap={pile.pasted ? 'off' : undefined}
        spellCheck={false}
        placeholder="Paste links, one to a line, or rows from a spreadsheet. Or drop files here."
        value={pile.pasted}
        onChange={({ target: { value } }) => onChange((old) => ({ ...old, pasted: value }))}
      />
      <div className="row">
        <FileButton multiple onFiles={add}>
          Add files
        </FileButton>
        <span className="caption" role="status">
          {pile.reading
            ? 'Reading…'
            : pile.files.length
              ? `${formatPlural(pile.files.length, 'file')} added.`
              : 'Students’ files, a CSV, or the ZIP from Canvas or Moodle.'}
        </span>
        {pile.files.length > 0 && (
          <button className="quiet small" onClick={() => onChange((old) => ({ ...old, files: [] }))}>
            Remove all
          </button>
        )}
      </div>
    </div>
  );
}
