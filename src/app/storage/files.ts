import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { formatBytes } from '../../format/units';
import { Refusal } from '../../input/refusal';
import { type Experiment, MOST_INPUT_CHARACTERS } from '../../lab/experiment';
import { fromText } from '../../lab/link';
import { download } from '../../ui/download';
import type { InputFile } from '../../workloads/workload';
import { type Draft, newKey, restore, saveDraft, titleOf } from './drafts';

function checkSize(name: string, bytes: number): void {
  if (bytes > MOST_INPUT_CHARACTERS) throw new Refusal(`${name} has ${formatBytes(bytes)}, and the limit is 500 MB.`);
}

export async function readFile(file: File): Promise<InputFile> {
  checkSize(file.name, file.size);
  return { name: file.name, text: await file.text() };
}

/** The files themselves, or for a ZIP those in it. */
export async function readFiles(files: File[]): Promise<InputFile[]> {
  const read = async (file: File): Promise<InputFile[]> => {
    if (!/\.zip$/i.test(file.name)) return [await readFile(file)];
    let bytes = 0;
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      checkSize(`Unpacked, ${file.name}`, (bytes += originalSize));
      return !/\/$|(^|\/)(\.|__MACOSX)/.test(name);
    };
    const entries = unzipSync(new Uint8Array(await file.arrayBuffer()), { filter });
    return Object.entries(entries).map(([name, data]) => ({ name, text: strFromU8(data) }));
  };
  return (await Promise.all(files.map(read))).flat();
}

function fileOf(experiment: Experiment): InputFile {
  const name = titleOf(experiment)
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
