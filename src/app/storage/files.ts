import { checkSize, isZip } from '../../input/archive';
import { decodeText } from '../../input/text';
import { type Experiment, MOST_UNSTREAMED_BYTES, streamedInput } from '../../lab/experiment';
import { fromText } from '../../lab/link';
import { download } from '../../ui/download';
import type { InputFile } from '../../workloads/workload';
import { notify, notifyError } from '../shell/notify';
import { lab } from '../worker/client';
import type { Downloads } from './backup';
import { newKey } from './drafts';
import { fileOf } from './experiment-file';

const MAX_NOTES = 8;

export async function readFile(file: File, streams = false): Promise<InputFile> {
  if (streams && file.size > MOST_UNSTREAMED_BYTES) return streamedInput(file.name, file);
  checkSize(file.name, file.size);
  return { name: file.name, text: decodeText(await file.arrayBuffer(), file.name) };
}

export function exportExperiment(experiment: Experiment): void {
  fileOf(experiment, notify).then(({ name, text }) => download(name, text, 'application/json'), notifyError);
}

function showNotes(notes: string[]): void {
  const more = notes.length > MAX_NOTES ? [`And ${notes.length - MAX_NOTES} more.`] : [];
  if (notes.length) notify([...notes.slice(0, MAX_NOTES), ...more].join('\n'));
}

function deliver({ files, notes }: Downloads): void {
  for (const { name, content } of files) download(name, content, content.type);
  showNotes(notes);
}

export async function exportDraft(id: string): Promise<void> {
  deliver(await lab((api) => api.exportDraft(id)));
}

export async function exportAll(): Promise<void> {
  deliver(await lab((api) => api.exportAllDrafts()));
}

/** One experiment that the user has opened from a file, on its way to the workbench. It needs no storage. */
export const opened: { experiment?: Experiment } = {};

/** One experiment's file opens on the workbench. Several, or a ZIP, become drafts. */
export async function importFiles(files: File[]): Promise<void> {
  const [first] = files;
  if (files.length > 1 || isZip(first.name)) return showNotes(await lab((api) => api.importDrafts(files)));
  opened.experiment = fromText((await readFile(first)).text, first.name);
  location.hash = `file/${newKey()}`;
}
