// A batch of small matrices. The steps before need many dispatches for each
// sweep. But a small matrix fits in workgroup memory with its eigenvectors,
// so one workgroup solves it from start to end, and one dispatch solves
// thousands. Each is read once and written once.
@group(0) @binding(9) var<storage, read_write> sweeps_taken: array<u32>;

var<workgroup> squares_of: array<vec2f, SMALL_LANES>;
var<workgroup> is_diagonal: bool;
var<workgroup> ranks: array<u32, 4u * TABLES>;

// Compares the sum of squares off the diagonal (x) with that of all (y).
fn has_converged(lane: u32) -> bool {
  let y = lane / TABLES;
  let x = lane % TABLES;
  let tile = load_tile(plain_places(y, x));
  var squares = vec2f();
  for (var i = 0u; i < 4u; i++) {
    let off = tile[i] * (1.0 - identity(4u * y + i, x));
    squares += vec2f(dot(off, off), dot(tile[i], tile[i]));
  }
  squares_of[lane] = squares;
  workgroupBarrier();
  if (lane < TABLES) {
    for (var i = 1u; i < TABLES; i++) { squares += squares_of[i * TABLES + x]; }
    squares_of[lane] = squares;
  }
  workgroupBarrier();
  if (lane == 0u) {
    for (var i = 1u; i < TABLES; i++) { squares += squares_of[i]; }
    is_diagonal = squares.x <= TOLERANCE * TOLERANCE * squares.y;
  }
  return workgroupUniformLoad(&is_diagonal);
}

fn diagonal_entry(row: u32) -> f32 {
  let couple = small[(row / 2u) * (2u * TABLES + 1u)];
  return select(couple.x, couple.w, row % 2u == 1u);
}

@compute @workgroup_size(SMALL_LANES)
fn solve(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let matrix = group_index(group, groups);
  if (matrix >= shape.batch) { return; }
  let y = lane / TABLES;
  let x = lane % TABLES;
  let at = row_start(matrix, 4u * y) + x;
  set_out(y, x, mat4x4f(
    given[at], given[at + TABLES], given[at + 2u * TABLES], given[at + 3u * TABLES]));

  var sweeps = 0u;
  for (; sweeps < MOST_SWEEPS; sweeps++) {
    if (has_converged(lane)) { break; }
    // Finding the angles is the longer job, so warps of 32 take turns.
    sweep_small((lane + 32u * sweeps) % SMALL_LANES, true);
  }
  if (lane == 0u) { sweeps_taken[matrix] = sweeps; }

  // Sorts the eigenvalues: each counts those that come before it.
  for (var row = lane; row < shape.n; row += SMALL_LANES) {
    let value = diagonal_entry(row);
    var rank = 0u;
    for (var other = 0u; other < shape.n; other++) {
      rank += u32(comes_before(diagonal_entry(other), other, value, row));
    }
    values[matrix * shape.n + rank] = value;
    ranks[row] = rank;
  }
  workgroupBarrier();
  for (var row = y; row < shape.n; row += TABLES) {
    vectors[row_start(matrix, ranks[row]) + x] = small_basis[row * TABLES + x];
  }
}

// For the picture only: one sweep of a copy of the first matrix.
@compute @workgroup_size(TABLES, TABLES)
fn sweep_once(
  @builtin(local_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let at = row_start(0u, 4u * id.y) + id.x;
  set_out(id.y, id.x, read_tile(at));
  sweep_small(lane, true);
  write_tile(at, load_tile(plain_places(id.y, id.x)));
}
