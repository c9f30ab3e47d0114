// One lane a row again, but with the data laid out for it (sliced ELLPACK).
// A slice of 32 rows stores two nonzeros of each row, then the next two of
// each, and so on, padded with zeros to its longest row. Every read is
// coalesced, and no reduction is needed. `starts` now counts by slices.
const LANES = 128u;
const SLICE = 32u;
@group(0) @binding(8) var<storage, read> value_pairs: array<vec2f>;
@group(0) @binding(9) var<storage, read> column_pairs: array<vec2u>;

@compute @workgroup_size(LANES)
fn sweep(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let row = group_index(group, groups) * LANES + lane;
  if (row >= system.n || ended != 0u) { return; }
  var others = 0.0;
  let first = starts[row / SLICE] / 2u + row % SLICE;
  let end = starts[row / SLICE + 1u] / 2u;
  for (var at = first; at < end; at += SLICE) {
    let pair = column_pairs[at];
    others += dot(value_pairs[at], vec2f(x[pair.x], x[pair.y]));
  }
  update(row, others);
}
