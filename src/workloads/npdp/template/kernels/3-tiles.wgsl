// Tiles. The step before reads two cells from global memory for every
// split. Here the table is cut into tiles. For the tile in tile row R and
// tile column C, a split strictly between R and C joins two finished tiles,
// and the order does not matter. That is a matrix product, with `candidate`
// for × and `choose` for +. `multiply` does it in registers, and uses each
// cell that it loads TILE times. Only the splits within R and C depend on
// the tile itself. `fill` takes those in workgroup memory, one
// anti-diagonal (a wavefront) at a time.

// The host picks the largest tile that fits in workgroup memory, and how
// many lanes share a cell.
override TILE: u32 = 16u;
override SHARERS: u32 = 4u;
// Whether the recurrence reads the table by itself, and so must see what
// this workgroup has just written.
override READS_TABLE: bool = true;

// Only the upper triangle of tiles is stored, each tile in one piece.
fn tile_index(row: u32, column: u32) -> u32 {
  return column * (column + 1u) / 2u + row;
}

fn address(i: u32, j: u32) -> u32 {
  return (tile_index(i / TILE, j / TILE) * TILE + i % TILE) * TILE + j % TILE;
}

// ---- The product

// Four cells side by side.
alias Quad = array<Cell, 4>;
override QUADS: u32 = TILE / 4u;

@group(0) @binding(4) var<storage, read> table_quads: array<Quad>;
@group(0) @binding(5) var<storage, read_write> product_quads: array<Quad>;

// A spare quad in each row puts the rows that a warp reads together in
// different banks.
var<workgroup> left_tile: array<Quad, TILE * (QUADS + 1u)>;
var<workgroup> right_tile: array<Quad, TILE * QUADS>;

// Tries the split at k for four cells of row i.
fn relax(best: Quad, i: u32, k: u32, j: vec4u, left: Cell, right: Quad) -> Quad {
  return Quad(
    choose(best[0], candidate(i, k, j.x, left, right[0])),
    choose(best[1], candidate(i, k, j.y, left, right[1])),
    choose(best[2], candidate(i, k, j.z, left, right[2])),
    choose(best[3], candidate(i, k, j.w, left, right[3])),
  );
}

// Four splits, from k on, for four cells of row i.
fn relax_four(start: Quad, i: u32, k: u32, j: vec4u, left: Quad, right: array<Quad, 4>) -> Quad {
  var best = relax(start, i, k, j, left[0], right[0]);
  best = relax(best, i, k + 1u, j, left[1], right[1]);
  best = relax(best, i, k + 2u, j, left[2], right[2]);
  return relax(best, i, k + 3u, j, left[3], right[3]);
}

// A lane keeps 4 × 4 cells in registers. Late diagonals have few tiles and
// long products, so several workgroups take a slice of the product each.
@compute @workgroup_size(QUADS * QUADS)
fn multiply(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let row = group.x;
  let column = row + sweep.diagonal;
  let x = lane % QUADS;
  let y = lane / QUADS;
  let j = min(column * TILE + 4u * x + vec4u(0u, 1u, 2u, 3u), vec4u(sweep.points - 1u));
  var best: array<Quad, 4>;
  for (var part = 0u; part < 4u; part++) {
    best[part] = Quad(NONE, NONE, NONE, NONE);
  }

  for (var middle = row + 1u + group.y; middle < column; middle += sweep.slices) {
    for (var part = 0u; part < 4u; part++) {
      let r = y + part * QUADS;
      left_tile[r * (QUADS + 1u) + x] = table_quads[(tile_index(row, middle) * TILE + r) * QUADS + x];
      right_tile[r * QUADS + x] = table_quads[(tile_index(middle, column) * TILE + r) * QUADS + x];
    }
    workgroupBarrier();
    for (var quad = 0u; quad < QUADS; quad++) {
      let k = middle * TILE + 4u * quad;
      let rows = (4u * quad + vec4u(0u, 1u, 2u, 3u)) * QUADS + x;
      let right = array(right_tile[rows.x], right_tile[rows.y], right_tile[rows.z], right_tile[rows.w]);
      for (var part = 0u; part < 4u; part++) {
        let r = y + part * QUADS;
        best[part] = relax_four(best[part], row * TILE + r, k, j, left_tile[r * (QUADS + 1u) + quad], right);
      }
    }
    workgroupBarrier();
  }
  for (var part = 0u; part < 4u; part++) {
    product_quads[((row * sweep.slices + group.y) * TILE + y + part * QUADS) * QUADS + x] = best[part];
  }
}

// ---- The wavefront

@group(0) @binding(6) var<storage, read> products: array<Cell>;

// A cell of `own` holds the best of the product until the wavefront reaches
// it, and then its value.
var<workgroup> own: array<Cell, TILE * TILE>;
// Two triangles in one square: tile (R, R) above the diagonal, and the
// mirror image of tile (C, C) below.
var<workgroup> ends: array<Cell, TILE * TILE>;
var<workgroup> shares: array<Cell, SHARERS * TILE>;

// Where cell (a, b) of a tile is stored. With the XOR swizzle, neither a
// row nor a column has two cells in one bank.
fn at(a: u32, b: u32) -> u32 {
  return a * TILE + (a ^ b);
}

fn product_slice(row: u32, slice: u32, index: u32) -> Cell {
  let value = products[(row * sweep.slices + min(slice, sweep.slices - 1u)) * TILE * TILE + index];
  return select(NONE, value, slice < sweep.slices);
}

// Loads the tiles at both ends, and combines the slices of the product.
fn load_tiles(first: vec2u, lane: u32) {
  let row = first.x / TILE;
  for (var part = 0u; part < TILE / SHARERS; part++) {
    let index = part * SHARERS * TILE + lane;
    let a = index / TILE;
    let b = index % TILE;
    if (sweep.diagonal > 0u && a < b) {
      ends[at(a, b)] = cell(first.x + a, first.x + b);
      ends[at(b, a)] = cell(first.y + a, first.y + b);
    }
    // Four slices a turn, so that their loads are in flight together.
    var best: Cell = NONE;
    for (var slice = 0u; slice < sweep.slices; slice += 4u) {
      let one = choose(product_slice(row, slice, index), product_slice(row, slice + 1u, index));
      let other = choose(product_slice(row, slice + 2u, index), product_slice(row, slice + 3u, index));
      best = choose(best, choose(one, other));
    }
    own[at(a, b)] = best;
  }
}

// One lane's share of the candidates that the product left out, for cell
// (a, b) of the tile.
fn best_near(first: vec2u, a: u32, b: u32, sharer: u32) -> Cell {
  let i = first.x + a;
  let j = first.y + b;
  var best = best_inner(i, j, sharer, SHARERS);
  if (sweep.diagonal == 0u) {
    for (var k = a + 1u + sharer; k < b; k += SHARERS) {
      best = choose(best, candidate(i, first.x + k, j, own[at(a, k)], own[at(k, b)]));
    }
    return best;
  }
  // The whole tile waits for this loop. A fixed number of turns lets the
  // compiler unroll it.
  for (var turn = 0u; turn < TILE / SHARERS; turn++) {
    let k = turn * SHARERS + sharer;
    if (k > a) {
      best = choose(best, candidate(i, first.x + k, j, ends[at(a, k)], own[at(k, b)]));
    }
    if (k < b) {
      best = choose(best, candidate(i, first.y + k, j, own[at(a, k)], ends[at(b, k)]));
    }
  }
  return best;
}

@compute @workgroup_size(SHARERS * TILE)
fn fill(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let first = vec2u(group.x, group.x + sweep.diagonal) * TILE;
  let width = min(TILE, sweep.points - first.y);
  load_tiles(first, lane);
  workgroupBarrier();

  // The front starts in the lower left corner, and has one cell in each row
  // that it crosses. Left of the tile, b wraps around to a huge number.
  for (var front = select(0u, TILE, sweep.diagonal == 0u); front < TILE + width - 1u; front++) {
    let a = lane / SHARERS;
    let b = a + front + 1u - TILE;
    if (b < width) {
      shares[at(lane % SHARERS, a)] = best_near(first, a, b, lane % SHARERS);
    }
    workgroupBarrier();

    let column = lane + front + 1u - TILE;
    if (lane < TILE && column < width) {
      var best = own[at(lane, column)];
      for (var sharer = 0u; sharer < SHARERS; sharer++) {
        best = choose(best, shares[at(sharer, lane)]);
      }
      let value = settle(first.x + lane, first.y + column, best);
      own[at(lane, column)] = value;
      table[address(first.x + lane, first.y + column)] = value;
    }
    if (READS_TABLE) {
      storageBarrier();
    }
    workgroupBarrier();
  }
}
