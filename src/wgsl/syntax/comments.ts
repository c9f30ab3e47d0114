/** Where the comment that starts at `start` ends. Block comments nest. */
function endOfComment(text: string, start: number): number {
  const marks = text.startsWith('//', start) ? /$/gm : /\/\*|\*\//g;
  marks.lastIndex = start + 2;
  for (let depth = 1; depth > 0;) {
    const mark = marks.exec(text);
    if (!mark) return text.length;
    depth += mark[0] === '/*' ? 1 : -1;
  }
  return marks.lastIndex;
}

/** Spaces in place of a text, with its line breaks. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}

/** The text with each comment replaced. By default everything else stays where it is. */
export function replaceComments(text: string, replacement: (comment: string) => string = blank): string {
  const opening = /\/[/*]/g;
  let [result, cursor] = ['', 0];
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    opening.lastIndex = endOfComment(text, match.index);
    result += text.slice(cursor, match.index) + replacement(text.slice(match.index, opening.lastIndex));
    cursor = opening.lastIndex;
  }
  return result + text.slice(cursor);
}
