// The least total length of the diagonals of the part (i, j), its own chord
// included. A split at k is the triangle (i, k, j), and the two parts
// beside it.

alias Cell = f32;
// Finite, because a compiler may assume that there is no infinity.
const NONE = 1e30f;

fn base(i: u32) -> Cell {
  return 0.0;
}

fn candidate(i: u32, k: u32, j: u32, left: Cell, right: Cell) -> Cell {
  return left + right;
}

// The smaller one. Floats that are not negative are in the order of their
// bits, and as integers an H100 compares them faster. If a cost of your own
// can be negative, write min(a, b).
fn choose(a: Cell, b: Cell) -> Cell {
  return bitcast<f32>(min(bitcast<u32>(a), bitcast<u32>(b)));
}

fn finish(i: u32, j: u32, best: Cell) -> Cell {
  // The chord of the whole polygon is an edge, and no diagonal.
  let own = select(length(chord(i, j)), 0.0, j - i == sweep.points - 1u);
  return select(NONE, best + own, allowed(i, j));
}
