// Each survivor draws the next free place from one counter. Nothing is
// lost but the order: that is the order in which lanes reach the counter.
@group(0) @binding(3) var<storage, read> input: array<u32>;

const WORKGROUP_SIZE = 256u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(
  @builtin(local_invocation_index) lane: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  let i = group_index(group, groups) * WORKGROUP_SIZE + lane;
  if (i < segment.count && keep(input[i], segment.used)) {
    output[atomicAdd(&kept, 1u)] = input[i];
  }
}
