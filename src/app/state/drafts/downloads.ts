import { download } from '../../../ui/download';
import type { Downloads } from '../../worker/backup';
import { notify } from '../notices';
import { inWorker } from '../worker-client';

// The page's side of exporting drafts. It needs no schema, so the home page loads little for it.

const MAX_NOTES = 8;

export function showNotes(notes: string[]): void {
  const more = notes.length > MAX_NOTES ? [`And ${notes.length - MAX_NOTES} more.`] : [];
  if (notes.length) notify([...notes.slice(0, MAX_NOTES), ...more].join('\n'));
}

function deliver({ files, notes }: Downloads): void {
  for (const { name, content } of files) download(name, content, content.type);
  showNotes(notes);
}

export async function exportDraft(id: string): Promise<void> {
  deliver(await inWorker((api) => api.exportDraft(id)));
}

export async function exportAll(): Promise<void> {
  deliver(await inWorker((api) => api.exportAllDrafts()));
}
