// Vector loads. A workgroup now takes four rows, and a load brings four
// entries. That keeps enough bytes in flight to fill the memory bus, and
// each piece of x serves four rows. Zeros pad the rows and the columns to a
// multiple of four.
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
  let quads = system.pitch / 4u;
  var sums = vec4f();
  for (var quad = lane; quad < quads; quad += TOTAL_LANES) {
    let at = first * quads + quad;
    sums += x_fours[quad] * mat4x4f(
      value_fours[at], value_fours[at + quads],
      value_fours[at + 2u * quads], value_fours[at + 3u * quads]);
  }
  let others = total(lane, sums);
  if (lane < 4u && first + lane < system.n) { update(first + lane, others[lane]); }
}
