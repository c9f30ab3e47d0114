/** A place in one of the user's tabs. Lines and columns count from 1. */
export interface Place {
  file: string;
  line: number;
  column?: number;
}

/** A compiler's remark about a stretch of one tab. */
export interface Diagnostic extends Place {
  severity: 'error' | 'warning' | 'info';
  message: string;
  length?: number;
}

/** A kernel that cannot be compiled or bound. */
export class KernelError extends Error {
  constructor(readonly diagnostics: Diagnostic[]) {
    super(diagnostics.map(({ file, line, message }) => `${file}, line ${line}: ${message}`).join('\n'));
  }
}

/** Several tabs joined into one WGSL module. Rewrites of `text` keep every line where it is. */
export interface Source {
  text: string;
  /** The line of `text` at which each stretch of a tab starts, and that line in the tab. Line 1 holds the directives. */
  stretches: (Place & { firstLine: number })[];
}

const DIRECTIVE =
  /\b(?<=(?:^|;)[ \t]*)(?:(?:enable|requires)\s[\w\s,]*|diagnostic\s*\(\s*(?:off|info|warning|error)\s*,[\w\s,.]*\)\s*);/gm;
const LINE_BREAK = /\r\n|[\r\v\f\u0085\u2028\u2029]/g;

function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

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

/** The text with spaces in place of its comments. */
export function blankComments(text: string): string {
  const opening = /\/[/*]/g;
  let [result, cursor] = ['', 0];
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    opening.lastIndex = endOfComment(text, found.index);
    result += text.slice(cursor, found.index) + blank(text.slice(found.index, opening.lastIndex));
    cursor = opening.lastIndex;
  }
  return result + text.slice(cursor);
}

/** Joins tabs, moving their directives to the top, where WGSL wants them. */
export function assemble(tabs: Record<string, string>): Source {
  const directives = new Set<string>();
  const stretches: Source['stretches'] = [];
  let body = '';
  let firstLine = 2;
  for (const [file, original] of Object.entries(tabs)) {
    let text = original.replace(LINE_BREAK, '\n');
    for (const { 0: directive, index } of blankComments(text).matchAll(DIRECTIVE)) {
      directives.add(directive.trim().replace(/\s+/g, ' '));
      const end = index + directive.length;
      text = text.slice(0, index) + blank(directive) + text.slice(end);
    }
    stretches.push({ file, line: 1, firstLine });
    firstLine += text.split('\n').length;
    body += `\n${text}`;
  }
  return { text: [...directives].join(' ') + body, stretches };
}

/** The tab and line behind a line of the joined text. */
export function placeOfLine(source: Source, line: number): Place {
  const stretch = source.stretches.findLast(({ firstLine }) => firstLine <= line) ?? source.stretches[0];
  return { file: stretch.file, line: Math.max(1, line - stretch.firstLine + stretch.line) };
}

/** The tab, line and column behind an offset into the joined text. */
export function placeOfOffset(source: Source, offset: number): Place {
  const { text } = source;
  let [line, start] = [1, 0];
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', start)) {
    line++;
    start = end + 1;
  }
  return { ...placeOfLine(source, line), column: offset - start + 1 };
}

export function errorAt(source: Source, offset: number, message: string): KernelError {
  return new KernelError([{ ...placeOfOffset(source, offset), severity: 'error', message }]);
}

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Replaces stretches that do not overlap with single-line text, and keeps their line breaks. */
export function rewrite(source: Source, edits: Edit[]): Source {
  let text = '';
  let cursor = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    const breaks = source.text.slice(edit.start, edit.end).replace(/[^\n]/g, '');
    text += source.text.slice(cursor, edit.start) + edit.text + breaks;
    cursor = edit.end;
  }
  return { ...source, text: text + source.text.slice(cursor) };
}
