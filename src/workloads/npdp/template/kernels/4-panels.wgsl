// Panels, and a lane for each block of 2 × 2 cells. Step 3 spends its time in
// two places. Its product reads much memory, because a tile is small: here
// panels.wgsl multiplies for several tiles at once. And its wavefront leaves
// a cell's splits until the front arrives, while every other cell waits. Here
// a lane takes a split as soon as both parts are known. A front of blocks
// then needs one barrier, and there are half as many as fronts of cells.

override TILE: u32 = 16u;
override BLOCKS: u32 = TILE / 2u;
// Whether the recurrence reads the table by itself, and so must see what
// this workgroup has just written.
override READS_TABLE: bool = true;

// Only the upper triangle of tiles is stored, each tile in one piece.
fn address(i: u32, j: u32) -> u32 {
  let tile = j / TILE * (j / TILE + 1u) / 2u + i / TILE;
  return (tile * TILE + i % TILE) * TILE + j % TILE;
}

// ---- A turn of the product in panels.wgsl

// Cell (i, j) and the three to its right.
fn quad_at(i: u32, j: u32) -> Quad {
  let at = address(i, j);
  return Quad(finished[at], finished[at + 1u], finished[at + 2u], finished[at + 3u]);
}

fn load_turn(corner: vec2u, k: u32, lane: u32) -> array<Quad, 2> {
  let left = vec2u(corner.x + lane / (DEPTH / 4u), k / 4u + lane % (DEPTH / 4u));
  let right = vec2u(k + lane / (PANEL / 4u), min(corner.y / 4u + lane % (PANEL / 4u), (sweep.points - 1u) / 4u));
  return array(quad_at(left.x, 4u * left.y), quad_at(right.x, 4u * right.y));
}

// The left parts are turned over on their way in.
fn store_turn(loaded: array<Quad, 2>, lane: u32) {
  let row = lane / (DEPTH / 4u);
  for (var part = 0u; part < 4u; part++) {
    lefts[(4u * (lane % (DEPTH / 4u)) + part) * ROW + row / 4u][row % 4u] = loaded[0][part];
  }
  rights[lane / (PANEL / 4u) * ROW + lane % (PANEL / 4u)] = loaded[1];
}

// ---- The wavefront

// Cells (i, j), (i, j + 1), (i + 1, j) and (i + 1, j + 1).
alias Block = array<Cell, 4>;

// A tile in this tile's row, one in its column, and its own finished blocks.
var<workgroup> beside: array<Block, BLOCKS * BLOCKS>;
var<workgroup> below: array<Block, BLOCKS * BLOCKS>;
var<workgroup> own: array<Block, BLOCKS * BLOCKS>;

// Where block (a, b) of a tile is kept. A remainder that changes nothing
// shows the compiler that the index needs no check.
fn block_index(a: u32, b: u32) -> u32 {
  return a % BLOCKS * BLOCKS + b % BLOCKS;
}

fn block_at(i: u32, j: u32) -> Block {
  let at = address(i, j);
  return Block(table[at], table[at + 1u], table[at + TILE], table[at + TILE + 1u]);
}

// Tries the splits at k and k + 1 for the block at `corner`.
fn relax_block(start: Block, corner: vec2u, k: u32, left: Block, right: Block) -> Block {
  var best = start;
  for (var part = 0u; part < 4u; part++) {
    let i = corner.x + part / 2u;
    let j = min(corner.y + part % 2u, sweep.points - 1u);
    best[part] = choose(best[part], candidate(i, k, j, left[part & 2u], right[part & 1u]));
    best[part] = choose(best[part], candidate(i, k + 1u, j, left[part | 1u], right[part | 2u]));
  }
  return best;
}

// Combines the slices of the panel's product.
fn best_far(corner: vec2u) -> Block {
  var best = Block(NONE, NONE, NONE, NONE);
  for (var slice = 0u; slice < slice_count(corner.x, corner.y); slice++) {
    let at = product_index(corner.x, corner.y, slice);
    for (var part = 0u; part < 4u; part++) {
      best[part] = choose(best[part], products[at + part / 2u * PANEL + part % 2u]);
    }
  }
  return best;
}

// Takes all the splits in the tiles between the two ends, for block (a, b).
// It leaves the ends, which are tiles on the main diagonal, in `beside` and
// `below`.
fn best_between(first: vec2u, a: u32, b: u32) -> Block {
  let corner = first + 2u * vec2u(a, b);
  let far = far_splits(first.x, first.y);
  var middle = skip_far(first.x + TILE, far);
  // After the last tile between them come the ends.
  var left = block_at(corner.x, select(first.x, middle, middle < first.y) + 2u * b);
  var right = block_at(middle + 2u * a, corner.y);
  var best = best_far(corner);
  loop {
    beside[block_index(a, b)] = left;
    below[block_index(a, b)] = right;
    if (middle == first.y) {
      break;
    }
    workgroupBarrier();
    // Loaded a turn early, so that they arrive during the arithmetic.
    let next = middle + TILE + select(0u, far.count, middle + TILE == far.first);
    left = block_at(corner.x, select(first.x, next, next < first.y) + 2u * b);
    right = block_at(next + 2u * a, corner.y);
    for (var k = 0u; k < BLOCKS; k++) {
      best = relax_block(best, corner, middle + 2u * k, beside[block_index(a, k)], below[block_index(k, b)]);
    }
    workgroupBarrier();
    middle = next;
  }
  return best;
}

fn finish_cell(i: u32, j: u32, best: Cell) -> Cell {
  let value = settle(i, j, choose(best, best_inner(i, j, 0u, 1u)));
  if (READS_TABLE) { table[address(i, j)] = value; }
  return value;
}

// The splits that are left have one part in the block itself, so its cells
// are finished from the lower left to the upper right.
fn finish_block(i: u32, j: u32, best: Block) -> Block {
  var block = best;
  block[2] = finish_cell(i + 1u, j, best[2]);
  block[0] = finish_cell(i, j, choose(best[0], candidate(i, i + 1u, j, base(i), block[2])));
  if (j + 1u < sweep.points) {
    block[3] = finish_cell(i + 1u, j + 1u, choose(best[3], candidate(i + 1u, j, j + 1u, block[2], base(j))));
    let last = choose(candidate(i, i + 1u, j + 1u, base(i), block[3]), candidate(i, j, j + 1u, block[0], base(j)));
    block[1] = finish_cell(i, j + 1u, choose(best[1], last));
  }
  return block;
}

// If nothing has needed them in the table, the cells go there in the end, row
// by row, and no front waits for that.
fn store_block(first: vec2u, a: u32, b: u32) {
  let corner = first + 2u * vec2u(a, b);
  if (corner.x < corner.y && corner.y < sweep.points) {
    for (var part = 0u; part < 4u; part++) {
      table[address(corner.x + part / 2u, corner.y + part % 2u)] = own[block_index(a, b)][part];
    }
  }
}

@compute @workgroup_size(BLOCKS, BLOCKS)
fn fill(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) id: vec3u) {
  let first = vec2u(group.x, group.x + sweep.diagonal) * TILE;
  // A tile on the main diagonal is a triangle, and is both its own ends.
  let is_triangle = sweep.diagonal == 0u;
  var best = Block(NONE, NONE, NONE, NONE);
  // Neighbouring lanes take blocks on one front, so that they finish together.
  let a = id.x;
  let b = (id.x + id.y) % BLOCKS;
  let corner = first + 2u * vec2u(a, b);
  if (!is_triangle) {
    own[block_index(id.y, id.x)] = best_between(first, id.y, id.x);
    workgroupBarrier();
    best = own[block_index(a, b)];
  } else if (a == b && corner.x + 1u < sweep.points) {
    table[address(corner.x, corner.x + 1u)] = base(corner.x);
  }

  // A block waits for those to its left and below it, and each front brings
  // one of each, a step nearer than the last. In a triangle, the two sides
  // meet in the middle.
  let exists = corner.x < corner.y && corner.y < sweep.points;
  let to_left = select(b, (b - a) / 2u, is_triangle);
  let underneath = select(BLOCKS - 1u - a, (b - a - 1u) / 2u, is_triangle);
  let own_front = BLOCKS - 1u - a + b;
  for (var front = select(0u, BLOCKS, is_triangle); front < 2u * BLOCKS - 1u; front++) {
    if (READS_TABLE) {
      storageBarrier();
    }
    workgroupBarrier();
    if (exists && front <= own_front) {
      let steps = own_front - front + 1u;
      if (steps <= to_left) {
        let k = b - steps;
        best = relax_block(best, corner, first.y + 2u * k, own[block_index(a, k)], below[block_index(k, b)]);
      }
      if (steps <= underneath) {
        let k = a + steps;
        best = relax_block(best, corner, first.x + 2u * k, beside[block_index(a, k)], own[block_index(k, b)]);
      }
      if (front == own_front) {
        let block = finish_block(corner.x, corner.y, best);
        own[block_index(a, b)] = block;
        if (is_triangle) {
          beside[block_index(a, b)] = block;
          below[block_index(a, b)] = block;
        }
      }
    }
  }
  if (!READS_TABLE) {
    workgroupBarrier();
    store_block(first, id.y, id.x);
  }
}
