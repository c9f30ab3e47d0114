import { formatBytes } from '../../format/units';
import { MAX_FILE_BYTES } from '../../input/archive';
import { decodeText } from '../../input/text';
import { isPrivate } from '../../lab/experiment/exercise-format';
import type { Experiment } from '../../lab/experiment/experiment';
import type { InputFile } from '../../workloads/workload';
import { titleOf } from './drafts';

/** Line ends and quotation marks take more room in JSON. */
export function fitsInFile({ blob }: InputFile): boolean {
  return !blob || blob.size < 0.8 * MAX_FILE_BYTES;
}

/** A file holds its input as text. One that is too large for that is left out, and the user is told. */
export async function storable(experiment: Experiment, tell: (note: string) => void): Promise<Experiment> {
  if (!experiment.input?.blob) return experiment;
  const { name, blob } = experiment.input;
  if (fitsInFile(experiment.input))
    return { ...experiment, input: { name, text: decodeText(await blob.arrayBuffer(), name) } };
  tell(
    `${name} has ${formatBytes(blob.size)}, too much for an experiment’s file. The file has everything else: open it, and choose ${name} again.`,
  );
  return { ...experiment, input: undefined, claim: undefined };
}

export async function fileOf(experiment: Experiment, tell: (note: string) => void): Promise<InputFile> {
  const owner = isPrivate(experiment) ? 'private' : experiment.student;
  const name = (owner ? `${titleOf(experiment)} ${owner}` : titleOf(experiment))
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-');
  const text = `${JSON.stringify(await storable(experiment, tell), undefined, 2)}\n`;
  return { name: `${name}.lockstep.json`, text };
}
