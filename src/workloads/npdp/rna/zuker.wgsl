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

// What a pair adds if it closes a hairpin or a multiloop, and if it is a stem
// in a multiloop or outside every pair.
struct PairEnergies {
  hairpin: i32,
  closing: i32,
  multi: i32,
  exterior: i32,
}

fn pair_energies(i: u32, j: u32) -> PairEnergies {
  return PairEnergies(hairpin(i, j), multi_closing(i, j), multi_stem(i, j), exterior_stem(i, j));
}

// Adds the ways in which the ends pair. `inside` is the cell between them.
fn with_pair(unpaired: Cell, pair: PairEnergies, inside: Cell) -> Cell {
  var value = unpaired;
  value[PAIRED] = min(value[PAIRED], min(pair.hairpin, inside[BRANCHED] + pair.closing));
  value[MULTI] = min(value[MULTI], value[PAIRED] + pair.multi);
  value[OPEN] = min(value[OPEN], value[PAIRED] + pair.exterior);
  return value;
}

// Adds the ways in which an end stays unpaired, from the cells without it.
fn with_loose_end(best: Cell, without_first: Cell, without_last: Cell) -> Cell {
  var value = best;
  value[MULTI] = min(best[BRANCHED], min(without_first[MULTI], without_last[MULTI]));
  return value;
}

// Negative terms would lower IMPOSSIBLE sum by sum, so it is reset.
fn capped(value: Cell) -> Cell {
  return select(value, NONE, value > NONE / 2);
}

fn finish(i: u32, j: u32, best: Cell) -> Cell {
  var value = with_loose_end(best, cell(i + 1u, j), cell(i, j - 1u));
  if (can_close(i, j)) {
    value = with_pair(value, pair_energies(i, j - 1u), cell(i + 1u, j - 1u));
  }
  return capped(value);
}
