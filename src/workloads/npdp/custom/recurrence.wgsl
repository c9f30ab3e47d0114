// Nussinov's algorithm: the most base pairs that a strand of RNA can form
// without two of them crossing. Value m lies between points m and m + 1, so
// the interval (i, j) holds values i to j - 1. Make it your own: nothing
// here knows about threads, and every schedule can run it.

// A letter arrives as its character code.
@group(1) @binding(0) var<storage, read> values: array<u32>;

// f32, i32, u32 or a vector of one of them.
alias Cell = i32;
// What `choose` never prefers.
const NONE = -1i;

// The cell of (i, i + 1).
fn base(i: u32) -> Cell {
  return 0;
}

// What (i, j) is worth if it is split at k.
fn candidate(i: u32, k: u32, j: u32, left: Cell, right: Cell) -> Cell {
  return left + right;
}

// Schedules choose in different orders, so this must be commutative and
// associative.
fn choose(a: Cell, b: Cell) -> Cell {
  return max(a, b);
}

// The last word on a cell. It may call cell(p, q) for any interval inside
// (i, j).
fn finish(i: u32, j: u32, best: Cell) -> Cell {
  return best;
}

// Optional: an interval may also be built around one inside it. Here, its
// two ends pair.
fn inner_count(i: u32, j: u32) -> u32 {
  return u32(j - i >= 5u && bond(values[i]) + bond(values[j - 1u]) == 0);
}

fn inner_interval(i: u32, j: u32, index: u32) -> vec2u {
  return vec2u(i + 1u, j - 1u);
}

fn enclose(i: u32, j: u32, p: u32, q: u32, inside: Cell) -> Cell {
  return inside + 1;
}

// Letters that pair add up to zero. Either case will do.
fn bond(letter: u32) -> i32 {
  switch (letter & 0xdfu) {
    case 65u: { return 1; } // A
    case 84u, 85u: { return -1; } // T, U
    case 67u: { return 2; } // C
    case 71u: { return -2; } // G
    default: { return 9; }
  }
}
