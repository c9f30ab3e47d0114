import { replaceComments } from './comments';

const TOKEN =
  /([\p{XID_Start}_]\p{XID_Continue}*\s*)<(?![<=])|[\p{XID_Continue}.]+|<<=?|[<=!]=|&&|\|\||[<>()[\]=;{:]/gu;

/** The offsets of each `<` that compares, by WGSL's discovery of template lists. All others open such a list. */
export function findLessThans(text: string): number[] {
  const comparisons: number[] = [];
  const open: { at: number; depth: number }[] = [];
  let depth = 0;
  let lastClosed = -1;
  const giveUpFrom = (level: number): void => {
    while (open.length && open.at(-1)!.depth >= level) comparisons.push(open.pop()!.at);
  };
  for (const { 0: token, 1: name, index } of replaceComments(text).matchAll(TOKEN)) {
    if (name) open.push({ at: index + name.length, depth });
    else if (token === '<') comparisons.push(index);
    else if (token === '(' || token === '[') depth++;
    else if (token === ')' || token === ']') giveUpFrom(depth--);
    else if (token === '&&' || token === '||') giveUpFrom(depth);
    else if (token === '>' && open.at(-1)?.depth === depth) {
      open.pop();
      lastClosed = index;
    } else if (/^[=;{:]$/.test(token) && !(text[index - 1] === '>' && lastClosed !== index - 1)) {
      giveUpFrom(-Infinity);
      depth = 0;
    }
  }
  giveUpFrom(-Infinity);
  return comparisons;
}

/**
 * The text with `>` at these offsets. wesl 0.7 looks for the end of a template list beyond a closing bracket, and so
 * cannot parse `u32(i < n) > k`. It is given this text, and the tree gets its `<` back.
 */
export function withGreaterThans(text: string, offsets: number[]): string {
  const starts = [-1, ...offsets.toSorted((a, b) => a - b)];
  return starts.map((start, k) => text.slice(start + 1, starts[k + 1])).join('>');
}
