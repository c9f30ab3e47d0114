import { Refusal } from '../../../../input/refusal';
import { dlx, upTo } from './puzzles';

/** A grid with rules, a title and remarks is no longer than this. */
const MAX_CHARACTERS = 2000;
/** Nine masks of nine digits would not have so many zeros. */
const MIN_EMPTY_CELLS = 20;

/** A grid's digits, with 0 for an empty cell. Spaces and ruled lines are ignored. */
export function digitsOf(grid: string): number[] {
  return Array.from(grid.replace(/[\s|+/,-]/g, ''), (mark) => (/[._*]/.test(mark) ? 0 : Number(mark)));
}

export function sudoku(grid: string): string {
  const digits = digitsOf(grid);
  if (digits.length !== 81 || digits.some(Number.isNaN))
    throw new Refusal('A sudoku is 81 digits, with "." or 0 for an empty cell.');
  const options = digits.flatMap((given, cell) => {
    const [r, c] = [Math.floor(cell / 9), cell % 9];
    const box = r - (r % 3) + Math.floor(c / 3);
    return (given ? [given] : upTo(9).map((d) => d + 1)).map((d) => [
      `p${r}${c}`,
      `r${r}${d}`,
      `c${c}${d}`,
      `b${box}${d}`,
    ]);
  });
  const items = [...'prcb'].flatMap((kind) =>
    upTo(81).map((k) => `${kind}${Math.floor(k / 9)}${(k % 9) + Number(kind !== 'p')}`),
  );
  return dlx(items, options);
}

/** A row of a spreadsheet, in which an empty cell is an empty place, or else the row as it is. */
function filled(row: string): string {
  const cells = row.split(/[,;\t]/);
  return cells.length === 9 ? cells.map((cell) => cell.trim() || '.').join('') : row;
}

/** The grid in a text as people paste one: a line of 81 characters or nine of nine, with any rules, brackets and title. */
export function gridOf(text: string): string {
  const rows = text.slice(0, MAX_CHARACTERS).split(/\r\n?|\n/);
  const marks = rows
    .filter((row) => !/\p{L}{2}|^\s*(#|\/\/|```)/u.test(row.replace(/x/gi, '')))
    .map((row) =>
      filled(row)
        .replace(/[\s|+/,;"'=[\]\u2500-\u257f]/g, '')
        .replace(/[_*?x·]/gi, '.'),
    );
  // A dash is a rule in a line of its own, and an empty cell beside digits.
  const [ruled, dashed] = [marks.filter((row) => /[^-]/.test(row)), marks].map((kept) =>
    kept.join('').replace(/[-0]/g, '.'),
  );
  return dashed.length === 81 ? dashed : ruled;
}

/** With `expected`, the user has a sudoku on the workbench. */
export function looksLikeSudoku(text: string, expected = false): boolean {
  const grid = gridOf(text);
  if (text.length > MAX_CHARACTERS || !/^[\d.]{81}$/.test(grid)) return false;
  const digits = digitsOf(grid);
  if (!clashesOf(digits).length) return true;
  // Nine rows of nine zeros and ones are a matrix.
  if (digits.every((digit) => digit < 2)) return false;
  return expected || digits.filter((digit) => !digit).length >= MIN_EMPTY_CELLS;
}

/** The cells whose digit is also in another cell of their row, column or box. */
export function clashesOf(digits: number[]): number[] {
  const groupsOf = (cell: number): number[] => {
    const [row, column] = [Math.floor(cell / 9), cell % 9];
    return [row, column, 3 * Math.floor(row / 3) + Math.floor(column / 3)];
  };
  const clash = (a: number, b: number): boolean =>
    a !== b && digits[a] === digits[b] && groupsOf(a).some((group, kind) => group === groupsOf(b)[kind]);
  return upTo(81).filter((cell) => digits[cell] && upTo(81).some((other) => clash(cell, other)));
}

/** The digit that a solution's options put in each cell. */
export function solvedDigits(solution: string[]): Map<number, string> {
  return new Map(solution.map((option) => [9 * Number(option[1]) + Number(option[2]), option.at(-1)!]));
}

/** A solution as nine lines of nine digits. */
export function solvedGrid(solution: string[]): string {
  const digits = solvedDigits(solution);
  return upTo(81)
    .map((cell) => digits.get(cell) + (cell % 9 === 8 ? '\n' : ''))
    .join('');
}
