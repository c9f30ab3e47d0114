// The product of step 3, done ahead of time and for a whole panel: a square
// of PANEL × PANEL cells. A cell that is loaded is used PANEL times, so a
// larger panel reads less memory. The product runs before the first cell of
// its panel is due. It can therefore take only the far splits, whose two
// parts are finished by then, and leaves the near ones to `fill`.

override PANEL: u32 = 32u;
// The splits that are too near, on each side of the far ones.
override MARGIN: u32 = 0u;
// A lane keeps 4 × 4 cells in registers, or 8 × 8.
override LANE_QUADS: u32 = 1u;
override SIDE: u32 = PANEL / (4u * LANE_QUADS);
// The splits of one turn: so many that a lane loads one quad for each side.
override DEPTH: u32 = 4u * SIDE * SIDE / PANEL;

// Two diagonals of panels are in use at a time, an even and an odd one.
// Several workgroups take a slice of a panel's product each.
struct Panels {
  slices: vec2u,
  // The diagonal of panels that `multiply` works on.
  diagonal: u32,
  // How many slices there is room for, for each of the two.
  room: u32,
}

// Four cells side by side.
alias Quad = array<Cell, 4>;

@group(0) @binding(4) var<uniform> panels: Panels;
@group(0) @binding(5) var<storage, read_write> product_quads: array<Quad>;
@group(0) @binding(6) var<storage, read> products: array<Cell>;
// The table again. A barrier does not wait for loads from a read-only buffer.
@group(0) @binding(11) var<storage, read> finished: array<Cell>;

// A row for each split of the turn. A spare quad in each row spreads a
// column over the banks.
override ROW: u32 = PANEL / 4u + 1u;
var<workgroup> lefts: array<Quad, DEPTH * ROW>;
var<workgroup> rights: array<Quad, DEPTH * ROW>;

struct Splits { first: u32, count: u32 }

fn far_splits(i: u32, j: u32) -> Splits {
  let first = (i / PANEL + 1u) * PANEL + MARGIN;
  return Splits(first, max(j / PANEL * PANEL, first + MARGIN) - (first + MARGIN));
}

// Counts k on from i + 1, leaving the far splits out.
fn skip_far(k: u32, far: Splits) -> u32 {
  return select(k, k + far.count, k >= far.first);
}

// Where a slice of the product has cell (i, j).
fn product_index(i: u32, j: u32, slice: u32) -> u32 {
  let parity = (j / PANEL - i / PANEL) % 2u;
  let square = parity * panels.room + i / PANEL * panels.slices[parity] + slice;
  return (square * PANEL + i % PANEL) * PANEL + j % PANEL;
}

fn slice_count(i: u32, j: u32) -> u32 {
  return panels.slices[(j / PANEL - i / PANEL) % 2u];
}

// Tries the split at k for four cells of row i.
fn relax(best: Quad, i: u32, k: u32, first_j: u32, left: Cell, right: Quad) -> Quad {
  let j = min(first_j + vec4u(0u, 1u, 2u, 3u), vec4u(sweep.points - 1u));
  return Quad(
    choose(best[0], candidate(i, k, j.x, left, right[0])),
    choose(best[1], candidate(i, k, j.y, left, right[1])),
    choose(best[2], candidate(i, k, j.z, left, right[2])),
    choose(best[3], candidate(i, k, j.w, left, right[3])),
  );
}

// The same for 4 × 4 cells, from cell `at` on.
fn relax_square(best: array<Quad, 4>, at: vec2u, k: u32, left: Quad, right: Quad) -> array<Quad, 4> {
  return array(
    relax(best[0], at.x, k, at.y, left[0], right),
    relax(best[1], at.x + 1u, k, at.y, left[1], right),
    relax(best[2], at.x + 2u, k, at.y, left[2], right),
    relax(best[3], at.x + 3u, k, at.y, left[3], right),
  );
}

// How to load a turn depends on where its cells lie. So the schedule supplies
// `load_turn`, which gives a lane four left parts and four right ones, and
// `store_turn`, which puts those in `lefts` and `rights`. Past the last point
// lie cells that nobody wants.
//
// A lane's squares lie SIDE quads apart, so that neighbouring lanes read
// neighbouring quads.
@compute @workgroup_size(SIDE * SIDE)
fn multiply(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let corner = vec2u(group.x, group.x + panels.diagonal) * PANEL;
  let far = far_splits(corner.x, corner.y);
  let turns = far.count / DEPTH * vec2u(group.y, group.y + 1u) / panels.slices[panels.diagonal % 2u];
  let none = Quad(NONE, NONE, NONE, NONE);
  let empty = array(none, none, none, none);
  var best = array(empty, empty, empty, empty);

  var loaded = load_turn(corner, far.first + turns.x * DEPTH, lane);
  for (var turn = turns.x; turn < turns.y; turn++) {
    store_turn(loaded, lane);
    workgroupBarrier();
    // Loaded a turn early, so that it arrives during the arithmetic.
    if (turn + 1u < turns.y) { loaded = load_turn(corner, far.first + (turn + 1u) * DEPTH, lane); }
    for (var split = 0u; split < DEPTH; split++) {
      let k = far.first + turn * DEPTH + split;
      for (var square = 0u; square < LANE_QUADS * LANE_QUADS; square++) {
        let y = lane / SIDE + square / LANE_QUADS * SIDE;
        let x = lane % SIDE + square % LANE_QUADS * SIDE;
        let left = lefts[split * ROW + min(y, PANEL / 4u)];
        let right = rights[split * ROW + min(x, PANEL / 4u)];
        best[square] = relax_square(best[square], corner + 4u * vec2u(y, x), k, left, right);
      }
    }
    workgroupBarrier();
  }

  let first_quad = product_index(corner.x, corner.y, group.y) / 4u;
  for (var square = 0u; square < LANE_QUADS * LANE_QUADS; square++) {
    let y = lane / SIDE + square / LANE_QUADS * SIDE;
    let x = lane % SIDE + square % LANE_QUADS * SIDE;
    for (var row = 0u; row < 4u; row++) {
      product_quads[first_quad + (4u * y + row) * (PANEL / 4u) + x] = best[square][row];
    }
  }
}
