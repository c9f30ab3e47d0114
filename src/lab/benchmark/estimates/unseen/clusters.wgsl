// The sum of the weights in each of 100 clusters.
@group(0) @binding(0) var<storage, read> cluster: array<u32>;
@group(0) @binding(1) var<storage, read> weight: array<u32>;
@group(0) @binding(2) var<storage, read_write> totals: array<atomic<u32>>;
var<workgroup> own: array<atomic<u32>, 100>;

@compute @workgroup_size(128)
fn in_storage(@builtin(global_invocation_id) id: vec3u) {
  let mine = cluster[id.x];
  atomicAdd(&totals[mine], weight[id.x]); // waste
}

@compute @workgroup_size(128)
fn in_workgroup(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var k = 0u; k < 64u; k++) {
    let i = (group.x * 64u + k) * 128u + lane;
    atomicAdd(&own[cluster[i]], weight[i]);
  }
  workgroupBarrier();
  if (lane < 100u) { atomicAdd(&totals[lane], atomicLoad(&own[lane])); }
}
