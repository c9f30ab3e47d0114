import { formatCount } from '../format/units';
import { Refusal } from './refusal';

export const MAX_LEVELS = 32;
/** Lists, objects and their fields, each of which takes tens of bytes for a character or two of text. */
const MAX_PARTS = 2 ** 20;
const MAX_VALUES = 2 ** 24;

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let escapes = 0;
    while (text[at - escapes - 1] === '\\') escapes++;
    if (escapes % 2 === 0) return at;
  }
  return text.length;
}

/** Refuses JSON that would fill the memory before `JSON.parse` returned. */
export function checkJson(text: string, what: string): string {
  let [levels, parts, values] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"') at = endOfString(text, at);
    else if (mark === ',') values++;
    else if (mark === ']' || mark === '}') levels--;
    else if (mark === '[' || mark === '{' || mark === ':') {
      parts++;
      if (mark !== ':' && ++levels > MAX_LEVELS)
        throw new Refusal(`${what} is nested more than ${MAX_LEVELS} levels deep.`);
    }
    if (parts > MAX_PARTS)
      throw new Refusal(`${what} has more than ${formatCount(MAX_PARTS)} lists, objects and fields.`);
    if (values > MAX_VALUES) throw new Refusal(`${what} has more than ${formatCount(MAX_VALUES)} values.`);
  }
  return text;
}
