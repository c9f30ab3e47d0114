import type { AbstractElem } from 'wesl/core';
import { type Module, type Overrides, parseModule, specializing, stretchOf } from '../module';
import { entryNamed } from '../reflect';
import { type Source, blankComments, placeOfOffset, rewrite } from '../source';
import { declaredBy } from '../syntax/tree';

const WORD = /[\p{XID_Start}_]\p{XID_Continue}*/gu;

/** A declaration is taken along wherever its name occurs, which may take too many and never too few. */
function neededBy(module: Module, entry: string): Set<AbstractElem> {
  const { source, declarations } = module;
  const byName = new Map(declarations.map((declaration) => [declaredBy(declaration)?.originalName, declaration]));
  const needed = new Set([entryNamed(module, entry), ...declarations.filter(({ kind }) => kind === 'assert')]);
  for (const declaration of needed) {
    const { start, end } = stretchOf(declaration);
    for (const word of blankComments(source.text.slice(start, end)).match(WORD) ?? []) {
      const named = byName.get(word);
      if (named) needed.add(named);
    }
  }
  return needed;
}

/**
 * An entry point with what it needs, and its overrides as constants. An edit anywhere else leaves the excerpt's
 * text the same, so it is neither parsed nor compiled again. Its lines still lead to their places in the tabs.
 */
export function excerptOf(module: Module, entry: string, overrides: Overrides): Module {
  const { source, declarations } = module;
  const needed = neededBy(module, entry);
  const edits = specializing(module, overrides);
  const first = declarations.find(({ kind }) => kind !== 'directive')!;
  const excerpt: Source = { text: blankComments(source.text.slice(0, stretchOf(first).start)).trim(), stretches: [] };
  let firstLine = excerpt.text.split('\n').length + 1;
  for (const declaration of needed) {
    const { start, end } = stretchOf(declaration);
    const own = edits.filter((edit) => edit.start >= start && edit.start < end);
    const moved = own.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
    const { text } = rewrite({ ...source, text: source.text.slice(start, end) }, moved);
    const { file, line, column = 1 } = placeOfOffset(source, start);
    excerpt.stretches.push({ file, line, firstLine });
    excerpt.text += `\n${' '.repeat(column - 1)}${text}`;
    firstLine += text.split('\n').length;
  }
  return parseModule(excerpt);
}
