import { baseName } from '../../format/paths';
import { isZip, unzip } from '../../input/archive';
import { Refusal } from '../../input/refusal';
import { decodeText } from '../../input/text';
import type { InputFile } from '../../workloads/workload';

/** A file, or why it could not be read. Its name is its path, in which a ZIP counts as a folder. */
export interface HandedIn extends InputFile {
  fault?: string;
  /** It has no text because it is not UTF-8, as with a PDF. */
  binary?: boolean;
}

/** The name of what was pasted into the page. */
export const PASTED = 'Pasted';

/** A student's own ZIP, in the course system's, in one that the teacher made. */
const MAX_ZIP_LEVELS = 3;

function open(name: string, data: Uint8Array, levels: number, unpacked: { bytes: number }): HandedIn[] {
  const isArchive = isZip(name) && levels > 0;
  try {
    if (!isArchive) return [{ name, text: decodeText(data, baseName(name)) }];
    // What a student's ZIP claims to hold is charged only if it fits, so that it cannot fail those after it.
    const charged = { ...unpacked };
    const entries = [...unzip(baseName(name), data, charged)];
    unpacked.bytes = charged.bytes;
    if (!entries.length) throw new Refusal(`${baseName(name)} is empty.`);
    return entries.flatMap(([path, each]) => open(`${name}/${path}`, each, levels - 1, unpacked));
  } catch (error) {
    if (error instanceof Refusal) return [{ name, text: '', fault: error.message, binary: !isArchive }];
    throw error;
  }
}

/** A file as text or, for a ZIP, the files in it and in the ZIPs in it. */
export function openHandedIn(name: string, data: Uint8Array): HandedIn[] {
  return open(name, data, MAX_ZIP_LEVELS, { bytes: 0 });
}
