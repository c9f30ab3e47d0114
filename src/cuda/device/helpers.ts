import text from './helpers.wgsl?raw';

const DECLARATION = /^(?:fn|struct|.*var<[^>]*>) (\w+)/m;

const HELPERS = new Map(
  text
    .trim()
    .split('\n\n')
    .slice(1)
    .map((declaration) => [DECLARATION.exec(declaration)![1], declaration]),
);

export const HELPER_NAMES = [...HELPERS.keys()];

/** The helpers that some code leads to, by their names. */
export function helpersFor(code: string): Map<string, string> {
  const needed = new Map<string, string>();
  const visit = (piece: string): void => {
    for (const [name] of piece.replace(/\/\/.*/g, '').matchAll(/\w+/g)) {
      if (needed.has(name) || !HELPERS.has(name)) continue;
      needed.set(name, HELPERS.get(name)!);
      visit(HELPERS.get(name)!);
    }
  };
  visit(code);
  return needed;
}
