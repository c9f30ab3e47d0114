import { type Source, join, placeOfOffset, sourceOfTab } from '../source';
import { replaceComments } from '../syntax/comments';
import { type Directives, readDirectives } from './directives';
import { preludeFor } from './prelude';

const TOKEN = /[{}()]|(?<!\w)[a-z_]\w*/gi;
const KEYWORDS = new Set(['fn', 'struct', 'alias', 'const', 'override', 'var']);

/** A shader of compute.toys. Its `source` is plain WGSL. */
export interface Toy extends Directives {
  /** The members of `custom` that it reads. */
  sliders: string[];
}

/** It writes to a `screen`, and declares no binding at all, which no plain kernel can do. */
function isToy(text: string): boolean {
  if (!text.includes('screen')) return false;
  const code = replaceComments(text);
  return /\btextureStore\s*\(\s*screen\b/.test(code) && !/@binding\b/.test(code);
}

/** Where each name first stands, and which are declared outside all functions. */
function namesIn(code: string): { used: Map<string, number>; declared: Set<string> } {
  const [used, declared] = [new Map<string, number>(), new Set<string>()];
  let [depth, isDeclaring] = [0, false];
  const withoutSpaces = code.replace(/(?<=\bvar\s*)<[^>]*>/g, (space) => ' '.repeat(space.length));
  for (const { 0: token, index } of withoutSpaces.matchAll(TOKEN)) {
    if ('{('.includes(token)) depth++;
    else if ('})'.includes(token)) depth--;
    else if (isDeclaring) declared.add(token);
    else if (!used.has(token) && code[index - 1] !== '.') used.set(token, index);
    isDeclaring = depth === 0 && KEYWORDS.has(token);
  }
  return { used, declared };
}

/** Nothing for any other text. Each declaration that is added stands for the place that first needs it. */
export function readToy(file: string, text: string): Toy | undefined {
  if (!isToy(text)) return undefined;
  const directives = readDirectives(sourceOfTab(file, text));
  const { source } = directives;
  const code = replaceComments(source.text);
  const sliders = [...new Set(Array.from(code.matchAll(/\bcustom\s*\.\s*(\w+)/g), ([, name]) => name))];
  const prelude = preludeFor(sliders);
  const { used, declared } = namesIn(code);
  const added: Source[] = [];
  // The loop also reaches the names that it adds.
  for (const [name, offset] of used) {
    const declaration = declared.has(name) ? undefined : prelude.get(name);
    if (!declaration) continue;
    added.push({ text: declaration, spans: [{ start: 0, place: placeOfOffset(source, offset) }] });
    for (const needed of namesIn(declaration).used.keys()) if (!used.has(needed)) used.set(needed, offset);
  }
  return { ...directives, sliders, source: join([source, ...added], '\n') };
}

/** A tab's text for `assemble`: itself, or with its prelude if it is a shader of compute.toys. */
export function withToyPrelude(file: string, text: string): string | Source {
  return readToy(file, text)?.source ?? text;
}
