import { toByteArray } from 'base64-js';
import { Refusal } from './refusal';

/** In base64, a larger file would pass the longest string that JavaScript has. */
export const MAX_BINARY_BYTES = 375_000_000;

/** Whether a file of this name is held in base64, and not as text. */
export function isBinaryName(name: string): boolean {
  return /\.(npy|png|jpe?g)$/i.test(name);
}

export function fromBase64(text: string, name: string): Uint8Array {
  if (text.length % 4 || /[^\dA-Za-z+/=]/.test(text)) throw new Refusal(`The text of ${name} is not base64.`);
  return toByteArray(text);
}
