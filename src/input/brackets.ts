/** Nobody pastes more, and a longer text is not taken apart in memory. */
const MAX_CHARACTERS = 2 ** 24;
/** What a program puts before the first bracket: `A = `, `np.array(`. */
const OPENING = /^\s*(?:\w+\s*=\s*)?(?:[\w.]+\(\s*)?(?=[[{][\s[{]*[-+−.\d])/;
const CLOSING = /[\]}](?:,\s*dtype=[\w.]+)?[\s);]*$/;

/**
 * A list or a matrix as Python, JSON or MATLAB writes it, with a line for each row and tabs between the cells. A row
 * keeps its line where it has one to itself. Nothing if the text is in no such form.
 */
export function fromBrackets(text: string): string | undefined {
  const start = text.length <= MAX_CHARACTERS ? OPENING.exec(text.slice(0, 1000))?.[0].length : undefined;
  const closing = start === undefined ? undefined : CLOSING.exec(text.slice(-100))?.[0];
  if (!closing) return undefined;
  const body = text.slice(start, text.length - closing.length);
  // Inside a row's own brackets, and after a comma, a line end only wraps the row.
  const nested = /^[[{]\s*[[{]/.test(body);
  const lines: string[] = [];
  let line = text.slice(0, start).split('\n').length;
  let [open, previous] = [false, ''];
  for (const [token] of body.matchAll(/[^\s,;[\]{}]+|[\n,;\]}]/g)) {
    if (token === '\n') line++;
    if (';]}'.includes(token) || (token === '\n' && !nested && previous !== ',')) open = false;
    else if (token !== '\n' && token !== ',') {
      if (open) lines[lines.length - 1] += `\t${token}`;
      else lines[Math.max(line - 1, lines.length)] = token;
      open = true;
    }
    previous = token;
  }
  return lines.join('\n');
}
