import { unzipSync } from 'fflate';
import { formatBytes } from '../format/units';
import { Refusal } from './refusal';

export const MOST_FILE_BYTES = 500_000_000;

export function checkSize(name: string, bytes: number): void {
  if (bytes > MOST_FILE_BYTES) throw new Refusal(`${name} has ${formatBytes(bytes)}, and the limit is 500 MB.`);
}

/** A file as text or, for a ZIP, the files in it. */
export function unpack(name: string, data: Uint8Array): { name: string; text: string }[] {
  const decoder = new TextDecoder();
  if (!/\.zip$/i.test(name)) return [{ name, text: decoder.decode(data) }];
  let bytes = 0;
  const filter = (entry: { name: string; originalSize: number }): boolean => {
    checkSize(`Unpacked, ${name}`, (bytes += entry.originalSize));
    return !/\/$|(^|\/)(\.|__MACOSX)/.test(entry.name);
  };
  try {
    return Object.entries(unzipSync(data, { filter })).map(([path, each]) => ({
      name: path,
      text: decoder.decode(each),
    }));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`${name} is damaged, or is no ZIP file.`);
  }
}
