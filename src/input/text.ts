import { Refusal } from './refusal';

/** A file's bytes as text. With `partial` they are only its start, and a character that is cut in two is left off. */
export function decodeText(bytes: Uint8Array | ArrayBuffer, name: string, { partial = false } = {}): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: partial });
  } catch {
    throw new Refusal(`${name} is not UTF-8 text. Save it again as UTF-8: in a spreadsheet, choose "CSV UTF-8".`);
  }
}
