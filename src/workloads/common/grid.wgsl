// A dispatch has at most 65,535 workgroups along one dimension, so the host
// folds a long row of them into a rectangle. This gives a workgroup's place
// in the row. The rectangle may have a few to spare.
fn group_index(group: vec3u, groups: vec3u) -> u32 {
  return group.x + group.y * groups.x;
}
