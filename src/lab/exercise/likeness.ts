const COMMENT_MARK = /\/\/.*|\/\*|\*\//g;
const TOKEN = /[\p{L}\p{N}_]+|\S/gu;
const DECLARES = new Set(['fn', 'const', 'let', 'var', 'override', 'struct', 'alias']);
const NAME = /^[\p{L}_]/u;

/** Block comments nest in WGSL. */
function withoutComments(text: string): string {
  let [code, depth, from] = ['', 0, 0];
  for (const { 0: mark, index } of text.matchAll(COMMENT_MARK)) {
    if (!depth) code += `${text.slice(from, index)} `;
    if (mark === '/*') depth++;
    else if (depth && mark.includes('*/')) depth--;
    from = index + mark.length;
  }
  return code + text.slice(from);
}

/** A kernel without its comments, its layout and the names that it declares. Copies that differ only in those are equal. */
export function skeletonOf(text: string): string {
  const tokens = withoutComments(text).match(TOKEN) ?? [];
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

/** A kernel with no comment and nothing in its functions, as the first draft of a starter. */
export function stubOf(text: string): string {
  let [stub, depth, inFunction] = ['', 0, false];
  for (const piece of withoutComments(text).split(/([{}]|\bfn\b)/)) {
    if (piece === '}') depth--;
    if (!inFunction || !depth) stub += piece;
    if (piece === '{' && !depth++ && inFunction) stub += '\n  // Your code here.\n';
    if (!depth && (piece === 'fn' || piece === '}')) inFunction = piece === 'fn';
  }
  return `${stub
    .replace(/[ \t]+$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim()}\n`;
}
