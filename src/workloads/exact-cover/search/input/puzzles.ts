import { Refusal } from '../../../../input/refusal';

// Each puzzle as the text of a DLX file. Rows, columns and cells are numbered from 0.

export const BOARD = Array(6).fill('##########').join('/');
/** Arto Inkala's puzzle of 2012, on which forced moves alone get nowhere. */
export const GRID = '8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..';

// prettier-ignore
export const PENTOMINOES: Record<string, string> = {
  F: '.##/##./.#.', I: '#####', L: '####/#...', N: '###./..##', P: '###/##.', T: '###/.#./.#.',
  U: '#.#/###', V: '#../#../###', W: '#../##./.##', X: '.#./###/.#.', Y: '####/.#..', Z: '##./.#./.##',
};

type Cell = [row: number, column: number];

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
const named = (prefix: string, count: number): string[] => upTo(count).map((index) => prefix + index);
export const dlx = (items: string[], options: string[][]): string =>
  `${[items, ...options].map((names) => names.join(' ')).join('\n')}\n`;

export function queens(n: number): string {
  return dlx(
    [...named('r', n), ...named('c', n), '|', ...named('a', 2 * n - 1), ...named('b', 2 * n - 1)],
    upTo(n).flatMap((r) => upTo(n).map((c) => [`r${r}`, `c${c}`, `a${r + c}`, `b${r - c + n - 1}`])),
  );
}

/** The two copies of each digit d have d places between them. */
export function langford(n: number): string {
  const digits = upTo(n).map((index) => index + 1);
  return dlx(
    [...named('s', 2 * n), ...digits.map((d) => `d${d}`)],
    digits.flatMap((d) => upTo(2 * n - d - 1).map((s) => [`d${d}`, `s${s}`, `s${s + d + 1}`])),
  );
}

export function cellsOf(board: string): Cell[] {
  return board
    .split('/')
    .flatMap((row, r) => row.split('').flatMap((mark, c): Cell[] => (mark === '#' ? [[r, c]] : [])));
}

/** A shape's distinct turns and mirror images, each relative to its first cell. */
function orientations(shape: Cell[]): Cell[][] {
  const all = upTo(8).map((way) => {
    const cells = shape
      .map(([r, c]): Cell => (way & 4 ? [c, r] : [r, c]))
      .map(([r, c]): Cell => [way & 1 ? -r : r, way & 2 ? -c : c])
      .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    return cells.map(([r, c]): Cell => [r - cells[0][0], c - cells[0][1]]);
  });
  return [...new Map(all.map((cells) => [cells.join(' '), cells])).values()];
}

export function isBoard(text: string): boolean {
  return !/[^#./]/.test(text);
}

/** Every cell is covered. A board of fewer than 60 cells leaves some pieces over. */
export function pentominoes(board: string): string {
  if (!isBoard(board)) throw new Refusal('A board is rows joined by "/", with "#" for a cell and "." for a hole.');
  const cells = cellsOf(board);
  if (!cells.length || cells.length > 60 || cells.length % 5)
    throw new Refusal(`The board has ${cells.length} cells. Pentominoes cover a multiple of 5, from 5 to 60.`);
  const names = new Set(cells.toSorted((a, b) => a[1] - b[1]).map(String));
  const options = Object.entries(PENTOMINOES).flatMap(([piece, shape]) =>
    orientations(cellsOf(shape))
      .flatMap((turned) => cells.map(([row, column]) => turned.map(([r, c]) => `${row + r},${column + c}`)))
      .filter((placed) => placed.every((name) => names.has(name)))
      .map((placed) => [piece, ...placed]),
  );
  return dlx([...names, ...(cells.length < 60 ? ['|'] : []), ...Object.keys(PENTOMINOES)], options);
}
