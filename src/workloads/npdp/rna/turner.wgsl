// The Turner 2004 energies of loops, in 0.01 kcal/mol, with dangling ends
// on both sides of every stem. Bases are N A C G U = 0 to 4, and pairs are
// CG GC GU UG AU UA = 0 to 5.

// Tables are indexed by pairs (6) and bases (5): 150 is 6 × 5 × 5.
struct Energies {
  stack: array<i32, 36>,
  hairpin_mismatch: array<i32, 150>,
  interior_mismatch: array<i32, 150>,
  one_by_many_mismatch: array<i32, 150>,
  two_by_three_mismatch: array<i32, 150>,
  multi_mismatch: array<i32, 150>,
  exterior_mismatch: array<i32, 150>,
  dangle5: array<i32, 30>,
  dangle3: array<i32, 30>,
  one_by_one: array<i32, 900>,
  one_by_two: array<i32, 4500>,
  two_by_two: array<i32, 22500>,
  bulge: array<i32, 31>,
  interior: array<i32, 31>,
  // A hairpin's letters as a number in base 5 after a leading 1, and its
  // whole energy.
  special: array<vec2i, 22>,
}

// All records, end to end, with a GAP on both sides of each.
@group(1) @binding(0) var<storage, read> bases: array<u32>;
@group(1) @binding(1) var<uniform> record_start: u32;
@group(1) @binding(2) var<storage, read> energies: Energies;
@group(1) @binding(3) var<storage, read> hairpin_by_length: array<i32>;

const IMPOSSIBLE = 10000000;
const NO_PAIR = 7u;
const GAP = 5u;

fn letter(i: u32) -> u32 {
  return bases[record_start + i];
}

// A lookup table in constants: a row for each first base (N, A, C, G, U),
// with 3 bits for each second base. All ones is NO_PAIR.
fn pair_type(i: u32, j: u32) -> u32 {
  let first = letter(i);
  let row = select(select(0x7fffu, 0x4fffu, first == 1u), 0x71ffu, first == 2u);
  let all_rows = select(select(row, 0x2e7fu, first == 3u), 0x77efu, first == 4u);
  return (all_rows >> (3u * letter(j))) & 7u;
}

// The penalty for a helix that ends in anything but CG or GC.
fn weak_end(pair: u32) -> i32 {
  return select(0, 50, pair >= 2u);
}

fn mismatch(pair: u32, x: u32, y: u32) -> u32 {
  return (pair * 5u + x) * 5u + y;
}

// Bases i and j pair, and nothing between them does.
fn hairpin(i: u32, j: u32) -> i32 {
  let size = j - i - 1u;
  // 22 small hairpins have measured energies of their own.
  if (size <= 6u) {
    var key = 1;
    for (var at = i; at <= j; at++) {
      key = 5 * key + i32(letter(at));
    }
    for (var index = 0u; index < 22u; index++) {
      if (energies.special[index].x == key) {
        return energies.special[index].y;
      }
    }
  }
  let pair = pair_type(i, j);
  let ends = energies.hairpin_mismatch[mismatch(pair, letter(i + 1u), letter(j - 1u))];
  return hairpin_by_length[size] + select(ends, weak_end(pair), size == 3u);
}

// What an interior loop pays if its sides differ by so many bases.
fn lopsidedness(difference: i32) -> i32 {
  return min(300, 60 * difference);
}

// The stack, bulge or interior loop between the pair (i, j) and the pair
// (p, q) inside it.
fn two_pair_loop(i: u32, j: u32, p: u32, q: u32) -> i32 {
  let outer = pair_type(i, j);
  let inner = pair_type(q, p);
  if (inner == NO_PAIR) {
    return IMPOSSIBLE;
  }
  let left = p - i - 1u;
  let short = min(left, j - q - 1u);
  let long = max(left, j - q - 1u);
  let pairs = outer * 6u + inner;
  if (short == 0u) {
    let ends = select(weak_end(outer) + weak_end(inner), energies.stack[pairs], long <= 1u);
    return ends + select(energies.bulge[long], 0, long == 0u);
  }
  let x = letter(i + 1u);
  let y = letter(j - 1u);
  let before = letter(p - 1u);
  let after = letter(q + 1u);
  if (long <= 2u) {
    if (long == 1u) {
      return energies.one_by_one[mismatch(pairs, x, y)];
    }
    if (short == 2u) {
      return energies.two_by_two[mismatch(mismatch(pairs, x, before), after, y)];
    }
    if (left == 1u) {
      return energies.one_by_two[mismatch(pairs, x, after) * 5u + y];
    }
    return energies.one_by_two[mismatch(inner * 6u + outer, after, x) * 5u + before];
  }
  let size = energies.interior[short + long] + lopsidedness(i32(long - short));
  let outer_end = mismatch(outer, x, y);
  let inner_end = mismatch(inner, after, before);
  if (short == 1u) {
    return size + energies.one_by_many_mismatch[outer_end] + energies.one_by_many_mismatch[inner_end];
  }
  if (short == 2u && long == 3u) {
    return size + energies.two_by_three_mismatch[outer_end] + energies.two_by_three_mismatch[inner_end];
  }
  return size + energies.interior_mismatch[outer_end] + energies.interior_mismatch[inner_end];
}

// A stem of a multiloop, which gains 90. No multiloop reaches an end of the
// sequence.
fn multi_stem(i: u32, j: u32) -> i32 {
  if (letter(i - 1u) == GAP || letter(j + 1u) == GAP) {
    return IMPOSSIBLE;
  }
  let pair = pair_type(i, j);
  return weak_end(pair) - 90 + energies.multi_mismatch[mismatch(pair, letter(i - 1u), letter(j + 1u))];
}

// Closing a multiloop costs 930, and its pair is one more stem, seen from
// inside.
fn multi_closing(i: u32, j: u32) -> i32 {
  return 930 + multi_stem(j, i);
}

fn exterior_stem(i: u32, j: u32) -> i32 {
  let pair = pair_type(i, j);
  let has_before = letter(i - 1u) != GAP;
  let has_after = letter(j + 1u) != GAP;
  var ends = 0;
  if (has_before && has_after) {
    ends = energies.exterior_mismatch[mismatch(pair, letter(i - 1u), letter(j + 1u))];
  } else if (has_before) {
    ends = energies.dangle5[pair * 5u + letter(i - 1u)];
  } else if (has_after) {
    ends = energies.dangle3[pair * 5u + letter(j + 1u)];
  }
  return weak_end(pair) + ends;
}
