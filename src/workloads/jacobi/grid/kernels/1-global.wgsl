// One lane a cell. It reads the cell, its source and its four neighbours
// from global memory, and writes to a second grid: an update in place
// would race with the neighbours' reads.
@compute @workgroup_size(32, 8)
fn sweep(@builtin(global_invocation_id) id: vec3u) {
  if (max(id.x, id.y) >= plate.n || state.converged != 0u) { return; }
  let at = (id.y + 1u) * plate.pitch + id.x + 1u;
  let neighbours = (before[at - plate.pitch] + before[at + plate.pitch])
    + (before[at - 1u] + before[at + 1u]);
  after[at] = relax(before[at], neighbours, source[at]);
}
