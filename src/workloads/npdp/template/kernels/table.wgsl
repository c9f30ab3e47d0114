// What every schedule shares. There are `points` points in a row, and a
// cell for each interval (i, j), i < j:
//
//   cell(i, i + 1) = base(i)
//   cell(i, j)     = finish(i, j, best), where best is what `choose` makes of
//                      candidate(i, k, j, cell(i, k), cell(k, j))   for each i < k < j, and
//                      enclose(i, j, p, q, cell(p, q))              for each inner interval (p, q) on offer.
//
// The recurrence supplies those functions. The schedule decides where cells
// lie and who computes them when.

struct Sweep {
  points: u32,
  // The diagonal of cells, or of tiles, that this dispatch fills.
  diagonal: u32,
  // How many workgroups share one tile's product.
  slices: u32,
}

@group(0) @binding(0) var<uniform> sweep: Sweep;
@group(0) @binding(1) var<storage, read_write> table: array<Cell>;

fn cell(i: u32, j: u32) -> Cell {
  return table[address(i, j)];
}

fn split_candidate(i: u32, k: u32, j: u32) -> Cell {
  return candidate(i, k, j, cell(i, k), cell(k, j));
}

// An inner interval that is empty offers nothing.
fn inner_candidate(i: u32, j: u32, index: u32) -> Cell {
  let inner = inner_interval(i, j, index);
  if (inner.x >= inner.y) {
    return NONE;
  }
  return enclose(i, j, inner.x, inner.y, cell(inner.x, inner.y));
}

// One lane's share of the inner candidates, where `lanes` lanes share the
// cell.
fn best_inner(i: u32, j: u32, lane: u32, lanes: u32) -> Cell {
  var best: Cell = NONE;
  let count = inner_count(i, j);
  for (var index = lane; index < count; index += lanes) {
    best = choose(best, inner_candidate(i, j, index));
  }
  return best;
}

fn settle(i: u32, j: u32, best: Cell) -> Cell {
  if (j == i + 1u) {
    return base(i);
  }
  return finish(i, j, best);
}

@group(0) @binding(2) var<storage, read> wanted: array<vec2u>;
@group(0) @binding(3) var<storage, read_write> found: array<Cell>;

// Hands the host the cells that it asks for, whatever the layout.
@compute @workgroup_size(64)
fn gather(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&wanted)) {
    found[id.x] = cell(wanted[id.x].x, wanted[id.x].y);
  }
}
