// Blocks of 16 rows now meet at the tables. A workgroup does all 256
// rotations between two blocks on their 32 x 32 entries, and collects
// them in one matrix. The rest follows by matrix products, so the matrix
// goes through global memory once for 16 of step 1's rounds.
@group(0) @binding(9) var<storage, read_write> rotations: array<vec4f>;

// A square of 32 x 32 entries is 8 fours wide, and has 256 of them.
const WIDE = 8u;
const SQUARE = 256u;
var<workgroup> left: array<vec4f, SQUARE>;
var<workgroup> right: array<vec4f, SQUARE>;

// The index, in the whole matrix, of a table's i-th four rows or columns.
fn four_of(table: u32, i: u32) -> u32 {
  let blocks = round_robin(shape.side / 16u, round_number, table);
  return 4u * select(blocks.x, blocks.y, i >= 4u) + i % 4u;
}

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
  let mine = 4u * id.x * WIDE + id.y;
  let tile = transpose(mat4x4f(
    small_basis[mine], small_basis[mine + WIDE],
    small_basis[mine + 2u * WIDE], small_basis[mine + 3u * WIDE]));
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
  let mine = 4u * id.y * WIDE + id.x;
  let of_rows = square_of(group.z, group.y) + mine;

  if (group.x < tables) {
    let at = first + group.x * WIDE + id.x;
    for (var i = 0u; i < 4u; i++) {
      left[mine + i * WIDE] = rotations[of_rows + i * WIDE];
      right[mine + i * WIDE] = basis[at + i * pitch];
    }
    let turned = product(id);
    for (var i = 0u; i < 4u; i++) { basis[at + i * pitch] = turned[i]; }
    return;
  }

  // The matrix is symmetric, so a table takes only the half of the others
  // that follow it, and writes each square twice.
  let ahead = group.x - tables + 1u;
  if (2u * ahead == tables && group.y >= ahead) { return; }
  let other = (group.y + ahead) % tables;
  let columns = four_of(other, id.x);
  var of_columns: mat4x4f;
  for (var i = 0u; i < 4u; i++) {
    left[mine + i * WIDE] = fours[first + i * pitch + columns];
    right[mine + i * WIDE] = rotations[of_rows + i * WIDE];
    of_columns[i] = rotations[square_of(group.z, other) + mine + i * WIDE];
  }
  let half_done = product(id);
  workgroupBarrier();
  for (var i = 0u; i < 4u; i++) {
    left[mine + i * WIDE] = half_done[i];
    right[mine + i * WIDE] = of_columns[i];
  }
  let turned = product(id);
  write_tile(first + columns, turned);
  write_tile(row_start(group.z, 4u * columns) + rows, transpose(turned));
}
