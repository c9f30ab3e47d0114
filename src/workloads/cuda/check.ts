import { formatPlural } from '../../format/units';
import { type Check, type Mismatch, failed, passed, unchecked } from '../check';

export interface Answer {
  /** All that the program printed, on either stream. */
  output: string;
  exitCode: number;
}

const MAX_SHOWN_CHARACTERS = 160;
const ANYTHING = '{*}';
const METHOD = 'the output compared with the expected text';

/** Spaces at the end of a line, and empty lines at the end of the text, cannot be seen, so they do not count. */
function linesOf(text: string): string[] {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd());
}

export function lastLineOf(output: string): string {
  const text = output.trimEnd();
  const last = text.slice(text.lastIndexOf('\n') + 1).trim();
  return last.length > MAX_SHOWN_CHARACTERS ? `${last.slice(0, MAX_SHOWN_CHARACTERS - 1)}…` : last;
}

function matches(line: string, pattern: string): boolean {
  const [first, ...rest] = pattern.split(ANYTHING);
  const last = rest.pop();
  if (last === undefined || !line.startsWith(first)) return line === pattern;
  let at = first.length;
  for (const part of rest) {
    at = line.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return line.slice(at).endsWith(last);
}

export function checkAnswer({ output, exitCode }: Answer, expectedOutput: string | undefined): Check {
  if (exitCode) {
    const last = lastLineOf(output);
    return failed(
      'the exit code',
      `The program exits with code ${exitCode}${last ? `, after it prints: ${last}` : '.'}`,
    );
  }
  if (expectedOutput === undefined)
    return unchecked('The program exits with code 0. Give its expected output to have that compared.');
  const [actual, expected] = [linesOf(output), linesOf(expectedOutput)];
  const show = (line: string | undefined): string =>
    line === undefined ? 'no such line' : `"${line.slice(0, MAX_SHOWN_CHARACTERS)}"`;
  const mismatches = Array.from({ length: Math.max(actual.length, expected.length) }, (_, at): Mismatch[] =>
    at < actual.length && at < expected.length && matches(actual[at], expected[at])
      ? []
      : [{ at: `line ${at + 1} of the output`, expected: show(expected[at]), actual: show(actual[at]) }],
  ).flat();
  if (mismatches.length)
    return failed(
      METHOD,
      `The output differs from the expected text in ${formatPlural(mismatches.length, 'line')}.`,
      mismatches,
    );
  return passed({ by: 'full', compared: expected.length, method: METHOD });
}
