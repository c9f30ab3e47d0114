// A workgroup per tree. The interpreter is the same, but the lanes now
// differ in their row and not in their tree: they take each branch together
// and read neighbouring rows. The price is a reduction.

override WORKGROUP_SIZE = 64u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn evaluate(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tree = group_index(group, groups);
  if (tree >= run.population) {
    return;
  }
  var sum = 0.0;
  for (var row = lane; row < chunk.rows; row += WORKGROUP_SIZE) {
    sum += loss_on_row(tree, row);
  }
  let loss = sum_over_lanes(lane, WORKGROUP_SIZE, settled(sum));
  if (lane == 0u) {
    add_loss(tree, loss);
  }
}
