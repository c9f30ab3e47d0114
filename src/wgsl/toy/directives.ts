import { type Edit, type Source, errorAt, rewrite } from '../source';
import { blank, replaceComments } from '../syntax/comments';

const DIRECTIVE = /^[ \t]*#(\w+)[ \t]*(\S*)(.*)$/gm;
const WORD = /(?<![\w#])[a-z_]\w*/gi;
const MAX_EXPANSION = 10_000;

/** The screen of a shader that uses its size as a constant, unless it defines these itself. */
export const FIXED_SCREEN = new Map([
  ['SCREEN_WIDTH', '640'],
  ['SCREEN_HEIGHT', '360'],
]);

/** How an entry point is dispatched, where that is not once a frame over the screen. The counts are formulas. */
export interface ToyDispatch {
  workgroups?: string[];
  count?: string;
  once?: boolean;
}

export interface Directives {
  /** The text as WGSL, with each line in its place. */
  source: Source;
  storage: string[];
  dispatches: Map<string, ToyDispatch>;
  /** Where the text mentions the screen's size. */
  screen?: string[];
}

function formulaOf(counts: string): string {
  return counts.replace(/(?<=\b\d+)[ui]\b/g, '');
}

/** Carries out the lines that begin with `#`. One that cannot be is thrown as a `KernelError`. */
export function readDirectives(source: Source): Directives {
  const text = replaceComments(source.text);
  const defines = new Map(FIXED_SCREEN);
  const found: Omit<Directives, 'source'> = { storage: [], dispatches: new Map() };
  const edits: Edit[] = [];
  const expand = (words: string): string => words.replace(WORD, (word) => defines.get(word) ?? word).trim();
  const expandCode = (start: number, end: number): void => {
    for (const { 0: word, index } of text.slice(start, end).matchAll(WORD)) {
      const value = defines.get(word);
      if (value !== undefined) edits.push({ start: start + index, end: start + index + word.length, text: value });
    }
  };
  const setDispatch = (entry: string, settings: ToyDispatch): void =>
    void found.dispatches.set(entry, { ...found.dispatches.get(entry), ...settings });

  let cursor = 0;
  for (const { 0: line, 1: directive, 2: name, 3: rest, index: start } of text.matchAll(DIRECTIVE)) {
    expandCode(cursor, start);
    cursor = start + line.length;
    const value = expand(rest);
    if (value.length > MAX_EXPANSION) throw errorAt(source, start, `#${directive} ${name} grows too long.`);
    let declaration = blank(line);
    if (directive === 'define') defines.set(name, value);
    else if (directive === 'dispatch_once') setDispatch(name, { once: true });
    else if (directive === 'dispatch_count') setDispatch(name, { count: formulaOf(value) });
    else if (directive === 'workgroup_count') setDispatch(name, { workgroups: formulaOf(value).split(/\s+/) });
    else if (directive === 'storage') {
      declaration = `@group(1) @binding(${found.storage.length}) var<storage, read_write> ${name}: ${value.replace(/;$/, '')};`;
      found.storage.push(name);
    } else {
      const advice = directive === 'include' ? 'Paste that text in its place.' : 'Write it out in WGSL.';
      throw errorAt(source, start, `#${directive} is not supported. ${advice}`);
    }
    edits.push({ start, end: cursor, text: declaration });
  }
  expandCode(cursor, text.length);
  const screen = /\bSCREEN_(WIDTH|HEIGHT)\b/.test(text) ? [...FIXED_SCREEN.keys()].map(expand) : undefined;
  return { ...found, screen, source: rewrite(source, edits) };
}
