import { type Cell, block, func, jump } from '../../wasm/statements';
import { LaneSet } from '../runtime/state';

/** Browsers optimise a function only between calls, and a long one slowly. So functions are kept to about this size. */
const MAX_FUNCTION_SIZE = 150;

/** Code that is yet to be written. It starts with some lanes active, and leaves in `lanes` those that go on. */
export interface Piece {
  /** About how many operations it has. */
  size: number;
  /** The labels outside it that lanes may jump to. */
  jumpsTo: number[];
  /** Whether lanes may drop out, by such a jump or by a loop's condition. */
  narrows: boolean;
  write(lanes: Cell<'i32'>): void;
}

export function piece(size: number, write: Piece['write']): Piece {
  return { size, jumpsTo: [], narrows: false, write };
}

/** A piece around others. Jumps to `label` end within it. */
export function around(inner: Piece[], write: Piece['write'], label?: number): Piece {
  const jumpsTo = [...new Set(inner.flatMap((each) => each.jumpsTo))].filter((each) => each !== label);
  const narrows = label === undefined ? inner.some((each) => each.narrows) : jumpsTo.length > 0;
  return { size: inner.reduce((sum, { size }) => sum + size, 1), jumpsTo, narrows, write };
}

/** The same, as a call of a function of its own. */
export function outlined(inner: Piece): Piece {
  const call = func('part', ['i32'], 'i32', (lanes) => {
    inner.write(lanes);
    return lanes;
  });
  return { ...inner, size: 1, write: (lanes) => lanes.set(call(lanes)) };
}

/** One piece after another, as long as any lane is left. */
export function sequence(pieces: Piece[]): Piece {
  const inOrder = (some: Piece[]): Piece =>
    around(some, (lanes) =>
      block((end) => {
        for (const each of some) {
          each.write(lanes);
          if (each.narrows && each !== some.at(-1)) jump(end, LaneSet.at(lanes).count.isZero());
        }
      }),
    );
  const groups: Piece[][] = [];
  let size = Infinity;
  for (const each of pieces) {
    size += each.size;
    if (size <= MAX_FUNCTION_SIZE) groups.at(-1)!.push(each);
    else {
      groups.push([each]);
      size = each.size;
    }
  }
  return groups.length > 1 ? sequence(groups.map((group) => outlined(inOrder(group)))) : inOrder(pieces);
}
