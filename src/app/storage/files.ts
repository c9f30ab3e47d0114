import { strToU8, zipSync } from 'fflate';
import { checkSize, unpack } from '../../input/archive';
import { isPrivate } from '../../lab/exercise/format';
import type { Experiment } from '../../lab/experiment';
import { fromText } from '../../lab/link';
import { download } from '../../ui/download';
import type { InputFile } from '../../workloads/workload';
import { type Draft, newKey, restore, saveDraft, titleOf } from './drafts';

export async function readFile(file: File): Promise<InputFile> {
  checkSize(file.name, file.size);
  return { name: file.name, text: await file.text() };
}

/** The files themselves, or for a ZIP those in it. */
export async function readFiles(files: File[]): Promise<InputFile[]> {
  const read = async (file: File): Promise<InputFile[]> => {
    checkSize(file.name, file.size);
    return unpack(file.name, new Uint8Array(await file.arrayBuffer()));
  };
  return (await Promise.all(files.map(read))).flat();
}

function fileOf(experiment: Experiment): InputFile {
  const owner = isPrivate(experiment) ? 'private' : experiment.student;
  const name = (owner ? `${titleOf(experiment)} ${owner}` : titleOf(experiment))
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-');
  return { name: `${name}.lockstep.json`, text: `${JSON.stringify(experiment, undefined, 2)}\n` };
}

export function exportExperiment(experiment: Experiment): void {
  const { name, text } = fileOf(experiment);
  download(name, text, 'application/json');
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
