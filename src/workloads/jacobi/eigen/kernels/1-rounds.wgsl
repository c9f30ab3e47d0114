// A round pairs all rows off, and clears the entry that each pair shares.
// No row is in two pairs, so the rotations are independent. Every round
// takes the whole matrix through global memory.
@group(0) @binding(9) var<storage, read_write> angles: array<Rotation>;

@compute @workgroup_size(64)
fn find_rotations(@builtin(global_invocation_id) id: vec3u) {
  let tables = shape.side / 2u;
  if (id.x >= tables || state.converged != 0u) { return; }
  let pair = round_robin(shape.side, round_number, id.x);
  let p = 4u * row_start(id.z, pair.x);
  let q = 4u * row_start(id.z, pair.y);
  angles[id.z * tables + id.x] =
    clearing(entries[p + pair.x], entries[p + pair.y], entries[q + pair.y]);
}

// A lane owns the four entries where two rows cross two columns.
@compute @workgroup_size(16, 4)
fn apply_rotations(@builtin(global_invocation_id) id: vec3u) {
  let tables = shape.side / 2u;
  if (max(id.x, id.y) >= tables || state.converged != 0u) { return; }
  let rows = round_robin(shape.side, round_number, id.y);
  let columns = round_robin(shape.side, round_number, id.x);
  let of_rows = angles[id.z * tables + id.y];
  let of_columns = angles[id.z * tables + id.x];
  let starts = vec2u(row_start(id.z, rows.x), row_start(id.z, rows.y));

  let at = 4u * starts.xxyy + columns.xyxy;
  var a = vec4f(entries[at.x], entries[at.y], entries[at.z], entries[at.w]);
  if (id.x == id.y) {
    a = vec4f(a.x - of_rows.moved, 0.0, 0.0, a.w + of_rows.moved);
  } else {
    let down = rotate(a.xyxy, a.zwzw, of_rows.shears);
    let half_done = vec4f(down[0].xy, down[1].xy);
    let across = rotate(half_done.xxzz, half_done.yyww, of_columns.shears);
    a = vec4f(across[0].x, across[1].x, across[0].z, across[1].z);
  }
  for (var i = 0u; i < 4u; i++) { entries[at[i]] = a[i]; }

  if (id.x < shape.side / 4u) {
    let both = starts + id.x;
    let turned = rotate(basis[both.x], basis[both.y], of_rows.shears);
    basis[both.x] = turned[0];
    basis[both.y] = turned[1];
  }
}
