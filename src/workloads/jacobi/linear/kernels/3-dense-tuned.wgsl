// A workgroup takes four rows, and a load brings four entries. That keeps
// enough bytes in flight to fill the memory bus, and each piece of x
// serves four rows. Zeros pad the matrix to whole fours both ways.
@group(0) @binding(8) var<storage, read> value_fours: array<vec4f>;
@group(0) @binding(9) var<storage, read> x_fours: array<vec4f>;

@compute @workgroup_size(TOTAL_LANES)
fn sweep(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let first = 4u * group_index(group, groups);
  if (first >= system.n || ended != 0u) { return; }
  let fours = system.pitch / 4u;
  var mine = vec4f();
  for (var four = lane; four < fours; four += TOTAL_LANES) {
    let at = first * fours + four;
    mine += x_fours[four] * mat4x4f(
      value_fours[at], value_fours[at + fours],
      value_fours[at + 2u * fours], value_fours[at + 3u * fours]);
  }
  let others = total(lane, mine);
  if (lane < 4u && first + lane < system.n) { update(first + lane, others[lane]); }
}
