// Zuker's algorithm. The interval (i, j) holds bases i to j - 1, and its
// cell has four values. Each is the least free energy of those bases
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

// A pair may enclose another with up to 30 unpaired bases between them.
// Lanes that share a cell should take the same branch, so the loops come by
// kind: four rows of 32 with a gap of 0 or 1, and then the rest, which form
// a triangle, folded into 14 rows of 27.
fn inner_count(i: u32, j: u32) -> u32 {
  return select(0u, 4u * 32u + 14u * 27u, can_close(i, j));
}

fn gaps_of(index: u32) -> vec2u {
  if (index < 128u) {
    let row = index / 32u;
    return select(vec2u(index % 32u + 2u, row % 2u), vec2u(row, index % 32u), row < 2u);
  }
  let place = vec2u((index - 128u) / 27u, (index - 128u) % 27u);
  return 2u + select(place, vec2u(27u, 26u) - place, place.x + place.y > 26u);
}

// Two pairs around a hairpin's three bases take 7 bases, plus the gaps.
fn inner_interval(i: u32, j: u32, index: u32) -> vec2u {
  let gaps = gaps_of(index);
  let unpaired = gaps.x + gaps.y;
  return select(vec2u(), vec2u(i + 1u + gaps.x, j - 1u - gaps.y), unpaired <= 30u && unpaired + 7u <= j - i);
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
  // Negative terms would lower IMPOSSIBLE sum by sum, so it is reset.
  return select(value, NONE, value > NONE / 2);
}
