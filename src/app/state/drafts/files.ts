import { checkSize, isZip } from '../../../input/archive';
import { decodeText } from '../../../input/text';
import { cudaExperiment } from '../../../lab/experiment/cuda-text';
import { type Experiment, MAX_UNSTREAMED_BYTES, streamedInput } from '../../../lab/experiment/experiment';
import { fromText } from '../../../lab/experiment/link';
import { download } from '../../../ui/download';
import type { InputFile } from '../../../workloads/workload';
import { newKey } from '../../storage/drafts';
import { fileOf } from '../../storage/experiment-file';
import { notify, notifyError } from '../notices';
import { inWorker } from '../worker-client';
import { showNotes } from './downloads';

export async function readFile(file: File, streams = false): Promise<InputFile> {
  if (streams && file.size > MAX_UNSTREAMED_BYTES) return streamedInput(file.name, file);
  checkSize(file.name, file.size);
  return { name: file.name, text: decodeText(await file.arrayBuffer(), file.name) };
}

export function exportExperiment(experiment: Experiment): void {
  fileOf(experiment, notify).then(({ name, text }) => download(name, text, 'application/json'), notifyError);
}

/** One experiment that the user has opened from a file, on its way to the workbench. It needs no storage. */
export const opened: { experiment?: Experiment } = {};

export function openNew(experiment: Experiment): void {
  opened.experiment = experiment;
  location.hash = `file/${newKey()}`;
}

/** One experiment's file or CUDA program opens on the workbench. Several, or a ZIP, become drafts. */
export async function importFiles(files: File[]): Promise<void> {
  const [first] = files;
  if (files.length > 1 || isZip(first.name)) return showNotes(await inWorker((api) => api.importDrafts(files)));
  const { name, text } = await readFile(first);
  openNew(name.endsWith('.cu') ? { ...cudaExperiment(text), title: name } : fromText(text, name));
}
