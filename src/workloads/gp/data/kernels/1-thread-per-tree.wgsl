// A thread per tree, as one would spread the trees over the cores of a CPU.
// The lanes of a warp hold different trees, so at each node they want
// different branches, and the warp runs them all in turn. It also waits for
// its longest tree, and its lanes read nodes that lie far apart.

override WORKGROUP_SIZE = 64u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn evaluate(@builtin(global_invocation_id) id: vec3u) {
  let tree = id.x;
  if (tree >= run.population) {
    return;
  }
  var sum = 0.0;
  for (var row = 0u; row < chunk.rows; row++) {
    sum += loss_on_row(tree, row);
  }
  add_loss(tree, settled(sum));
}
