// Look-ahead. In step 2 a round is two dispatches, and in the first a few
// workgroups find rotations while the rest of the GPU idles. But a table of
// the next round needs only one square of this round's products. So the
// workgroup that has that square starts first, and goes on to find the next
// rotations while the others are still applying these.
@group(0) @binding(9) var<storage, read_write> rotations: array<vec4f>;

// A square of 32 x 32 entries is 8 vec4s wide, and has 256 of them.
const WIDE = 8u;
const SQUARE = 256u;

// A table is a pair of blocks: 8 groups of four rows (or columns). This
// gives the index of its i-th group in the whole matrix.
fn four_of(round: u32, table: u32, i: u32) -> u32 {
  let blocks = round_robin(shape.side / 16u, round, table);
  return 4u * select(blocks.x, blocks.y, i >= 4u) + i % 4u;
}

// Where a table's collected rotations start. Those of two rounds are kept.
fn square_of(matrix: u32, round: u32, table: u32) -> u32 {
  return ((2u * matrix + round % 2u) * (shape.side / 32u) + table) * SQUARE;
}

fn find(matrix: u32, round: u32, table: u32, id: vec3u) {
  let at = row_start(matrix, 4u * four_of(round, table, id.y)) + four_of(round, table, id.x);
  set_out(id.y, id.x, read_tile(at));
  // Rows of the same block meet in the first round of a sweep.
  sweep_small(id.y * WIDE + id.x, round == 0u);
  write_tile(at, load_tile(plain_places(id.y, id.x)));

  // Transposed, which is how the products read it.
  let offset = 4u * id.x * WIDE + id.y;
  let tile = transpose(mat4x4f(
    small_basis[offset], small_basis[offset + WIDE],
    small_basis[offset + 2u * WIDE], small_basis[offset + 3u * WIDE]));
  for (var i = 0u; i < 4u; i++) {
    rotations[square_of(matrix, round, table) + (4u * id.y + i) * WIDE + id.x] = tile[i];
  }
}

// Only the first round of a sweep still has a dispatch for this.
@compute @workgroup_size(WIDE, WIDE)
fn find_rotations(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) id: vec3u) {
  if (state.converged == 0u) { find(group.z, 0u, group.x, id); }
}

// A lane's 4 x 4 entries of transpose(left) * right. The two squares borrow
// the workgroup memory of small.wgsl.
fn product(left: mat4x4f, right: mat4x4f, id: vec3u) -> mat4x4f {
  let x = min(id.x, WIDE - 1u);
  let y = min(id.y, WIDE - 1u);
  for (var i = 0u; i < 4u; i++) {
    small[(4u * y + i) * WIDE + x] = left[i];
    small_basis[(4u * y + i) * WIDE + x] = right[i];
  }
  workgroupBarrier();
  var sum = mat4x4f();
  for (var k = 0u; k < 32u; k++) {
    let a = small[k * WIDE + y];
    let b = small_basis[k * WIDE + x];
    sum = mat4x4f(sum[0] + a.x * b, sum[1] + a.y * b, sum[2] + a.z * b, sum[3] + a.w * b);
  }
  workgroupBarrier();
  return sum;
}

// A lane's part of a table's rotations.
fn rotations_of(matrix: u32, table: u32, id: vec3u) -> mat4x4f {
  let at = square_of(matrix, round_number, table) + 4u * id.y * WIDE + id.x;
  return mat4x4f(rotations[at], rotations[at + WIDE], rotations[at + 2u * WIDE], rotations[at + 3u * WIDE]);
}

fn rotate_basis(matrix: u32, table: u32, square: u32, id: vec3u) {
  let pitch = shape.side / 4u;
  let at = row_start(matrix, 4u * four_of(round_number, table, id.y)) + square * WIDE + id.x;
  let before = mat4x4f(basis[at], basis[at + pitch], basis[at + 2u * pitch], basis[at + 3u * pitch]);
  let rotated = product(rotations_of(matrix, table, id), before, id);
  for (var i = 0u; i < 4u; i++) { basis[at + i * pitch] = rotated[i]; }
}

// Rotates the square where two tables cross, and writes its mirror image too.
fn rotate_square(matrix: u32, tables: vec2u, id: vec3u) {
  let rows = four_of(round_number, tables.x, id.y);
  let columns = four_of(round_number, tables.y, id.x);
  let at = row_start(matrix, 4u * rows) + columns;
  let before = read_tile(at);
  let row_rotations = rotations_of(matrix, tables.x, id);
  let column_rotations = rotations_of(matrix, tables.y, id);
  let rotated = product(product(before, row_rotations, id), column_rotations, id);
  write_tile(at, rotated);
  write_tile(row_start(matrix, 4u * columns) + rows, transpose(rotated));
}

// The first row of workgroups looks ahead. Each other row has a table, as in
// step 2: first its part of the basis, and then its share of the squares.
@compute @workgroup_size(WIDE, WIDE)
fn apply_rotations(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) id: vec3u) {
  if (state.converged != 0u) { return; }
  let tables = shape.side / 32u;
  if (group.y == 0u) {
    if (group.x >= tables) { return; }
    // A table's next two blocks come from the tables on either side of it.
    rotate_square(group.z, vec2u(max(group.x, 1u) - 1u, min(group.x + 1u, tables - 1u)), id);
    storageBarrier();
    let ends_sweep = round_number + 2u == 2u * tables;
    if (!ends_sweep) { find(group.z, round_number + 1u, group.x, id); }
    return;
  }

  // Every other round takes the tables backwards. It then starts on the rows
  // that the round before wrote last, which are still in the cache.
  let table = select(group.y - 1u, tables - group.y, round_number % 2u == 1u);
  if (group.x < tables) {
    rotate_basis(group.z, table, group.x, id);
    return;
  }
  let ahead = group.x - tables + 1u;
  if (2u * ahead == tables && table >= ahead) { return; }
  let other = (table + ahead) % tables;
  let low = min(table, other);
  let high = max(table, other);
  let looks_ahead = high == low + 2u || high == 1u || low + 2u == tables;
  if (!looks_ahead) { rotate_square(group.z, vec2u(table, other), id); }
}
