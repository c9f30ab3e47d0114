// What happens before, between and after sweeps. Where a workgroup has
// a row, x is the row and z the matrix.
@group(0) @binding(10) var<uniform> sweep_number: u32;
@group(0) @binding(11) var<storage, read_write> row_squares: array<vec2f>;
@group(0) @binding(12) var<storage, read_write> verdict: State;

@compute @workgroup_size(TOTAL_LANES)
fn begin(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let first = row_start(group.z, group.x);
  for (var four = lane; four < shape.side / 4u; four += TOTAL_LANES) {
    fours[first + four] = given[first + four];
    basis[first + four] = identity(group.x, four);
  }
}

// A row's sum of squares: off the diagonal, and in all.
@compute @workgroup_size(TOTAL_LANES)
fn measure(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  var squares = vec4f();
  for (var four = lane; four < shape.side / 4u; four += TOTAL_LANES) {
    let whole = fours[row_start(group.z, group.x) + four];
    let off = whole * (1.0 - identity(group.x, four));
    squares += vec4f(dot(off, off), dot(whole, whole), 0.0, 0.0);
  }
  squares = total(lane, squares);
  if (lane == 0u) { row_squares[group.z * shape.n + group.x] = squares.xy; }
}

// Ends the run once the worst matrix is diagonal. The host hears of it
// later, and the rounds that it has queued by then do nothing.
@compute @workgroup_size(TOTAL_LANES)
fn judge(@builtin(local_invocation_index) lane: u32) {
  var worst = 0.0;
  for (var matrix = 0u; matrix < shape.batch; matrix++) {
    var squares = vec2f();
    for (var row = lane; row < shape.n; row += TOTAL_LANES) {
      squares += row_squares[matrix * shape.n + row];
    }
    let sums = total(lane, squares.xyxy);
    worst = max(worst, sqrt(sums.x / max(sums.y, NEGLIGIBLE)));
  }
  if (lane == 0u && verdict.converged == 0u) {
    verdict.sweeps = sweep_number;
    verdict.off[sweep_number] = worst;
    verdict.converged = u32(worst <= TOLERANCE);
  }
}

// Puts a value and its vector in their place in the order, and takes out
// what rounding has added to the vector's length.
@compute @workgroup_size(TOTAL_LANES)
fn finish(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let first = row_start(group.z, group.x);
  let value = entries[4u * first + group.x];
  var sums = vec4f();
  for (var row = lane; row < shape.n; row += TOTAL_LANES) {
    let other = entries[4u * row_start(group.z, row) + row];
    sums.x += f32(comes_before(other, row, value, group.x));
  }
  for (var four = lane; four < shape.side / 4u; four += TOTAL_LANES) {
    sums.y += dot(basis[first + four], basis[first + four]);
  }
  sums = total(lane, sums);
  let rank = u32(sums.x);
  if (lane == 0u) { values[group.z * shape.n + rank] = value; }
  for (var four = lane; four < shape.side / 4u; four += TOTAL_LANES) {
    vectors[row_start(group.z, rank) + four] = basis[first + four] / sqrt(sums.y);
  }
}
