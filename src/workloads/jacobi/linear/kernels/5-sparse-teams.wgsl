// A team of lanes now shares a row, so its lanes read neighbouring
// nonzeros. The host makes a team about as large as the mean row is long.
const LANES = 64u;
override TEAM = 8u;
var<workgroup> sums: array<f32, LANES>;

@compute @workgroup_size(LANES)
fn sweep(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (ended != 0u) { return; }
  let row = group_index(group, groups) * (LANES / TEAM) + lane / TEAM;
  let member = lane % TEAM;
  var sum = 0.0;
  if (row < system.n) {
    let end = starts[row + 1u];
    for (var at = starts[row] + member; at < end; at += TEAM) {
      sum += values[at] * x[columns[at]];
    }
  }
  sums[lane] = sum;
  for (var half = TEAM / 2u; half > 0u; half /= 2u) {
    workgroupBarrier();
    if (member < half) { sums[lane] += sums[lane + half]; }
  }
  if (member == 0u && row < system.n) { update(row, sums[lane]); }
}
