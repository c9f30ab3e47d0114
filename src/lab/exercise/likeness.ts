import { replaceComments } from '../../wgsl/syntax/comments';

const TOKEN = /[\p{L}\p{N}_]+|\S/gu;
const DECLARES = new Set(['fn', 'const', 'let', 'var', 'override', 'struct', 'alias']);
const NAME = /^[\p{L}_]/u;

/** A kernel without its comments, its layout and the names that it declares. Copies that differ only in those are equal. */
export function skeletonOf(text: string): string {
  const tokens = replaceComments(text).match(TOKEN) ?? [];
  const declared = new Set<string>();
  tokens.forEach((token, at) => {
    if (DECLARES.has(token)) {
      const space = tokens[at + 1] === '<' ? tokens.slice(at, at + 8).indexOf('>') : 0;
      declared.add(tokens[at + space + 1]);
    } else if (tokens[at + 1] === ':' && token !== 'default') declared.add(token);
  });
  const numbers = new Map<string, number>();
  const renamed = tokens.map((token, at) => {
    // A variable may share its name with an attribute or a vector's component.
    const builtIn = tokens[at - 1] === '@' || (tokens[at - 1] === '.' && /^[xyzw]{1,4}$/.test(token));
    if (builtIn || !declared.has(token) || !NAME.test(token)) return token;
    if (!numbers.has(token)) numbers.set(token, numbers.size);
    return `$${numbers.get(token)}`;
  });
  return renamed.join(' ');
}
