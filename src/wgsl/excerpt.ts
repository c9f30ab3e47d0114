import type { AbstractElem } from 'wesl/core';
import type { Module } from './module';
import { type Edit, placeOfOffset, rewrite } from './source';

const WORD = /[\p{XID_Start}_]\p{XID_Continue}*/gu;
const LINE_COMMENT = /\/\/.*/g;

/** An entry point with what it needs, as a module of its own. An edit anywhere else leaves its text the same. */
export interface Excerpt {
  text: string;
  /** The tabs that it draws on. */
  files: Set<string>;
}

interface Stretch {
  start: number;
  end: number;
}

function nameOf(declaration: AbstractElem): string | undefined {
  switch (declaration.kind) {
    case 'fn':
    case 'struct':
    case 'alias':
      return declaration.name.ident.originalName;
    case 'gvar':
    case 'const':
    case 'override':
      return declaration.name.decl.ident.originalName;
    default:
      return undefined;
  }
}

function stretchOf(declaration: AbstractElem): Stretch {
  const attributes = 'attributes' in declaration ? declaration.attributes : undefined;
  const { start, end } = declaration as Stretch;
  return { start: Math.min(start, attributes?.[0]?.start ?? start), end };
}

/** Two slashes within a block comment hide nothing that follows it, so such a text is left as it is. */
function withoutComments(text: string): string {
  return text.includes('/*') ? text : text.replace(LINE_COMMENT, '');
}

/** A declaration is taken along wherever its name occurs, which may take too many and never too few. */
export function excerptOf({ source, declarations }: Module, entry: string, edits: Edit[] = []): Excerpt {
  const stretches = new Map(declarations.map((declaration) => [nameOf(declaration), stretchOf(declaration)]));
  const needed = new Set([stretches.get(entry)!]);
  for (const { start, end } of needed) {
    for (const word of withoutComments(source.text.slice(start, end)).match(WORD) ?? []) {
      const named = stretches.get(word);
      if (named) needed.add(named);
    }
  }
  const parts = [...needed].map(({ start, end }) => {
    const own = edits.filter((edit) => edit.start >= start && edit.start < end);
    const moved = own.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
    return rewrite({ ...source, text: source.text.slice(start, end) }, moved).text;
  });
  const first = declarations.find(({ kind }) => kind !== 'directive')!;
  const directives = withoutComments(source.text.slice(0, stretchOf(first).start)).trim();
  return {
    text: [directives, ...parts].join('\n'),
    files: new Set([...needed].map(({ start }) => placeOfOffset(source, start).file)),
  };
}
