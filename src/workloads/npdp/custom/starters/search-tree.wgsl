// The binary search tree with the fewest comparisons, for keys that are
// looked up values[m] times. With two extra points, key m stands on point m
// + 1. The interval (i, j) holds the keys strictly between its ends, and a
// split at k makes that key their root.

// sums[m] is the sum of the first m values.
@group(1) @binding(0) var<storage, read> sums: array<f32>;

alias Cell = f32;
const NONE = 1e30f;

fn base(i: u32) -> Cell {
  return 0.0;
}

fn candidate(i: u32, k: u32, j: u32, left: Cell, right: Cell) -> Cell {
  return left + right;
}

fn choose(a: Cell, b: Cell) -> Cell {
  return min(a, b);
}

// Every search for one of these keys passes their root.
fn finish(i: u32, j: u32, best: Cell) -> Cell {
  return best + (sums[j - 1u] - sums[i]);
}
