export interface DiffLine {
  mark: ' ' | '+' | '-';
  text: string;
}

/** Past this many pairs of lines, the changed stretch is shown as replaced whole. */
const MAX_PAIRS = 2 ** 24;

/** The lines of two texts in order, with as many in common as can be. */
export function diffLines(before: string, after: string): DiffLine[] {
  const [old, now] = [before, after].map((text) => text.trimEnd().split(/\r?\n/));
  const width = now.length + 1;
  const affordable = old.length * now.length <= MAX_PAIRS;
  const common = new Uint16Array(affordable ? (old.length + 1) * width : 0);
  for (let i = affordable ? old.length - 1 : -1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      const at = i * width + j;
      common[at] = old[i] === now[j] ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1]);
    }
  }
  const lines: DiffLine[] = [];
  for (let i = 0, j = 0; i < old.length || j < now.length;) {
    if (old[i] === now[j]) {
      lines.push({ mark: ' ', text: old[i++] });
      j++;
    } else if (i < old.length && (j === now.length || !(common[(i + 1) * width + j] < common[i * width + j + 1]))) {
      lines.push({ mark: '-', text: old[i++] });
    } else lines.push({ mark: '+', text: now[j++] });
  }
  return lines;
}

/** Where a line, counted from 1, is after an edit. One that was changed is taken to be the line in its place. */
export function followLine(before: string, after: string, line: number): number {
  const lines = diffLines(before, after);
  const at = lines.flatMap(({ mark }, index) => (mark === '+' ? [] : [index]))[line - 1];
  if (at === undefined) return line;
  const above = lines.slice(0, at).filter(({ mark }) => mark !== '-').length;
  if (lines[at].mark === ' ') return above + 1;
  // Among the lines that replace it, the one that has all its words has only moved or grown.
  const start = lines.findLastIndex(({ mark }, index) => index < at && mark !== '-') + 1;
  const end = lines.findIndex(({ mark }, index) => index > at && mark === ' ');
  const added = lines.slice(at, end < 0 ? undefined : end).filter(({ mark }) => mark === '+');
  const moved = added.findIndex(({ text }) => text.includes(lines[at].text.trim()));
  return above + 1 + (moved < 0 ? Math.max(0, Math.min(at - start, added.length - 1)) : moved);
}
