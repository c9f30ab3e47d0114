import type { Problem, Puzzle } from './problem';
import type { SearchResults } from './results';

const SHOWN = 24;

export interface Answer {
  /** Under `first`, 1 or 0. */
  count: string;
  /** Each as its options, in the order of the input. Empty under `count`. */
  solutions: string[][];
  /** Where there is no solution because of them: items that no option covers. */
  uncovered?: string[];
}

export interface Picture {
  puzzle: Puzzle;
  /** For a list: the characters or bits to cover. */
  alphabet?: string[];
  /** Of a sudoku, which may have come from a file. */
  grid?: string;
  /** A board that is being edited and cannot be covered as it stands. */
  refusedBoard?: string;
  search?: {
    count: string;
    nodes: number;
    /** The latest few, each as its options. */
    solutions: string[][];
    /** Branches that wait, by depth: now, and the most that were seen. */
    frontier: number[];
    peak: number[];
    /** How the search is arranged, in a sentence or two. */
    method: string;
  };
}

export function emptyPicture({ puzzle, grid, items }: Problem): Picture {
  return { puzzle, grid, alphabet: puzzle === 'words' || puzzle === 'masks' ? items : undefined };
}

export function pictureOf(problem: Problem, results: SearchResults, frontier: number[], peak: number[]): Picture {
  const { forced, order, table } = results.arrangement;
  const names = order.slice(0, 8).map((item) => problem.items[item].slice(0, 20));
  const rule = table.fewest
    ? 'Each node branches on the item with the fewest options left.'
    : `Each node branches on the first uncovered item of ${names.join(' · ')}${order.length > names.length ? '…' : '.'}`;
  const method = order.length
    ? `${forced.length ? `Forced moves: ${forced.length}. ` : ''}${rule}`
    : 'Forced moves settle everything, so there is nothing left to search.';
  const solutions = results.latest(SHOWN).map((solution) => solution.map((option) => problem.labels[option]));
  const search = { count: String(results.count), nodes: results.nodes, solutions, frontier, peak, method };
  return { ...emptyPicture(problem), search };
}
