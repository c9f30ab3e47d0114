import { type Module, type Overrides, parseModule, reachableFrom, specializing } from '../module';
import { entryNamed } from '../reflect';
import { join, rewrite, slice } from '../source';
import { extentOf } from '../syntax/tree';

/**
 * An entry point with what it needs, and its overrides as constants. An edit anywhere else leaves the excerpt's
 * text the same, so it is neither parsed nor compiled again. Its map still leads to the places in the tabs.
 */
export function excerptOf(module: Module, entry: string, overrides: Overrides): Module {
  const { source, declarations } = module;
  const directives = declarations.filter(({ kind }) => kind === 'directive');
  const assertions = declarations.filter(({ kind }) => kind === 'assert');
  const needed = reachableFrom(module, ...directives, entryNamed(module, entry), ...assertions);
  const parts = [...needed].map((declaration) => {
    const { start, end } = extentOf(declaration);
    const edits = specializing(module, declaration, overrides);
    const moved = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
    return rewrite(slice(source, start, end), moved);
  });
  return parseModule(join(parts, '\n'));
}
