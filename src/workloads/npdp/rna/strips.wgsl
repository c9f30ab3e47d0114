// Four diagonals a dispatch, from what the energies are like. The band serves
// any recurrence, so it waits for each diagonal, and works out each interior
// loop from its letters. This step knows two things about RNA.
//
// A stem takes five bases. So nearly all of a cell's candidates come from
// cells that are at least four shorter, and a strip of four diagonals can try
// those at once. The few others follow in workgroup memory.
//
// And but for the smallest, a loop's energy is a sum: of a term for its two
// lengths, and a term for each of its pairs. So a finished pair adds its own
// term once, and each of the hundreds of loops around it is a load and a sum.

const ROWS = 4u;
const COLUMNS = 32u;
// A cell needs its right neighbour in the row before. So strips overlap, and
// each keeps only the columns that it can finish in all rows.
const KEPT_COLUMNS = COLUMNS - (ROWS - 1u);
const SHORTEST_STEM = 5u;
const MAX_UNPAIRED = 30u;

// ---- Loops that are sums

// The kinds differ in a pair's term: there are no unpaired bases on one side,
// or there is one, or there are more.
const BULGE = 0u;
const ONE_BY_MANY = 1u;
const INTERIOR = 2u;

// For each kind, PAIRED plus the term of the pair as a loop's inner one. Only
// the diagonals that a loop can still reach are kept, in a ring.
@group(1) @binding(4) var<storage, read_write> stems: array<i32>;
const RING = MAX_UNPAIRED + 2u + ROWS;

fn stem_index(kind: u32, i: u32, span: u32) -> u32 {
  return (kind * RING + span % RING) * sweep.points + i;
}

// The terms of the pair of bases i and j, for the loop that follows i.
fn pair_terms(i: u32, j: u32) -> vec3i {
  let pair = pair_type(i, j);
  let ends = mismatch(pair, letter(i + 1u), letter(j - 1u));
  return vec3i(weak_end(pair), energies.one_by_many_mismatch[ends], energies.interior_mismatch[ends]);
}

// One lane's share of these loops, by their number of unpaired bases. Loops
// of one size have their inner pairs side by side on one diagonal.
fn best_large_loop(i: u32, j: u32, sharer: u32) -> i32 {
  var best = vec3i(IMPOSSIBLE);
  for (var size = 2u + sharer; size <= MAX_UNPAIRED && size + 2u + SHORTEST_STEM <= j - i; size += SHARERS) {
    let span = j - i - 2u - size;
    let bulges = stem_index(BULGE, i + 1u, span);
    best[BULGE] = min(best[BULGE], min(stems[bulges], stems[bulges + size]) + energies.bulge[size]);
    if (size >= 4u) {
      let at = stem_index(ONE_BY_MANY, i + 1u, span);
      let inner = min(stems[at + 1u], stems[at + size - 1u]) + lopsidedness(i32(size) - 2);
      best[ONE_BY_MANY] = min(best[ONE_BY_MANY], inner + energies.interior[size]);
    }
    if (size >= 6u) {
      let at = stem_index(INTERIOR, i + 1u, span);
      var inner = IMPOSSIBLE;
      // A loop and its mirror image are equally lopsided.
      for (var short = 2u; 2u * short <= size; short++) {
        inner = min(inner, min(stems[at + short], stems[at + size - short]) + lopsidedness(i32(size - 2u * short)));
      }
      best[INTERIOR] = min(best[INTERIOR], inner + energies.interior[size]);
    }
  }
  best += pair_terms(i, j - 1u);
  return min(best.x, min(best.y, best.z));
}

fn store_stems(i: u32, j: u32, paired: i32) {
  var values = vec3i(IMPOSSIBLE);
  if (paired < IMPOSSIBLE && letter(i - 1u) != GAP && letter(j) != GAP) {
    values = paired + pair_terms(j - 1u, i);
  }
  for (var kind = 0u; kind < 3u; kind++) {
    stems[stem_index(kind, i, j - i)] = values[kind];
  }
}

// ---- Loops that have measured energies of their own

// The unpaired bases on each side. The first three are so tight that their
// inner pair may lie in the same strip.
const SMALL_LOOPS = array(
  vec2u(0, 0), vec2u(0, 1), vec2u(1, 0),
  vec2u(1, 1), vec2u(1, 2), vec2u(2, 1), vec2u(2, 2), vec2u(2, 3), vec2u(3, 2),
);
const TIGHT_LOOPS = 3u;

var<workgroup> tight_energies: array<array<i32, ROWS * COLUMNS>, TIGHT_LOOPS>;

// One lane's share of them. For a tight one, it only notes the energy.
fn best_small_loop(i: u32, j: u32, place: u32, sharer: u32) -> i32 {
  var best = IMPOSSIBLE;
  for (var index = SHARERS - 1u - sharer; index < 9u; index += SHARERS) {
    let gaps = SMALL_LOOPS[index];
    let p = i + 1u + gaps.x;
    let q = j - 1u - gaps.y;
    let fits = p + SHORTEST_STEM <= q;
    var energy = IMPOSSIBLE;
    if (fits) {
      energy = two_pair_loop(i, j - 1u, p, q - 1u);
    }
    if (index < TIGHT_LOOPS) {
      tight_energies[index][place] = energy;
    } else if (fits) {
      best = min(best, cell(p, q)[PAIRED] + energy);
    }
  }
  return best;
}

// ---- Splits

// One lane's share of those that the panel's product left out. Some are
// tried twice, which does a minimum no harm, so that all lanes of a row read
// along the same diagonals. A part with no room for a stem is the same as
// loose bases, which `finish_in_strip` takes one at a time.
fn best_near_stems(i: u32, j: u32, sharer: u32) -> Cell {
  var best = NONE;
  for (var short = SHORTEST_STEM + sharer; short < min(MARGIN + PANEL, (j - i) / 2u + 1u); short += SHARERS) {
    best = choose(best, choose(split_candidate(i, i + short, j), split_candidate(i, j - short, j)));
  }
  return best;
}

// ---- The strip

// The strip's cells, after the rows before it that they need.
const EARLIER_ROWS = 3u;
const RECENT_COLUMNS = COLUMNS + 2u;
var<workgroup> recent: array<array<Cell, RECENT_COLUMNS>, EARLIER_ROWS + ROWS>;
var<workgroup> strip_shares: array<Cell, SHARERS * ROWS * COLUMNS>;

fn load_earlier_rows(first: u32, lane: u32) {
  let row = lane / RECENT_COLUMNS;
  let i = first + lane % RECENT_COLUMNS;
  if (row < EARLIER_ROWS) {
    let j = i + sweep.diagonal + row - EARLIER_ROWS;
    var value = NONE;
    if (i < j && j < sweep.points) {
      value = cell(i, j);
    }
    recent[row][lane % RECENT_COLUMNS] = value;
  }
}

// As `finish`, with the candidates that had to wait. `at` is the cell's place
// in `recent`.
fn finish_in_strip(at: vec2u, place: u32, early: Cell, pairs: bool, pair: PairEnergies) -> Cell {
  let without_first = recent[at.y - 1u][at.x + 1u];
  let without_last = recent[at.y - 1u][at.x];
  var value = with_loose_end(early, without_first, without_last);
  value[OPEN] = min(value[OPEN], min(without_first[OPEN], without_last[OPEN]));
  if (pairs) {
    for (var index = 0u; index < TIGHT_LOOPS; index++) {
      let gaps = SMALL_LOOPS[index];
      let inner = recent[at.y - 2u - gaps.x - gaps.y][at.x + 1u + gaps.x];
      value[PAIRED] = min(value[PAIRED], inner[PAIRED] + tight_energies[index][place]);
    }
    value = with_pair(value, pair, recent[at.y - 2u][at.x + 1u]);
  }
  return capped(value);
}

@compute @workgroup_size(COLUMNS * ROWS * SHARERS)
fn fill_strip(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let place = lane % (ROWS * COLUMNS);
  let sharer = lane / (ROWS * COLUMNS);
  let column = place % COLUMNS;
  let row = place / COLUMNS;
  let i = group.x * KEPT_COLUMNS + column;
  let j = i + sweep.diagonal + row;
  let exists = column + row < COLUMNS && has_cell(i, j);
  let pairs = exists && can_close(i, j);
  load_earlier_rows(group.x * KEPT_COLUMNS, lane);

  var best = NONE;
  if (exists) {
    best = choose(best_far(i, j, sharer, SHARERS), best_near_stems(i, j, sharer));
  }
  var pair = PairEnergies();
  if (pairs) {
    best[PAIRED] = min(best_large_loop(i, j, sharer), best_small_loop(i, j, place, sharer));
    if (sharer == 0u) {
      pair = pair_energies(i, j - 1u);
    }
  }
  strip_shares[lane] = best;
  workgroupBarrier();

  // From here on, a cell has one lane, and no lane waits for global memory.
  let finishes = exists && sharer == 0u;
  if (finishes) {
    for (var other = 1u; other < SHARERS; other++) {
      best = choose(best, strip_shares[other * ROWS * COLUMNS + place]);
    }
  }
  let at = vec2u(column, EARLIER_ROWS + row);
  for (var turn = 0u; turn < ROWS; turn++) {
    if (finishes && turn == row) {
      best = select(finish_in_strip(at, place, best, pairs, pair), base(i), j == i + 1u);
      recent[at.y][at.x] = best;
    }
    workgroupBarrier();
  }
  if (finishes && column < KEPT_COLUMNS) {
    table[address(i, j)] = best;
    store_stems(i, j, best[PAIRED]);
  }
}
