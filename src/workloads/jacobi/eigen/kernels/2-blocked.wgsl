// Blocked Jacobi. Step 1 takes the whole matrix through global memory in
// every round. Here the round robin pairs blocks of 16 rows. A workgroup
// does all 256 rotations between two blocks on their 32 x 32 entries, and
// collects them in one matrix. Matrix products then apply that to the rest,
// so one trip through global memory does 16 of step 1's rounds.
@group(0) @binding(9) var<storage, read_write> rotations: array<vec4f>;

// A square of 32 x 32 entries is 8 vec4s wide, and has 256 of them.
const WIDE = 8u;
const SQUARE = 256u;
var<workgroup> left: array<vec4f, SQUARE>;
var<workgroup> right: array<vec4f, SQUARE>;

// A table is a pair of blocks: 8 groups of four rows (or columns). This
// gives the index of its i-th group in the whole matrix.
fn four_of(table: u32, i: u32) -> u32 {
  let blocks = round_robin(shape.side / 16u, round_number, table);
  return 4u * select(blocks.x, blocks.y, i >= 4u) + i % 4u;
}

// Where a table's collected rotations start in `rotations`.
fn square_of(matrix: u32, table: u32) -> u32 {
  return (matrix * (shape.side / 32u) + table) * SQUARE;
}

@compute @workgroup_size(WIDE, WIDE)
fn find_rotations(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (state.converged != 0u) { return; }
  let at = row_start(group.z, 4u * four_of(group.x, id.y)) + four_of(group.x, id.x);
  set_out(id.y, id.x, read_tile(at));
  // Rows of the same block meet in the first round of a sweep.
  sweep_small(lane, round_number == 0u);
  write_tile(at, load_tile(plain_places(id.y, id.x)));

  // Transposed, which is how the products read it.
  let offset = 4u * id.x * WIDE + id.y;
  let tile = transpose(mat4x4f(
    small_basis[offset], small_basis[offset + WIDE],
    small_basis[offset + 2u * WIDE], small_basis[offset + 3u * WIDE]));
  for (var i = 0u; i < 4u; i++) {
    rotations[square_of(group.z, group.x) + (4u * id.y + i) * WIDE + id.x] = tile[i];
  }
}

// A lane's 4 x 4 entries of transpose(left) * right. Two loads feed 16
// multiplications.
fn product(id: vec3u) -> mat4x4f {
  workgroupBarrier();
  var sum = mat4x4f();
  for (var k = 0u; k < 32u; k++) {
    let a = left[k * WIDE + id.y];
    let b = right[k * WIDE + id.x];
    sum = mat4x4f(sum[0] + a.x * b, sum[1] + a.y * b, sum[2] + a.z * b, sum[3] + a.w * b);
  }
  return sum;
}

// Workgroup (x, y) has table y's rows. The first `tables` along x take
// 32 columns of the basis each, and the others a square of the matrix.
@compute @workgroup_size(WIDE, WIDE)
fn apply_rotations(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_id) id: vec3u,
) {
  if (state.converged != 0u) { return; }
  let tables = shape.side / 32u;
  let pitch = shape.side / 4u;
  let rows = four_of(group.y, id.y);
  let first = row_start(group.z, 4u * rows);
  let offset = 4u * id.y * WIDE + id.x;
  let row_rotations = square_of(group.z, group.y) + offset;

  if (group.x < tables) {
    let at = first + group.x * WIDE + id.x;
    for (var i = 0u; i < 4u; i++) {
      left[offset + i * WIDE] = rotations[row_rotations + i * WIDE];
      right[offset + i * WIDE] = basis[at + i * pitch];
    }
    let rotated = product(id);
    for (var i = 0u; i < 4u; i++) { basis[at + i * pitch] = rotated[i]; }
    return;
  }

  // The matrix is symmetric, so a table takes only the half of the others
  // that follow it, and writes each square twice.
  let ahead = group.x - tables + 1u;
  if (2u * ahead == tables && group.y >= ahead) { return; }
  let other = (group.y + ahead) % tables;
  let columns = four_of(other, id.x);
  var column_rotations: mat4x4f;
  for (var i = 0u; i < 4u; i++) {
    left[offset + i * WIDE] = fours[first + i * pitch + columns];
    right[offset + i * WIDE] = rotations[row_rotations + i * WIDE];
    column_rotations[i] = rotations[square_of(group.z, other) + offset + i * WIDE];
  }
  let rows_rotated = product(id);
  workgroupBarrier();
  for (var i = 0u; i < 4u; i++) {
    left[offset + i * WIDE] = rows_rotated[i];
    right[offset + i * WIDE] = column_rotations[i];
  }
  let rotated = product(id);
  write_tile(first + columns, rotated);
  write_tile(row_start(group.z, 4u * columns) + rows, transpose(rotated));
}
