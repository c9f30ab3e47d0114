// The whole GPU on each diagonal. A cell with hundreds of inner intervals is
// too much work for step 3, whose tiles each wait for one core. So a dispatch
// fills one diagonal of cells again, as in step 2, but panels.wgsl has taken
// most of their splits ahead of time. The table is stored diagonal by
// diagonal. Many small problems can then lie end to end in one row, and are
// filled side by side: only a narrow band of that row's table exists.

// A workgroup has this many neighbouring cells, and this many lanes for each.
override CELLS: u32 = 8u;
override SHARERS: u32 = 32u;

// For each point, the number of the problem that it belongs to.
@group(0) @binding(10) var<storage, read> owners: array<u32>;

// Each diagonal is one cell shorter than the one before.
fn address(i: u32, j: u32) -> u32 {
  let span = j - i;
  return (span - 1u) * sweep.points - (span - 1u) * span / 2u + i;
}

// ---- A turn of the product in panels.wgsl

// Which cell of a rectangle a lane loads. Neighbouring lanes go down a
// diagonal, and so read neighbouring cells.
fn place_to_load(rows: u32, columns: u32, lane: u32, part: u32) -> vec2u {
  let index = part * SIDE * SIDE + lane;
  return vec2u(index % rows, (index % rows + index / rows) % columns);
}

fn load_four(corner: vec2u, rows: u32, columns: u32, lane: u32) -> Quad {
  var four = Quad();
  for (var part = 0u; part < 4u; part++) {
    let at = corner + place_to_load(rows, columns, lane, part);
    four[part] = finished[address(at.x, min(at.y, sweep.points - 1u))];
  }
  return four;
}

fn load_turn(corner: vec2u, k: u32, lane: u32) -> array<Quad, 2> {
  return array(load_four(vec2u(corner.x, k), PANEL, DEPTH, lane), load_four(vec2u(k, corner.y), DEPTH, PANEL, lane));
}

fn store_turn(loaded: array<Quad, 2>, lane: u32) {
  for (var part = 0u; part < 4u; part++) {
    let left = place_to_load(PANEL, DEPTH, lane, part);
    let right = place_to_load(DEPTH, PANEL, lane, part);
    lefts[left.y * ROW + left.x / 4u][left.x % 4u] = loaded[0][part];
    rights[right.x * ROW + right.y / 4u][right.y % 4u] = loaded[1][part];
  }
}

// ---- A diagonal

// No cell reaches from one problem into the next.
fn has_cell(i: u32, j: u32) -> bool {
  return j < sweep.points && owners[i] == owners[j];
}

// One lane's share of the slices of cell (i, j), where `lanes` lanes share
// the cell. Four slices a turn, so that their loads are in flight together.
fn best_far(i: u32, j: u32, lane: u32, lanes: u32) -> Cell {
  let slices = slice_count(i, j);
  var best: Cell = NONE;
  for (var first = 4u * lane; first < slices; first += 4u * lanes) {
    for (var next = 0u; next < 4u; next++) {
      let value = products[product_index(i, j, min(first + next, slices - 1u))];
      best = choose(best, select(NONE, value, first + next < slices));
    }
  }
  return best;
}

// One lane's share of the splits that the panel's product left out.
fn best_near(i: u32, j: u32, sharer: u32) -> Cell {
  let far = far_splits(i, j);
  var best: Cell = NONE;
  for (var near = i + 1u + sharer; near + far.count < j; near += SHARERS) {
    best = choose(best, split_candidate(i, skip_far(near, far), j));
  }
  return best;
}

// A row for each cell. The spare place puts the rows in different banks.
var<workgroup> shares: array<Cell, CELLS * (SHARERS + 1u)>;

@compute @workgroup_size(CELLS * SHARERS)
fn fill(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let first = group.x * CELLS;

  // For the splits, neighbouring lanes have neighbouring cells, and so read
  // neighbouring words.
  var i = first + lane % CELLS;
  var best: Cell = NONE;
  if (has_cell(i, i + sweep.diagonal)) {
    let j = i + sweep.diagonal;
    best = choose(best_far(i, j, lane / CELLS, SHARERS), best_near(i, j, lane / CELLS));
  }
  shares[lane % CELLS * (SHARERS + 1u) + lane / CELLS] = best;

  // For the inner intervals, neighbouring lanes have the same cell. Where a
  // cell has none, whole warps skip them.
  i = first + lane / SHARERS;
  best = NONE;
  if (has_cell(i, i + sweep.diagonal)) {
    best = best_inner(i, i + sweep.diagonal, lane % SHARERS, SHARERS);
  }
  workgroupBarrier();
  let mine = lane + lane / SHARERS;
  shares[mine] = choose(shares[mine], best);
  workgroupBarrier();

  // A reduction in two stages: to four shares of each cell, and then to one.
  let row = lane % CELLS * (SHARERS + 1u);
  if (lane < 4u * CELLS) {
    best = NONE;
    for (var turn = 0u; turn < SHARERS / 4u; turn++) {
      best = choose(best, shares[row + 4u * turn + lane / CELLS]);
    }
    shares[row + lane / CELLS] = best;
  }
  workgroupBarrier();
  i = first + lane;
  if (lane < CELLS && has_cell(i, i + sweep.diagonal)) {
    best = choose(choose(shares[row], shares[row + 1u]), choose(shares[row + 2u], shares[row + 3u]));
    table[address(i, i + sweep.diagonal)] = settle(i, i + sweep.diagonal, best);
  }
}
