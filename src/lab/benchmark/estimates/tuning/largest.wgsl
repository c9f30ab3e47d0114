// The largest item.
@group(0) @binding(0) var<storage, read> items: array<u32>;
@group(0) @binding(1) var<storage, read_write> largest: array<atomic<u32>>;
var<workgroup> own: atomic<u32>;

@compute @workgroup_size(256)
fn each_item(@builtin(global_invocation_id) id: vec3u) {
  atomicMax(&largest[0], items[id.x]); // waste
}

@compute @workgroup_size(256)
fn each_workgroup(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  var best = 0u;
  for (var k = 0u; k < 16u; k++) { best = max(best, items[(group.x * 16u + k) * 256u + lane]); }
  atomicMax(&own, best);
  workgroupBarrier();
  if (lane == 0u) { atomicMax(&largest[0], atomicLoad(&own)); }
}
