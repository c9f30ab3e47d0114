// Zuker's algorithm. The interval (i, j) holds bases i to j - 1, and its cell answers four questions:
// the least free energy of those bases
//   OPEN      outside every pair,
//   MULTI     as part of a multiloop, with at least one stem,
//   BRANCHED  as part of a multiloop, with at least two,
//   PAIRED    if the first and the last pair with each other.

alias Cell = vec4i;
const OPEN = 0u;
const MULTI = 1u;
const BRANCHED = 2u;
const PAIRED = 3u;
const NONE = Cell(IMPOSSIBLE);

fn base(i: u32) -> Cell {
  return Cell(0, IMPOSSIBLE, IMPOSSIBLE, IMPOSSIBLE);
}

fn candidate(i: u32, k: u32, j: u32, left: Cell, right: Cell) -> Cell {
  return Cell(left[OPEN] + right[OPEN], IMPOSSIBLE, left[MULTI] + right[MULTI], IMPOSSIBLE);
}

fn choose(a: Cell, b: Cell) -> Cell {
  return min(a, b);
}

// A hairpin has at least three unpaired bases.
fn can_close(i: u32, j: u32) -> bool {
  return j - i >= 5u && pair_type(i, j - 1u) != NO_PAIR;
}

// A pair may enclose another with up to 30 unpaired bases between them, in 496 ways.
fn inner_count(i: u32, j: u32) -> u32 {
  return select(0u, 496u, can_close(i, j));
}

// Those ways form a triangle, folded here into 16 rows of 31.
fn inner_interval(i: u32, j: u32, index: u32) -> vec2u {
  var gaps = vec2u(index / 31u, index % 31u);
  if (gaps.x + gaps.y > 30u) {
    gaps = vec2u(31u - gaps.x, 30u - gaps.y);
  }
  return select(vec2u(), vec2u(i + 1u + gaps.x, j - 1u - gaps.y), gaps.x + gaps.y + 7u <= j - i);
}

fn enclose(i: u32, j: u32, p: u32, q: u32, inside: Cell) -> Cell {
  return Cell(IMPOSSIBLE, IMPOSSIBLE, IMPOSSIBLE, inside[PAIRED] + two_pair_loop(i, j - 1u, p, q - 1u));
}

fn finish(i: u32, j: u32, best: Cell) -> Cell {
  var value = best;
  value[MULTI] = min(best[BRANCHED], min(cell(i + 1u, j)[MULTI], cell(i, j - 1u)[MULTI]));
  if (can_close(i, j)) {
    let multiloop = cell(i + 1u, j - 1u)[BRANCHED] + multi_closing(i, j - 1u);
    let paired = min(best[PAIRED], min(hairpin(i, j - 1u), multiloop));
    value[PAIRED] = paired;
    value[MULTI] = min(value[MULTI], paired + multi_stem(i, j - 1u));
    value[OPEN] = min(value[OPEN], paired + exterior_stem(i, j - 1u));
  }
  // Negative terms would wear IMPOSSIBLE down, sum by sum.
  return select(value, NONE, value > NONE / 2);
}
