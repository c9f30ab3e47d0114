import { strToU8, zipSync } from 'fflate';
import { formatBytes } from '../../format/units';
import { MOST_FILE_BYTES, checkSize, unpack } from '../../input/archive';
import { decodeText } from '../../input/text';
import { isPrivate } from '../../lab/exercise/format';
import { type Experiment, MOST_UNSTREAMED_BYTES, streamedInput } from '../../lab/experiment';
import { fromText } from '../../lab/link';
import { download } from '../../ui/download';
import type { InputFile } from '../../workloads/workload';
import { notify, notifyError } from '../shell/notify';
import { type Draft, newKey, restore, saveDraft, titleOf } from './drafts';

export async function readFile(file: File, streams = false): Promise<InputFile> {
  if (streams && file.size > MOST_UNSTREAMED_BYTES) return streamedInput(file.name, file);
  checkSize(file.name, file.size);
  return { name: file.name, text: decodeText(await file.arrayBuffer(), file.name) };
}

/** The files themselves, or for a ZIP those in it. */
export async function readFiles(files: File[]): Promise<InputFile[]> {
  const read = async (file: File): Promise<InputFile[]> => {
    checkSize(file.name, file.size);
    return unpack(file.name, new Uint8Array(await file.arrayBuffer()));
  };
  return (await Promise.all(files.map(read))).flat();
}

/** Line ends and quotation marks take more room in JSON. */
export function fitsInFile({ blob }: InputFile): boolean {
  return !blob || blob.size < 0.8 * MOST_FILE_BYTES;
}

/** A file holds its input as text. One that is too large for that is left out, and the user is told. */
async function storable(experiment: Experiment): Promise<Experiment> {
  if (!experiment.input?.blob) return experiment;
  const { name, blob } = experiment.input;
  if (fitsInFile(experiment.input))
    return { ...experiment, input: { name, text: decodeText(await blob.arrayBuffer(), name) } };
  notify(
    `${name} has ${formatBytes(blob.size)}, too much for an experiment’s file. The file has everything else: open it, and choose ${name} again.`,
  );
  return { ...experiment, input: undefined, claim: undefined };
}

async function fileOf(experiment: Experiment): Promise<InputFile> {
  const owner = isPrivate(experiment) ? 'private' : experiment.student;
  const name = (owner ? `${titleOf(experiment)} ${owner}` : titleOf(experiment))
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-');
  return { name: `${name}.lockstep.json`, text: `${JSON.stringify(await storable(experiment), undefined, 2)}\n` };
}

export function exportExperiment(experiment: Experiment): void {
  fileOf(experiment).then(({ name, text }) => download(name, text, 'application/json'), notifyError);
}

export async function exportDraft(draft: Draft): Promise<void> {
  exportExperiment((await restore(draft.id, draft))!);
}

export async function exportAll(drafts: Draft[]): Promise<void> {
  const files = await Promise.all(drafts.map(async (draft) => fileOf((await restore(draft.id, draft))!)));
  const entries = files.map(({ name, text }, index) => [`${index + 1}-${name}`, strToU8(text)]);
  download('lockstep-experiments.zip', zipSync(Object.fromEntries(entries)) as BlobPart, 'application/zip');
}

/** One experiment that the user has opened from a file, on its way to the workbench. It needs no storage. */
export const opened: { experiment?: Experiment } = {};

/** One file opens on the workbench; several become drafts. */
export async function importFiles(files: File[]): Promise<void> {
  const experiments = (await readFiles(files)).map(({ name, text }) => fromText(text, name));
  if (experiments.length === 1) {
    opened.experiment = experiments[0];
    location.hash = `file/${newKey()}`;
  } else {
    for (const experiment of experiments) await saveDraft({ id: newKey(), experiment, to: newKey(), versions: [] });
  }
}
