// Compressed rows: only the nonzeros are stored, row after row. With one
// lane a row, neighbouring lanes read a row's length apart, and a warp
// waits for its longest row.
const LANES = 64u;

@compute @workgroup_size(LANES)
fn sweep(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let row = group_index(group, groups) * LANES + lane;
  if (row >= system.n || ended != 0u) { return; }
  var others = 0.0;
  let end = starts[row + 1u];
  for (var at = starts[row]; at < end; at++) {
    others += values[at] * x[columns[at]];
  }
  update(row, others);
}
