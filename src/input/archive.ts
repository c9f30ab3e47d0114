import { type UnzipFileInfo, unzipSync } from 'fflate';
import { formatBytes } from '../format/units';
import { Refusal } from './refusal';

export const MOST_FILE_BYTES = 500_000_000;

export function checkSize(name: string, bytes: number): void {
  if (bytes > MOST_FILE_BYTES) throw new Refusal(`${name} has ${formatBytes(bytes)}, and the limit is 500 MB.`);
}

/** What macOS and Windows leave in folders unasked. */
export function isClutter(path: string): boolean {
  return /(^|[/\\])(\.|__MACOSX|(thumbs\.db|desktop\.ini)$)/i.test(path);
}

/** A file as text or, for a ZIP, the files in it. */
export function unpack(name: string, data: Uint8Array): { name: string; text: string }[] {
  const decoder = new TextDecoder();
  if (!/\.zip$/i.test(name)) return [{ name, text: decoder.decode(data) }];
  let bytes = 0;
  const filter = (entry: UnzipFileInfo): boolean => {
    // Entries may share their bytes, and may understate what they unpack to.
    checkSize(`Unpacked, ${name}`, (bytes += Math.max(entry.size, entry.originalSize)));
    return !/[/\\]$/.test(entry.name) && !isClutter(entry.name);
  };
  try {
    return Object.entries(unzipSync(data, { filter })).map(([path, each]) => ({
      name: path.replaceAll('\\', '/'),
      text: decoder.decode(each),
    }));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`${name} is damaged, or is no ZIP file.`);
  }
}
